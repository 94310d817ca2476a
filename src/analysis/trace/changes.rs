//! The commands whose changes to files can be done again. Each is understood only with the options listed here.

use super::effect::{Effect, join};
use super::envelope;
use super::programs::{Invocation, absolute};
use super::shell::Word;
use super::trajectory::{FileEdit, Operation};

impl<'c> Invocation<'c> {
    /// `None` if it is no such command.
    pub fn changes(&self) -> Option<Vec<Effect>> {
        let operands = self.operands();
        let (mut effects, letters) = match (self.program, &operands[..]) {
            ("rm", _) => (self.remove(&operands), "frRv"),
            ("mkdir", _) => (operands.iter().map(|it| self.make_folder(it)).collect(), "pv"),
            ("chmod", [_, files @ ..]) => (files.iter().map(|it| self.change_mode(it)).collect(), ""),
            ("touch", _) => (self.edits(&operands, &Operation::Append(String::new())), ""),
            ("tee", [_, ..]) => (self.edits(&operands, &self.writing(self.has("-a"))), "a"),
            ("cp", _) => (self.copy(&operands, false), "afprRv"),
            ("mv", _) => (self.copy(&operands, true), "fv"),
            ("sed", _) if self.has_letter('i') || self.has("--in-place") => return Some(self.sed()),
            ("apply_patch" | "applypatch", _) => {
                let patch = self.command.here_document.as_ref().or(operands.first().copied())?;
                let edits = envelope::edits(&patch.text).into_iter().map(|edit| absolute(&self.folder, edit));
                // It makes the folders that it needs.
                let mut effects: Vec<_> = edits.flat_map(Effect::with_its_folder).collect();
                effects.extend(patch.is_dynamic.then_some(Effect::Unknown));
                (effects, "")
            }
            ("git", [verb, rest @ ..]) => return self.git(&verb.text, rest),
            _ => return None,
        };
        if !self.has_only(|option| option[1..].chars().all(|letter| letters.contains(letter))) {
            effects.push(Effect::Unknown);
        }
        Some(effects)
    }

    fn has_only(&self, is_known: impl Fn(&str) -> bool) -> bool {
        self.arguments.iter().all(|word| !word.text.starts_with('-') || is_known(&word.text))
    }

    fn make_folder(&self, word: &Word) -> Effect {
        match word.is_dynamic {
            true => Effect::Unknown,
            false => Effect::MakeFolder { path: self.path(word), with_parents: self.has_letter('p') },
        }
    }

    fn change_mode(&self, word: &Word) -> Effect {
        if word.is_dynamic { self.edit(word, Operation::Unknown) } else { Effect::ChangeMode(self.path(word)) }
    }

    fn remove(&self, operands: &[&Word]) -> Vec<Effect> {
        let is_recursive = self.has_letter('r') || self.has_letter('R');
        let remove = |word: &&Word| {
            let (folder, name) = word.text.rsplit_once('/').unwrap_or(("", &word.text));
            let is_pattern =
                word.is_bare && !folder.contains(['*', '?']) && !word.text.contains(['$', '`', '{', '[', '~']);
            if word.is_dynamic && !is_pattern || [".", ".."].contains(&name) || name.is_empty() && !is_recursive {
                return Effect::Unknown;
            }
            let operation = Operation::Remove { is_recursive, is_pattern: word.is_dynamic };
            Effect::Edit(FileEdit::new(self.path(word), operation))
        };
        operands.iter().map(remove).collect()
    }

    fn copy(&self, operands: &[&Word], moves: bool) -> Vec<Effect> {
        match operands {
            [from, to] if !from.is_dynamic && !to.is_dynamic && !from.text.ends_with('/') => {
                let mut effects = Vec::from_iter(to.text.ends_with('/').then(|| Effect::NeedsFolder(self.path(to))));
                effects.push(self.edit(to, Operation::CopyFrom(self.path(from))));
                effects.extend(moves.then(|| self.edit(from, Operation::Delete)));
                effects
            }
            [.., to] => vec![self.edit(to, Operation::Unknown), Effect::Unknown],
            [] => vec![Effect::Unknown],
        }
    }

