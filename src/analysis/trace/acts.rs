//! What an attempt did, in order: its edits, validations and reads. Repair loops and failure modes are told from these.

use rustc_hash::FxHashSet;

use super::effect::{Access, Effect, join};
use super::purpose::{Purpose, is_code, is_known, is_notes, is_project_file, purpose};
use super::result::Validation;
use super::session::Event;
use super::trajectory::{Action, FileEdit, Operation, Outcome};
use super::validation::outcome;
use super::vocabulary::VOCABULARY;
use super::workspace::Workspace;
use crate::base::{Role, file_name};
use crate::syntax::language::role_of;

pub struct Act<'a> {
    pub turn: usize,
    pub deed: Deed<'a>,
}

/// Paths are from the repository's top, except those of reads, which are absolute.
pub enum Deed<'a> {
    /// Changes the project, other than its documents. The file is not always known.
    Edit(Option<&'a str>),
    /// Writes or changes a test.
    Test(&'a str),
    /// Changes or may change something else, such as a scratch script.
    Change(Option<&'a str>),
    /// An edit of this file was refused.
    Refused(String),
    Validate(Run<'a>),
    Read(&'a str),
    /// Tries to read a source file that does not exist.
    Miss(&'a str),
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub outcome: Validation,
    /// `None` for a call that waits for an earlier command.
    pub command: Option<&'a str>,
    /// The agent's edits were stashed, so it tells nothing of them.
    pub is_of_base: bool,
}

/// The validations of one turn that no edit parts, taken as one.
#[derive(Clone, Copy)]
pub struct Check {
    pub turn: usize,
    pub outcome: Validation,
    /// How many edits of the project came before it.
    pub edits: usize,
}

pub struct Acts<'a> {
    pub all: Vec<Act<'a>>,
    /// Without those of the base.
    pub checks: Vec<Check>,
}

impl<'a> Acts<'a> {
    pub fn of(events: &'a [Event<'_>], workspace: &Workspace<'_>, marks_exits: bool) -> Self {
        let mut reader = Reader { workspace, marks_exits, is_stashed: false, written: FxHashSet::default() };
        let mut all = Vec::new();
        for event in events {
            all.extend(reader.deeds(event).into_iter().map(|deed| Act { turn: event.turn, deed }));
        }
        let (mut checks, mut edits) = (Vec::<Check>::new(), 0);
        for act in &all {
            match (&act.deed, checks.last_mut()) {
                (Deed::Edit(_), _) => edits += 1,
                (Deed::Validate(run), _) if run.is_of_base => {}
                (Deed::Validate(run), Some(last)) if (last.turn, last.edits) == (act.turn, edits) => {
                    last.outcome = together(last.outcome, run.outcome);
                }
                (Deed::Validate(run), _) => checks.push(Check { turn: act.turn, outcome: run.outcome, edits }),
                _ => {}
            }
        }
        Self { all, checks }
    }

    /// By turn, from 0 for the first.
    pub fn validations(&self, turns: usize) -> Vec<Option<Validation>> {
        let mut validations = vec![None; turns];
        for act in &self.all {
            if let Deed::Validate(run) = act.deed {
                validations[act.turn - 1] = Some(run.outcome);
            }
        }
        // Where a turn also tried the agent's own work, that is what counts.
        self.checks.iter().for_each(|check| validations[check.turn - 1] = Some(check.outcome));
        validations
    }

    /// Whether each turn lies in a repair loop, from 0 for the first.
    pub fn repairs(&self, turns: usize) -> Vec<bool> {
        let (mut checks, mut is_open) = (self.checks.iter().peekable(), false);
        let is_repair = |turn: usize| {
            let was_open = is_open;
            while let Some(check) = checks.next_if(|check| check.turn == turn) {
                match check.outcome {
                    Validation::Failed => is_open = check.edits > 0,
                    Validation::Passed => is_open = false,
                    Validation::Unknown => {}
                }
            }
            was_open
        };
        (1..=turns).map(is_repair).collect()
    }
}

fn together(one: Validation, other: Validation) -> Validation {
    match (one, other) {
        (Validation::Failed, _) | (_, Validation::Unknown) => one,
        _ => other,
    }
}

struct Reader<'a, 'w> {
    workspace: &'w Workspace<'w>,
    marks_exits: bool,
    is_stashed: bool,
    /// The paths that the agent has written so far.
    written: FxHashSet<&'a str>,
}

impl<'a> Reader<'a, '_> {
    fn deeds(&mut self, event: &'a Event<'_>) -> Vec<Deed<'a>> {
        if let Some(paths) = self.refused(event) {
            return paths.into_iter().map(Deed::Refused).collect();
        }
        let runs = event.effects.iter().filter(|effect| self.validates(effect)).count();
        let outcome = (runs > 0).then(|| outcome(event, self.marks_exits, runs));
        let command = match &event.call.action {
            Action::Shell(text) | Action::Script(text) => Some(text.trim()),
            _ => None,
        };
        let (mut deeds, says_missing) = (Vec::new(), std::cell::LazyCell::new(|| missing_lines(event)));
        for effect in &event.effects {
            match (effect, outcome) {
                (_, Some(outcome)) if self.validates(effect) => {
                    deeds.push(Deed::Validate(Run { outcome, command, is_of_base: self.is_stashed }));
                }
                (Effect::Edit(edit), _) => {
                    deeds.push(self.edit(edit));
                    self.written.insert(&edit.path);
                }
                (Effect::Rewrite(folder), _) => {
                    let is_project = folder == "/" || purpose(folder, self.workspace) == Purpose::Project;
                    deeds.push(if is_project { Deed::Edit(None) } else { Deed::Change(None) });
                }
                // A script that crashed is taken to have written nothing.
                (Effect::Script { .. }, None) if event.call.outcome == Outcome::Failed => {}
                (Effect::Script { paths, access: Access::Writes, .. }, _) => {
                    for path in paths.iter().filter(|path| self.workspace.file(path).is_some()) {
                        deeds.push(self.change_of(path));
                        self.written.insert(path);
                    }
                }
                (Effect::Stash | Effect::Unstash, _) => {
                    self.is_stashed = *effect == Effect::Stash;
                    deeds.push(Deed::Change(None));
                }
                (Effect::Read(paths), _) => deeds.extend(paths.iter().filter_map(|path| {
                    if self.workspace.file(path).is_some() || self.written.contains(&**path) {
                        return Some(Deed::Read(path));
                    }
                    let name = file_name(path);
                    if !says_missing.iter().any(|line| line.contains(name) || command.is_none()) {
                        return Some(Deed::Read(path));
                    }
                    let role = role_of(self.workspace.relative(path).unwrap_or(name), b"");
                    (is_code(path) && role == Role::Source).then_some(Deed::Miss(path))
                })),
                (Effect::Unknown, None) => deeds.push(Deed::Change(None)),
                _ => {}
            }
            // An agent that edits on has left its stash behind.
            self.is_stashed &= !matches!(deeds.last(), Some(Deed::Edit(_)));
        }
        deeds
    }

    fn validates(&self, effect: &Effect) -> bool {
        match effect {
            Effect::Try => true,
            Effect::Script { paths, access: Access::Writes, tries } => {
                *tries && !paths.iter().any(|path| is_project_file(path, self.workspace))
            }
            Effect::Script { tries, .. } => *tries,
            _ => false,
        }
    }

    fn edit(&self, FileEdit { path, operation }: &'a FileEdit) -> Deed<'a> {
        let is_cleanup = operation.deletes() && !is_known(path, self.workspace);
        // Agents restore the files that the harness changed before they began.
        let is_tidying =
            *operation == Operation::Restore && self.workspace.file(path).is_some() && !self.written.contains(&**path);
        match self.change_of(path) {
            _ if path == "/" => Deed::Edit(None),
            Deed::Edit(path) if is_cleanup || is_tidying => Deed::Change(path),
            Deed::Test(path) if operation.deletes() || matches!(operation, Operation::Restore | Operation::Undo) => {
                Deed::Change(Some(path))
            }
            deed => deed,
        }
    }

    fn change_of(&self, path: &'a str) -> Deed<'a> {
        match (purpose(path, self.workspace), self.workspace.relative(path)) {
            // No test can try a changelog.
            (_, Some(inside)) if !is_code(inside) && role_of(inside, b"") == Role::Docs => Deed::Change(Some(inside)),
            (Purpose::Project, inside) if !is_notes(path, self.workspace) => Deed::Edit(inside),
            (_, Some(inside)) if is_code(inside) && role_of(inside, b"") == Role::Test => Deed::Test(inside),
            (_, inside) => Deed::Change(inside),
        }
    }

    /// If the call is an edit that was refused, those of its files that lie in the repository.
    fn refused(&self, event: &Event<'_>) -> Option<Vec<String>> {
        let (call, rules) = (event.call, &VOCABULARY.results);
        let mut paths = Vec::new();
        match &call.action {
            Action::Edit(edits) if matches!(call.outcome, Outcome::Failed | Outcome::Rejected) => {
                let named = edits.iter().filter(|edit| !edit.path.is_empty());
                paths.extend(named.map(|edit| join(&event.folder, &edit.path)));
            }
            Action::Shell(_) if event.effects.iter().any(|it| matches!(it, Effect::Edit(_) | Effect::Rewrite(_))) => {
                // With a validation in the line, such words are more likely in its output.
                let has_run = event.effects.iter().any(|effect| self.validates(effect));
                if has_run || !rules.refused.is_match(call.result.as_bytes()) {
                    return None;
                }
                let named = rules.refused.captures_iter(call.result.as_bytes());
                let named = named.filter_map(|found| found.iter().skip(1).flatten().next());
                paths.extend(named.map(|path| join(&event.folder, &String::from_utf8_lossy(path.as_bytes()))));
                if paths.is_empty() {
                    paths.extend(event.effects.iter().filter_map(|effect| match effect {
                        Effect::Edit(edit) => Some(edit.path.clone()),
                        _ => None,
                    }));
                }
            }
            _ => return None,
        }
        let mut paths: Vec<_> = paths.iter().filter_map(|it| self.workspace.relative(it)).map(str::to_owned).collect();
        paths.sort();
        paths.dedup();
        Some(paths)
    }
}

/// The first lines of a result that say that a file does not exist. A tool says so at once.
fn missing_lines<'e>(event: &'e Event<'_>) -> Vec<&'e str> {
    let most = if matches!(event.call.action, Action::Shell(_)) { usize::MAX } else { 2 };
    let says_so = |line: &&str| VOCABULARY.results.missing.is_match(line.as_bytes());
    event.call.result.lines().take(most).filter(says_so).take(64).collect()
}
