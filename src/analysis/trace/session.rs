//! Follows a run's calls in order, and tells the effects of each. It remembers the working folder, and the scripts that
//! the agent wrote.

use rustc_hash::FxHashMap;

use super::effect::{Access, Effect, UNNAMED_FOLDER, has_drive, is_absolute, join};
use super::line::Ending;
use super::programs::absolute;
use super::scripts::{MOST_KEPT, guess};
use super::shell::split;
use super::tools::stated_success;
use super::trajectory::{Action, Call, FileEdit, Operation, Outcome, Trajectory};
use super::validation::Status;
use super::vocabulary::VOCABULARY;

/// Past these, the working folder is taken to be lost.
const LONGEST_FOLDER: usize = 4096;
const MOST_ASSUMED: usize = 64;

/// A call with what it does.
pub struct Event<'t> {
    pub turn: usize,
    pub call: &'t Call,
    /// The working folder after it.
    pub folder: String,
    pub effects: Vec<Effect>,
    pub status: Status,
}

pub fn events(trajectory: &Trajectory) -> Vec<Event<'_>> {
    let start = join(UNNAMED_FOLDER, trajectory.folder.as_deref().unwrap_or_default());
    let mut session = Session {
        place: Place::at(start.clone()),
        marks_failures: trajectory.marks_failures,
        is_powershell: trajectory.uses_powershell && trajectory.folder.as_deref().is_some_and(has_drive),
        ..Session::default()
    };
    let mut events = Vec::new();
    for (turn, response) in (1..).zip(&trajectory.responses) {
        for call in &response.calls {
            if trajectory.forgets_folder || call.folder.is_some() {
                session.place = Place::at(join(&start, call.folder.as_deref().unwrap_or_default()));
            }
            let effects = if call.outcome == Outcome::Rejected { Vec::new() } else { session.effects(call) };
            events.push(Event { turn, call, folder: session.place.folder.clone(), effects, status: session.status });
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

/// The working folder, and how sure it is.
#[derive(Clone, Default)]
pub struct Place {
    pub folder: String,
    /// The folders that `cd` was given. The working folder is right if they exist, which only the replay can tell.
    pub assumed: Vec<String>,
    pub is_lost: bool,
}

impl Place {
    pub fn at(folder: String) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn enter(&mut self, folder: String, is_proved: bool) {
        if folder.len() > LONGEST_FOLDER || self.assumed.len() > MOST_ASSUMED {
            return self.is_lost = true;
        }
        if !is_proved && !self.assumed.contains(&folder) {
            self.assumed.push(folder.clone());
        }
        self.folder = folder;
    }

    /// What must hold for a path from here to be right.
    pub fn conditions(&mut self) -> Vec<Effect> {
        self.assumed.drain(..).map(Effect::NeedsFolder).chain(self.is_lost.then_some(Effect::Unknown)).collect()
    }
}

/// A file that the agent wrote. Its text is looked at once, however often it is run.
pub enum Written {
    Text(String),
    Guessed(Vec<Effect>),
}

#[derive(Default)]
pub struct Session {
    pub place: Place,
    /// The last text that was written whole to each path.
    pub written: FxHashMap<String, Written>,
    /// What the last command does while it runs on.
    running: Vec<Effect>,
    /// That of the last command line.
    pub status: Status,
    marks_failures: bool,
    is_powershell: bool,
}

impl Session {
    fn effects(&mut self, call: &Call) -> Vec<Effect> {
        let folder = self.place.folder.clone();
        let mut effects = match &call.action {
            Action::Shell(line) => {
                self.status = Status::Own;
                let first = line.split_whitespace().next().unwrap_or_default();
                let mut effects = if self.is_powershell
                    || VOCABULARY.programs.cmdlets.iter().any(|cmdlet| cmdlet.eq_ignore_ascii_case(first))
                {
                    self.of_powershell(line, 0)
                } else {
                    self.of_line(line, self.ending(call), 0)
                };
                if was_refused(line, call) {
                    effects.retain(|effect| matches!(effect, Effect::Look(_) | Effect::Review | Effect::Try));
                }
                let lasting = effects.iter().filter_map(|effect| match effect {
                    Effect::Try | Effect::Script { tries: true, access: Access::None, .. } => Some(Effect::Try),
                    Effect::Look(paths) => Some(Effect::Look(paths.iter().take(8).cloned().collect())),
                    _ => None,
                });
                self.running = lasting.take(MOST_KEPT).collect();
                effects
            }
            Action::Script(code) => {
                self.status = Status::Own;
                vec![guess(code, &folder), Effect::Unknown]
            }
            Action::Continue => self.running.clone(),
            Action::Look(paths) if paths.is_empty() => vec![Effect::Look(vec![folder])],
            Action::Look(paths) => vec![Effect::Look(paths.iter().map(|path| join(&folder, path)).collect())],
            Action::Read(paths) => {
                let mut paths: Vec<_> = paths.iter().map(|path| join(&folder, path)).collect();
                paths.extend(paths.is_empty().then_some(folder));
                vec![Effect::Look(paths.clone()), Effect::Read(paths)]
            }
            Action::Plan => vec![Effect::Plan],
            Action::Edit(edits) => {
                let is_relative = call.outcome != Outcome::Failed && edits.iter().any(|edit| !is_absolute(&edit.path));
                let mut effects = if is_relative { self.place.conditions() } else { Vec::new() };
                effects.extend(edits.iter().flat_map(|edit| absolute(&folder, edit.clone()).with_its_folder()));
                self.remember(&effects);
                effects
            }
            Action::Delegate | Action::Submit | Action::Think | Action::Other => Vec::new(),
            Action::Unknown => vec![Effect::Unknown],
        };
        if submits(&call.action) {
            // The diff that it prints is for the harness.
            effects.retain(|effect| !matches!(effect, Effect::Review | Effect::Look(_) | Effect::Read(_)));
            effects.push(Effect::Submit);
        }
        effects
    }

    fn ending(&self, call: &Call) -> Ending {
        match call.outcome {
            Outcome::Done if self.marks_failures || stated_success(&call.result) == Some(true) => {
                if has_trouble(call) {
                    Ending::Doubtful
                } else {
                    Ending::Succeeded
                }
            }
            _ if has_trouble(call) => Ending::Doubtful,
            Outcome::Done => Ending::Untold,
            Outcome::Failed => Ending::Failed,
            _ => Ending::Doubtful,
        }
    }

    pub fn remember(&mut self, effects: &[Effect]) {
        for effect in effects {
            if let Effect::Edit(FileEdit { path, operation: Operation::Write(text) | Operation::Splice { text, .. } }) =
                effect
            {
                self.written.insert(path.clone(), Written::Text(text.clone()));
            }
        }
    }
}

/// Bash runs nothing of a single line in which a quote is left open.
fn was_refused(line: &str, call: &Call) -> bool {
    let starts_shell = line.contains("sh ") || line.contains("eval ");
    let is_open = call.result.contains("-c: line 1: unexpected EOF while looking for matching");
    call.outcome == Outcome::Failed && is_open && !line.contains('\n') && !starts_shell && !split(line).is_understood
}

fn has_trouble(call: &Call) -> bool {
    VOCABULARY.results.trouble.iter().any(|mark| call.result.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::super::trajectory::Response;
    use super::*;

    #[test]
    fn the_effects_of_a_script_that_runs_often_grow_with_the_log() {
        for (program, line) in [("python", "open('data/N.txt').read()\n"), ("bash", "cat data/N.txt\n")] {
            let [small, large] = [100, 1000].map(|count| {
                let script: String = (0..count).map(|at| line.replace('N', &at.to_string())).collect();
                let lines = [format!("cat > try <<'END'\n{script}END")].into_iter();
                let call = |line| Call::of_tool("bash", &serde_json::json!({ "command": line }), None);
                let calls = lines.chain(vec![format!("{program} try"); count]).map(call).collect();
                let log =
                    Trajectory { responses: vec![Response { calls, ..Response::default() }], ..Default::default() };
                events(&log).iter().map(|event| format!("{:?}", event.effects).len()).sum::<usize>()
            });
            assert!(large < 12 * small, "{small} {large}");
        }
    }
}