    pub fn sed_scripts(&self) -> Vec<&'c Word> {
        let scripts: Vec<_> = self.value_of(&["-e"]).collect();
        let first = self.operands().into_iter().find(|word| !word.text.is_empty());
        if scripts.is_empty() { Vec::from_iter(first) } else { scripts }
    }

    fn sed(&self) -> Vec<Effect> {
        let scripts = self.sed_scripts();
        let is_script: rustc_hash::FxHashSet<_> = scripts.iter().map(|it| std::ptr::from_ref(*it)).collect();
        let is_file = |word: &&Word| !word.text.is_empty() && !is_script.contains(&std::ptr::from_ref(*word));
        let files: Vec<_> = self.operands().into_iter().filter(is_file).collect();
        let script = scripts.iter().map(|script| &*script.text).collect::<Vec<_>>().join("\n");
        let is_extended = self.has_letter('E') || self.has_letter('r');
        let mut effects = self.edits(&files, &Operation::Sed { script: script.clone(), is_extended });
        let is_plain = self.has_only(|it| ["-i", "--in-place", "-e", "-E", "-r", "-Ei", "-ri"].contains(&it));
        // A script that is not understood may write other files too.
        if !is_plain || scripts.iter().any(|it| it.is_dynamic) || super::sed::apply("", &script, is_extended).is_none()
        {
            effects.push(Effect::Unknown);
        }
        effects
    }

    fn git(&self, verb: &str, operands: &[&Word]) -> Option<Vec<Effect>> {
        let words: Vec<_> = operands.iter().map(|word| &*word.text).collect();
        let restore = |paths: &[&Word]| self.edits(paths, &Operation::Restore);
        let staged = |effects: Vec<Effect>| [effects, vec![Effect::Stage]].concat();
        let (mut effects, options): (_, &[&str]) = match (verb, &words[..]) {
            ("add" | "commit", _) => return Some(vec![Effect::Stage]),
            ("stash", [] | ["push" | "save"]) => (vec![Effect::Stash], &[]),
            ("stash", ["push", _]) if self.has("-m") => (vec![Effect::Stash], &["-m"]),
            ("stash", ["pop"]) => (vec![Effect::Unstash], &[]),
            ("stash", ["list" | "show", ..]) => return Some(Vec::new()),
            ("stash", ["pop" | "apply", ..]) => return Some(vec![Effect::Unstash, Effect::Unknown]),
            ("stash", ["drop" | "clear", ..]) => return Some(vec![Effect::Unknown]),
            ("reset", [] | ["HEAD"]) if self.has("--hard") => {
                (vec![Effect::Edit(FileEdit::new("/", Operation::Restore))], &["--hard"])
            }
            ("reset", _) if !self.has("--hard") => (vec![Effect::Stage], &["--", "--soft", "--mixed"]),
            ("stash" | "reset", _) => return Some(vec![Effect::Rewrite(self.folder.clone()), Effect::Unknown]),
            ("checkout" | "switch", [_]) if self.has("-b") || self.has("-c") => (Vec::new(), &["-b", "-c"]),
            ("restore", _) if self.has("--staged") => (vec![Effect::Stage], &["--staged", "--"]),
            ("checkout", ["HEAD", _, ..]) => (restore(&operands[1..]), &["--"]),
            ("checkout" | "restore", [_, ..]) => (restore(operands), &["--"]),
            ("rm", _) if self.has("--cached") => (vec![Effect::Stage], &["--cached", "-r", "-f"]),
            ("rm", _) => (staged(self.remove(operands)), &["-r", "-f", "-rf"]),
            ("mv", _) => (staged(self.copy(operands, true)), &[]),
            ("worktree", ["add", path]) => (vec![Effect::Worktree(join(&self.folder, path))], &["--detach"]),
            ("worktree", ["add", first, second]) if self.has("-b") => {
                let is_branch = self.value_of(&["-b"]).any(|word| word.text == *first);
                (vec![Effect::Worktree(join(&self.folder, if is_branch { second } else { first }))], &["-b"])
            }
            _ => return None,
        };
        // Git reads a pattern in a path by itself, and by its own rules.
        let has_pattern = operands.iter().any(|word| word.is_dynamic || word.text.contains(['*', '?', '[', ':']));
        if has_pattern || !self.has_only(|it| options.contains(&it) || ["-q", "--quiet"].contains(&it)) {
            effects.push(Effect::Unknown);
        }
        effects.insert(0, Effect::NeedsRepository(self.folder.clone()));
        Some(effects)
    }

    /// What its output does to a file.
    pub fn writing(&self, appends: bool) -> Operation {
        // Shells differ in what `echo` makes of a backslash.
        let is_plain = |word: &Word| !word.is_dynamic && !word.text.starts_with('-') && !word.text.contains('\\');
        let text = match (self.program, &self.command.here_document, self.arguments) {
            _ if self.is_wrapped => return Operation::Unknown,
            ("cat", Some(body), []) | ("tee", Some(body), _) if !body.is_dynamic => body.text.clone(),
            ("echo", None, words) if words.iter().all(is_plain) => {
                words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ") + "\n"
            }
            ("printf", None, [format]) => {
                let format = Word { text: format.text.replace("\\n", "\n"), ..format.clone() };
                if !is_plain(&format) || format.text.contains('%') {
                    return Operation::Unknown;
                }
                format.text
            }
            _ => return Operation::Unknown,
        };
        if appends { Operation::Append(text) } else { Operation::Write(text) }
    }
}
