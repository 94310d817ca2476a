//! Follows a run's calls in order, and tells the effects of each. It remembers the working folder, and the scripts that
//! the agent wrote.

use rustc_hash::FxHashMap;

use super::effect::{Access, Effect, UNNAMED_FOLDER, join};
use super::programs::{Invocation, absolute};
use super::shell;
use super::trajectory::{Action, Call, FileEdit, Operation, Outcome, Trajectory};
use super::vocabulary::{VOCABULARY, lists};

/// How often one shell may start another, as in `bash -c "sh fix.sh"`.
const DEEPEST: usize = 3;

/// A call with what it does.
pub struct Event<'t> {
    pub turn: usize,
    pub call: &'t Call,
    /// The working folder after it.
    pub folder: String,
    pub effects: Vec<Effect>,
}

pub fn events(trajectory: &Trajectory) -> Vec<Event<'_>> {
    let start = join(UNNAMED_FOLDER, trajectory.folder.as_deref().unwrap_or_default());
    let mut session = Session { folder: start.clone(), written: FxHashMap::default(), running: Vec::new() };
    let mut events = Vec::new();
    for (turn, response) in (1..).zip(&trajectory.responses) {
        for call in &response.calls {
            if trajectory.forgets_folder || call.folder.is_some() {
                session.folder = join(&start, call.folder.as_deref().unwrap_or_default());
            }
            let effects = if call.outcome == Outcome::Rejected { Vec::new() } else { session.effects(call) };
            events.push(Event { turn, call, folder: session.folder.clone(), effects });
        }
    }
    events
}

pub fn submits(action: &Action) -> bool {
    let marks = &VOCABULARY.results.submission_marks;
    match action {
        Action::Shell(line) => line.contains("echo") && marks.iter().any(|mark| line.contains(mark)),
        other => *other == Action::Submit,
    }
}

struct Session {
    folder: String,
    /// The last text that was written whole to each path.
    written: FxHashMap<String, String>,
    /// What the last command does while it runs on.
    running: Vec<Effect>,
}

impl Session {
    fn effects(&mut self, call: &Call) -> Vec<Effect> {
        let mut effects = match &call.action {
            Action::Shell(line) => {
                let effects = self.of_line(line, call.outcome == Outcome::Failed, 0);
                self.running =
                    effects.iter().filter(|it| matches!(it, Effect::Try | Effect::Look(_))).cloned().collect();
                effects
            }
            Action::Script(code) => vec![self.script(code, &[])],
            Action::Continue => self.running.clone(),
            Action::Look(paths) if paths.is_empty() => vec![Effect::Look(vec![self.folder.clone()])],
            Action::Look(paths) => vec![Effect::Look(paths.iter().map(|path| join(&self.folder, path)).collect())],
            Action::Edit(edits) => edits.iter().map(|edit| absolute(&self.folder, edit.clone())).collect(),
            Action::Delegate | Action::Submit | Action::Other => Vec::new(),
            Action::Unknown => vec![Effect::Rewrite("/".to_owned())],
        };
        self.remember(&effects);
        if submits(&call.action) {
            // The diff that it prints is for the harness.
            effects.retain(|effect| !matches!(effect, Effect::Review | Effect::Look(_)));
            effects.push(Effect::Submit);
        }
        effects
    }

    fn remember(&mut self, effects: &[Effect]) {
        for effect in effects {
            if let Effect::Edit(FileEdit { path, operation: Operation::Write(text) | Operation::Splice { text, .. } }) =
                effect
            {
                self.written.insert(path.clone(), text.clone());
            }
        }
    }

