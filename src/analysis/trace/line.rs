//! The effects of a command line: which of its commands surely ran, and in which folder.

use super::effect::{Access, Effect, is_absolute};
use super::programs::Invocation;
use super::scripts::{MOST_KEPT, guess, powershell_as_bash};
use super::session::{Place, Session, Written};
use super::shell::{self, Command, Word};
use super::trajectory::Operation;
use super::validation::Status;
use super::vocabulary::{VOCABULARY, lists};

/// How often one shell may start another, as in `bash -c "sh fix.sh"`.
const DEEPEST: usize = 3;

/// What the log says of how a line or a command ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Succeeded,
    Failed,
    /// It ran, and the log does not say with what status.
    Untold,
    /// It may not have run, or only in part.
    Doubtful,
}

impl Session {
    pub fn of_line(&mut self, text: &str, ending: Ending, depth: usize) -> Vec<Effect> {
        let line = shell::split(text);
        let mut all = Vec::from_iter((!line.is_understood).then_some(Effect::Unknown));
        // The statement in which a command may have failed, so that those after `&&` may not have run.
        let mut stopped = None;
        let (mut may_have_ended, mut subshell) = (false, None::<(usize, Place)>);
        // Where the effects of the current pipeline start, and whether a pipeline fails with any of its commands.
        let (mut pipeline, has_pipefail) = (0, text.contains("pipefail"));
        for (at, command) in line.commands.iter().enumerate() {
            if let Some((_, outer)) = subshell.take_if(|(id, _)| Some(*id) != command.subshell) {
                self.place = outer;
            }
            if let (Some(id), None) = (command.subshell, &subshell) {
                subshell = Some((id, self.place.clone()));
            }
            let next = line.commands.get(at + 1);
            let own = match ending {
                Ending::Succeeded if command.decides_status && !may_have_ended => Ending::Succeeded,
                Ending::Doubtful => Ending::Doubtful,
                _ if command.is_uncertain || may_have_ended => Ending::Doubtful,
                _ if command.needs_success && stopped == Some(command.statement) => Ending::Doubtful,
                Ending::Failed if next.is_none() => Ending::Failed,
                _ => Ending::Untold,
            };
            let is_in_pipe = command.is_piped || next.is_some_and(|next| next.is_piped);
            let invocation = Invocation::of(command, &self.place.folder);
            let earlier = std::mem::take(&mut self.status);
            let effects = self.of_command(command, invocation.as_ref(), own, is_in_pipe, depth);
            let is_slow = effects.iter().any(|it| matches!(it, Effect::Try | Effect::Script { .. }));
            self.status = if is_slow { self.status.max(status(&line.commands[at..], has_pipefail)) } else { earlier };
            if !command.is_piped {
                pipeline = all.len();
            } else if invocation.as_ref().is_some_and(Invocation::is_search) {
                // Of a file that is piped into a search, only the hits are shown.
                let reads = all[pipeline..].iter_mut().filter(|effect| matches!(effect, Effect::Read(_)));
                reads.for_each(|effect| *effect = Effect::Search);
                pipeline = all.len();
            }
            if is_in_pipe || own == Ending::Doubtful || !invocation.as_ref().is_some_and(cannot_fail) {
                stopped = Some(command.statement);
            }
            // A line that did not succeed may have been killed while it ran the project.
            may_have_ended |= is_slow && ending != Ending::Succeeded
                || invocation
                    .is_some_and(|it| it.program == "exit" || it.program == "set" && ending != Ending::Succeeded);
            all.extend(effects);
        }
        all
    }

    /// Only its reads are understood.
    pub fn of_powershell(&mut self, line: &str, depth: usize) -> Vec<Effect> {
        let (line, is_plain) = powershell_as_bash(line);
        let mut effects = self.of_line(&line, Ending::Doubtful, depth);
        let changes = |effect: &Effect| effect.is_change() || matches!(effect, Effect::Python(_));
        effects.extend((!is_plain || effects.iter().any(changes)).then_some(Effect::Unknown));
        effects
    }

