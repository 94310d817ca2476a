//! Tells the commands that show a file from those that search it.

use super::effect::{Effect, has_drive, join};
use super::programs::Invocation;
use super::shell::Word;
use super::vocabulary::VOCABULARY;

impl Invocation<'_> {
    /// Whether it prints only the lines that match a pattern.
    pub fn is_search(&self) -> bool {
        let (rules, operands) = (&VOCABULARY.programs, self.operands());
        let first = operands.first().map_or("", |word| &word.text);
        match self.program {
            "sed" => self.has_letter('n') && self.sed_scripts().iter().all(|it| rules.matching.is_match(&it.text)),
            "awk" | "gawk" => rules.matching.is_match(first),
            "grep" if self.has("-v") => false,
            // `grep -n '' FILE` is a way to number its lines.
            _ => {
                self.matches(&rules.search).is_some() && (operands.is_empty() || !["", "^", ".", ".*"].contains(&first))
            }
        }
    }

    /// What it does with the operands that it looks at, besides looking.
    pub fn reading(&self, operands: &[&Word]) -> Option<Effect> {
        let rules = &VOCABULARY.programs;
        if self.is_search() {
            return Some(Effect::Search);
        }
        let starts_reader = self.value_of(&["-exec"]).any(|word| rules.read.contains(&word.text));
        if self.is_fed && self.matches(&rules.read).is_some() || starts_reader {
            return Some(Effect::Read(vec![self.folder.clone()]));
        }
        self.matches(&rules.read).or(self.matches(&rules.search))?;
        let path = |word: &&Word| match word.text.rsplit_once(':') {
            _ if word.is_variable() => Some("/".to_owned()),
            Some((_, path)) if !has_drive(&word.text) => Some(join(&self.folder, path)),
            // Without a path, `git show` prints a diff.
            _ if self.program == "git" && self.has("show") => None,
            _ => Some(self.path(word)),
        };
        let paths: Vec<_> = operands.iter().filter_map(path).collect();
        (!paths.is_empty()).then_some(Effect::Read(paths))
    }
}