    fn of_line(&mut self, line: &str, has_failed: bool, depth: usize) -> Vec<Effect> {
        let (commands, mut all) = (shell::commands(line), Vec::new());
        // Until a command has run that may well fail, those after `&&` have surely run.
        let mut may_have_stopped = false;
        for (at, command) in commands.iter().enumerate() {
            let Some(invocation) = Invocation::of(command, &self.folder) else { continue };
            let mut effects = self.of_invocation(&invocation, has_failed, depth);
            if let Some((target, appends)) = &command.output {
                effects.push(invocation.edit(target, invocation.writing(*appends)));
                // A script that the shell expands cannot be replayed, but its text still tells what it does.
                if let Some(body) = command.here_document.as_ref().filter(|_| invocation.program == "cat") {
                    self.written.insert(invocation.path(target), body.text.clone());
                }
            }
            let is_last = at + 1 == commands.len();
            let is_in_doubt =
                command.is_uncertain || has_failed && (is_last || command.needs_success && may_have_stopped);
            for effect in effects.iter_mut().filter(|_| is_in_doubt) {
                match effect {
                    Effect::Edit(edit) if edit.operation != Operation::Delete => edit.operation = Operation::Unknown,
                    Effect::Unstash | Effect::Stash if !is_last => *effect = Effect::Rewrite(self.folder.clone()),
                    _ => {}
                }
            }
            may_have_stopped |=
                effects.iter().any(|it| matches!(it, Effect::Try | Effect::Script { .. } | Effect::Look(_)));
            self.remember(&effects);
            all.extend(effects);
        }
        all
    }

    fn of_invocation(&mut self, invocation: &Invocation<'_>, has_failed: bool, depth: usize) -> Vec<Effect> {
        let (programs, operands) = (&VOCABULARY.programs, invocation.operands());
        let here_document = invocation.command.here_document.as_ref();
        let written = |word: &shell::Word| self.written.get(&invocation.path(word)).cloned();
        let inline =
            invocation.value_of(&["-c", "-lc", "-e", "-r"]).next().or(here_document.filter(|_| operands.is_empty()));
        let code = || inline.map(|word| word.text.clone()).or_else(|| written(operands.first()?));
        if ["cd", "pushd"].contains(&invocation.program) {
            self.folder = operands.first().map_or(self.folder.clone(), |word| invocation.path(word));
            Vec::new()
        } else if lists(&programs.shells, invocation.program) {
            let Some(line) = code().filter(|_| depth < DEEPEST) else { return vec![Effect::Try] };
            let folder = self.folder.clone();
            let effects = self.of_line(&line, has_failed, depth + 1);
            self.folder = folder;
            effects
        } else if ["perl", "ruby"].contains(&invocation.program) && invocation.has_letter('i') {
            invocation.edits(operands.get(1..).unwrap_or_default(), &Operation::Unknown)
        } else if lists(&programs.interpreters, invocation.program) && invocation.matches(&programs.install).is_none() {
            let command: Vec<_> = operands.iter().take(2).map(|word| &*word.text).collect();
            if invocation.has("--version") || invocation.has("-V") || lists(&programs.install, &command.join(" ")) {
                return Vec::new();
            }
            let given: Vec<_> = operands.iter().skip(1).map(|word| invocation.path(word)).collect();
            vec![code().map_or(Effect::Try, |code| self.script(&code, &given))]
        } else if let Some(code) = written(&invocation.command.words[0]) {
            vec![self.script(&code, &[])]
        } else {
            invocation.effects()
        }
    }

    /// `given` are the paths among its arguments.
    fn script(&self, code: &str, given: &[String]) -> Effect {
        let rules = &VOCABULARY.scripts;
        let access = match rules.writes.is_match(code) {
            true if rules.walks.is_match(code) && given.is_empty() => Access::WritesAnywhere,
            true => Access::Writes,
            false if rules.reads.is_match(code) => Access::Reads,
            false => Access::None,
        };
        let is_path = |word: &&str| word.len() < 300 && word.contains(['.', '/']) && !word.contains(['(', '=', '\\']);
        let words = code.split(|c: char| c.is_whitespace() || "'\"`".contains(c)).filter(is_path);
        let paths = words.map(|word| join(&self.folder, word)).chain(given.iter().cloned());
        Effect::Script { paths: if access == Access::None { Vec::new() } else { paths.collect() }, access }
    }
}