    fn of_command(
        &mut self,
        command: &Command,
        invocation: Option<&Invocation<'_>>,
        ending: Ending,
        is_in_pipe: bool,
        depth: usize,
    ) -> Vec<Effect> {
        let Some(invocation) = invocation else {
            let writes = command.output.is_some() || !command.side_outputs.is_empty();
            return Vec::from_iter(writes.then_some(Effect::Unknown));
        };
        let mut effects = match invocation.program {
            "cd" | "pushd" | "popd" | "Set-Location" => self.change_folder(invocation, ending, is_in_pipe),
            _ => self.of_invocation(invocation, ending, depth),
        };
        let is_redirected = command.output.is_some() || !command.side_outputs.is_empty();
        // The shell empties a file before the command reads it, and a failure to do so keeps the command from running.
        let is_entangled =
            is_redirected && effects.iter().any(|it| it.is_change() && !matches!(it, Effect::PythonFile(_)));
        if let Some((target, appends)) = &command.output {
            effects.push(invocation.edit(target, invocation.writing(*appends)));
            // A script that the shell expands cannot be replayed, but its text still tells what it does.
            if let Some(body) = &command.here_document
                && invocation.program == "cat"
            {
                self.written.insert(invocation.path(target), Written::Text(body.text.clone()));
            }
        }
        effects.extend(command.side_outputs.iter().map(|target| invocation.edit(target, Operation::Unknown)));
        self.remember(&effects);
        if !effects.iter().any(Effect::is_change) {
            return effects;
        }
        // Git refuses to move or remove some files, by rules that the replay does not follow.
        let needs_proof = effects.contains(&Effect::Stage) || invocation.program.starts_with("apply");
        let is_sure = ending == Ending::Succeeded || ending == Ending::Untold && !needs_proof;
        if !is_sure || is_entangled || command.reads_file {
            effects = effects.into_iter().flat_map(in_doubt).collect();
        }
        [self.place.conditions(), effects].concat()
    }

    fn change_folder(&mut self, invocation: &Invocation<'_>, ending: Ending, is_in_pipe: bool) -> Vec<Effect> {
        let is_sure = matches!(ending, Ending::Succeeded | Ending::Untold) && !is_in_pipe && !invocation.is_wrapped;
        match invocation.arguments {
            [target] if !target.text.starts_with(['-', '+']) && invocation.program != "popd" => {
                if is_absolute(&target.text) && !invocation.command.needs_success && is_sure {
                    self.place = Place::default();
                }
                self.place.is_lost |= !is_sure || target.is_dynamic;
                // `cd a/..` fails if there is no `a`.
                self.place.is_lost |= target.text.trim_start_matches(['.', '/']).contains("..");
                self.place.enter(invocation.path(target), ending == Ending::Succeeded);
            }
            _ => self.place.is_lost = true,
        }
        Vec::new()
    }

    fn of_invocation(&mut self, invocation: &Invocation<'_>, ending: Ending, depth: usize) -> Vec<Effect> {
        let (programs, operands) = (&VOCABULARY.programs, invocation.operands());
        let is_option = |word: &Word| word.text == "pipefail" || word.text.chars().all(|it| "-euxo".contains(it));
        match invocation.program {
            "exit" => Vec::new(),
            "set" if invocation.arguments.iter().all(is_option) => Vec::new(),
            _ if invocation.asks_about_itself() => invocation.effects(),
            "pwsh" | "powershell" if depth < DEEPEST => match invocation.arguments {
                [.., option, line]
                    if ["-command", "-c"].contains(&&*option.text.to_lowercase()) && !line.is_dynamic =>
                {
                    self.in_child(|session| session.of_powershell(&line.text, depth + 1))
                }
                _ => vec![Effect::Unknown],
            },
            shell if lists(&programs.shells, shell) => self.of_shell(invocation, ending, depth),
            "perl" | "ruby" if invocation.has_letter('i') => {
                let edits = invocation.edits(operands.get(1..).unwrap_or_default(), &Operation::Unknown);
                [edits, vec![Effect::Unknown]].concat()
            }
            program if lists(&programs.interpreters, program) && invocation.matches(&programs.install).is_none() => {
                self.of_interpreter(invocation, depth)
            }
            _ => match self.of_written(&invocation.path(invocation.name), false, depth) {
                Some(effects) if invocation.name.text.contains('/') => [effects, vec![Effect::Unknown]].concat(),
                _ => invocation.effects(),
            },
        }
    }

    fn of_shell(&mut self, invocation: &Invocation<'_>, ending: Ending, depth: usize) -> Vec<Effect> {
        let mut effects = match (invocation.arguments, &invocation.command.here_document) {
            _ if depth >= DEEPEST => vec![Effect::Try],
            ([option, line], _) if ["-c", "-lc"].contains(&&*option.text) => {
                let effects = self.in_child(|session| session.of_line(&line.text, ending, depth + 1));
                let changes_elsewhere = invocation.is_wrapped && effects.iter().any(Effect::is_change);
                if !line.is_dynamic && !changes_elsewhere && !invocation.is_fed {
                    return effects;
                }
                effects
            }
            ([], Some(body)) => self.in_child(|session| session.of_line(&body.text, ending, depth + 1)),
            _ => {
                let script = invocation.operands().first().map(|word| invocation.path(word));
                script.and_then(|path| self.of_written(&path, true, depth)).unwrap_or(vec![Effect::Try])
            }
        };
        effects.push(Effect::Unknown);
        effects
    }

    fn of_interpreter(&mut self, invocation: &Invocation<'_>, depth: usize) -> Vec<Effect> {
        let (operands, here_document) = (invocation.operands(), invocation.command.here_document.as_ref());
        let command: Vec<_> = operands.iter().take(2).map(|word| &*word.text).collect();
        let only_asks = invocation.has("-m") && (invocation.has("--version") || invocation.has("--help"));
        if only_asks || lists(&VOCABULARY.programs.install, &command.join(" ")) {
            return vec![Effect::Unknown];
        }
        let piped_code = if operands.is_empty() { here_document } else { None };
        let inline = invocation.value_of(&["-c", "-e", "-r"]).next().or(piped_code);
        let mut effects = match (inline, operands.first()) {
            (Some(code), _) => vec![guess(&code.text, &self.place.folder)],
            (None, Some(script)) => {
                self.of_written(&invocation.path(script), false, depth).unwrap_or(vec![Effect::Try])
            }
            (None, None) => vec![Effect::Try],
        };
        if let Some(Effect::Script { paths, .. }) = effects.first_mut() {
            paths.extend(operands.iter().skip(1).map(|word| invocation.path(word)));
        }
        let is_plain = |word: &Word| !word.is_dynamic && !word.text.starts_with('-');
        effects.push(match (invocation.arguments, here_document) {
            _ if invocation.program != "python" || !invocation.is_installed() => Effect::Unknown,
            ([option, code], _) if option.text == "-c" && !code.is_dynamic => Effect::Python(code.text.clone()),
            ([], Some(code)) if !code.is_dynamic => Effect::Python(code.text.clone()),
            ([dash], Some(code)) if dash.text == "-" && !code.is_dynamic => Effect::Python(code.text.clone()),
            ([script, ..], _) if is_plain(script) && script.text.ends_with("/runtests.py") => Effect::Try,
            ([script], _) if is_plain(script) => Effect::PythonFile(invocation.path(script)),
            _ => Effect::Unknown,
        });
        effects
    }

    /// What a script that the agent wrote seems to do.
    fn of_written(&mut self, path: &str, is_shell: bool, depth: usize) -> Option<Vec<Effect>> {
        let effects = match self.written.remove(path)? {
            Written::Guessed(effects) => effects,
            Written::Text(code) if is_shell => {
                let effects = self.in_child(|session| session.of_line(&code, Ending::Doubtful, depth + 1));
                // A script's status is its verdict, whichever of its commands gave it.
                self.status = Status::Own;
                let shorten = |effect| match effect {
                    Effect::Look(paths) => Some(Effect::Look(paths.into_iter().take(8).collect())),
                    Effect::Read(paths) => Some(Effect::Read(paths.into_iter().take(8).collect())),
                    Effect::Python(_) | Effect::Unknown => None,
                    other => Some(other),
                };
                effects.into_iter().filter_map(shorten).take(MOST_KEPT).collect()
            }
            Written::Text(code) => match guess(&code, &self.place.folder) {
                // A script that was worth a file and touches none is there to try something.
                Effect::Script { paths, access: Access::None, .. } => {
                    vec![Effect::Script { paths, access: Access::None, tries: true }]
                }
                other => vec![other],
            },
        };
        self.written.insert(path.to_owned(), Written::Guessed(effects.clone()));
        Some(effects)
    }

    /// A `cd` in another shell ends with it.
    fn in_child(&mut self, run: impl FnOnce(&mut Self) -> Vec<Effect>) -> Vec<Effect> {
        let place = self.place.clone();
        let effects = run(self);
        self.place = place;
        effects
    }
}

/// What the line's status says of the first of these commands, which are the rest of the line.
fn status(commands: &[Command], has_pipefail: bool) -> Status {
    let piped = if has_pipefail { commands[1..].iter().take_while(|next| next.is_piped).count() } else { 0 };
    match commands[piped].decides_status {
        true if commands.len() == 1 => Status::Own,
        true => Status::Shared,
        false => Status::Hidden,
    }
}

/// Whether it fails only in ways that the replay notices.
fn cannot_fail(invocation: &Invocation<'_>) -> bool {
    let command = invocation.command;
    !invocation.is_wrapped
        && !command.reads_file
        && match invocation.program {
            "cd" | "echo" | "true" | "pwd" => true,
            "mkdir" => invocation.has("-p"),
            "cat" => invocation.arguments.is_empty() && command.here_document.is_some(),
            _ => false,
        }
}

/// What is left of an effect that may not have taken place.
fn in_doubt(effect: Effect) -> Vec<Effect> {
    match effect {
        Effect::Edit(mut edit) => match edit.operation {
            Operation::Remove { .. } | Operation::Restore | Operation::CopyFrom(_) | Operation::Delete => {
                vec![Effect::Edit(edit), Effect::Unknown]
            }
            _ => {
                edit.operation = Operation::Unknown;
                vec![Effect::Edit(edit)]
            }
        },
        Effect::MakeFolder { .. } | Effect::Stash | Effect::Unstash => vec![effect, Effect::Unknown],
        other => vec![other],
    }
}
