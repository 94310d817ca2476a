//! One log on its way to a trace: its patch, the end of its attempt, what it showed, and the figures of its turns.

use std::collections::BTreeMap;

use super::acts::Acts;
use super::agreement::KeptPatch;
use super::effect::Effect;
use super::funnel::funnel;
use super::inspected::{Outlines, inspected};
use super::modes::Evidence;
use super::phase::{Phase, phases};
use super::replay::replay;
use super::result::{Cost, PatchSource, PhaseCost, Reading, SeenFile, Trace, Turn};
use super::session::{Event, events};
use super::sight::{BaseLines, Sight};
use super::trajectory::{Response, Tokens, Trajectory, sum_known};
use super::workspace::{FileId, Layout, Workspace};
use crate::analysis::score::{Score, ScoreOptions};
use crate::analysis::task::{AppliedChange, Change, Reference};
use crate::base::Result;
use crate::syntax::language::role_of;

pub struct Followed<'f> {
    trajectory: &'f Trajectory,
    /// How many of the log's turns belong to the attempt. The events are those of these turns.
    turns: usize,
    events: Vec<Event<'f>>,
    workspace: Workspace<'f>,
    lines: Option<&'f BaseLines>,
    /// Set by [`Self::look`], once the attempt's end is known.
    sight: Option<Sight>,
    /// The log and the run's patch disagree.
    disagrees: bool,
    warnings: Vec<String>,
}

impl<'f> Followed<'f> {
    pub fn new(
        trajectory: &'f Trajectory,
        layout: &'f Layout,
        lines: Option<&'f BaseLines>,
        warnings: &[String],
    ) -> Self {
        let events = events(trajectory);
        let workspace = Workspace::infer(layout, &events, trajectory.folder.as_deref());
        Self {
            trajectory,
            turns: trajectory.responses.len(),
            events,
            workspace,
            lines,
            sight: None,
            disagrees: false,
            warnings: [&trajectory.warnings[..], warnings].concat(),
        }
    }

    /// A gap in a file that is not scored, such as a test, costs only a warning.
    pub fn patch(&mut self, reference: &Reference, options: &ScoreOptions) -> Result<(PatchSource, Option<Change>)> {
        const NAME: &str = "the log's patch";
        if let Some(patch) = &self.trajectory.submission {
            return Ok((PatchSource::Submitted, Some(Change::patch(NAME, patch))));
        }
        let replayed = replay(&self.events, &self.workspace, reference.base().require_source()?);
        let layout = self.workspace.layout;
        let counts = |path: &str| {
            options.counts(path, role_of(path, b""))
                || reference.change().touches(path) && options.reference_has_no_tests
        };
        let mut is_whole = !self.trajectory.has_holes;
        for (path, turn) in &replayed.gaps {
            let matters = path.is_empty() || counts(path);
            let place = match layout.file(path) {
                Some(_) => path,
                None if path.is_empty() => "the repository",
                None => "a new file",
            };
            let result = if matters {
                "so the patch is not known"
            } else {
                "and it is left out of the patch, as it is not scored"
            };
            self.warnings.push(format!("turn {turn} may change {place} in a way that cannot be replayed, {result}"));
            is_whole &= !matters;
        }
        if self.trajectory.has_holes {
            self.warnings.push("calls are missing from the log, so the patch is not known".to_owned());
        }
        Ok(if is_whole {
            (PatchSource::Replayed, Some(Change::of_files(NAME, replayed.files)))
        } else {
            (PatchSource::Unknown, None)
        })
    }

    /// Ends the attempt where its patch is complete, and checks that the log and the patch agree.
    pub fn join(&mut self, patch: &AppliedChange, reference: &Reference, options: &ScoreOptions) -> Result<()> {
        let Ok(source) = reference.base().require_source() else { return Ok(()) };
        let kept = KeptPatch::new(patch, (reference, options), &self.workspace, source);
        let mut disagreement = None;
        if !self.trajectory.has_holes {
            let prompts = self.trajectory.prompts.iter().copied();
            let answers: Vec<_> = prompts.filter(|turn| (1..self.turns).contains(turn)).collect();
            // A patch that changes nothing is complete before any work, so it cannot tell where the attempt ends.
            if !patch.changed_files().is_empty()
                && let Some(end) = kept.first_complete(&self.events, &answers)
            {
                self.turns = end;
                self.events.retain(|event| event.turn <= end);
                return Ok(());
            }
            disagreement = kept.disagreement(&self.events, &answers);
        }
        if let (None, Some(submission)) = (&disagreement, &self.trajectory.submission) {
            let submission = reference.base().apply(&Change::patch("the log's patch", submission))?;
            disagreement = kept.disagreement_with_submission(&submission);
        }
        self.disagrees = disagreement.is_some();
        self.warnings.splice(..0, disagreement);
        Ok(())
    }

    /// Finds the lines that the attempt's turns showed.
    pub fn look(mut self) -> Self {
        self.sight =
            self.lines.map(|lines| Sight::of(&self.trajectory.statement, &self.events, &self.workspace, lines));
        let has_looked = self.events.iter().flat_map(|event| &event.effects).any(|it| matches!(it, Effect::Look(_)));
        if has_looked && self.sight.as_ref().is_some_and(|sight| sight.lines.is_empty()) {
            self.warnings
                .push("no line that the log shows is in the base; check that it is the repository of this run".into());
        }
        self
    }

    pub fn trace_against(
        mut self,
        (reference, options): (&Reference, &ScoreOptions),
        score: Option<&Score>,
        patch: PatchSource,
        outlines: &Outlines,
    ) -> Result<Trace> {
        self = self.look();
        let (nothing, layout) = (Sight::default(), self.workspace.layout);
        let sight = self.sight.as_ref().unwrap_or(&nothing);
        let (funnel, needed_lines) = funnel(reference, options, score, (layout, sight), outlines)?;
        let acts = self.acts();
        let mut trace = self.trace_of(&acts);
        let needed = |it| Reading { needed_files: Some(funnel.file.len()), needed_lines: Some(needed_lines), ..it };
        (trace.reading, trace.patch) = (trace.reading.map(needed), Some(patch));
        if self.disagrees {
            return Ok(trace);
        }
        trace.funnel = Some(funnel);
        if let Ok(source) = reference.base().require_source() {
            trace.inspected = Some(inspected(reference, options, (layout, sight), outlines)?);
            let (responses, events, workspace) = (self.responses(), &self.events[..], &self.workspace);
            let evidence = |score| Evidence { responses, events, acts: &acts, sight, score, workspace, source };
            trace.failure_modes = score.map(|score| evidence(score).failure_modes());
        }
        Ok(trace)
    }

    pub fn trace(self) -> Trace {
        self.trace_of(&self.acts())
    }

    fn acts(&self) -> Acts<'_> {
        Acts::of(&self.events, &self.workspace, self.trajectory.marks_exits)
    }

    fn responses(&self) -> &[Response] {
        &self.trajectory.responses[..self.turns]
    }

    fn trace_of(&self, acts: &Acts<'_>) -> Trace {
        let steps = self.steps(acts);
        let cost = |phase: Phase| {
            let Cost { turns, uncached_input, output } = cost_of(&steps, |step| step.phase == phase);
            let repair = cost_of(&steps, |step| step.phase == phase && step.repair == Some(true));
            (phase, PhaseCost { turns, uncached_input, output, repair: Some(repair) })
        };
        Trace {
            format: self.trajectory.format.clone(),
            prompts: Some(self.trajectory.prompts.len().max(1)),
            turns: steps.len(),
            tokens: self.tokens(),
            phases: Phase::ALL.map(cost).into(),
            steps,
            seen: self
                .sight
                .as_ref()
                .map(|sight| sight.lines.iter().map(|(&file, lines)| self.seen_file(file, lines)).collect()),
            reading: self.sight.as_ref().map(reading),
            patch: None,
            funnel: None,
            cost_usd: self.trajectory.cost_of(self.turns),
            inspected: None,
            failure_modes: None,
            warnings: self.warnings.clone(),
        }
    }

    /// The log's own totals are those of the whole log, so an attempt that ends earlier has only the sums of its turns.
    fn tokens(&self) -> Tokens {
        let responses = &self.trajectory.responses;
        if self.turns == responses.len() {
            return self.trajectory.tokens;
        }
        Tokens::total(responses[..self.turns].iter().map(|response| response.tokens))
    }

    fn steps(&self, acts: &Acts<'_>) -> Vec<Turn> {
        let responses = self.responses();
        let mut new_lines = vec![BTreeMap::<FileId, usize>::new(); responses.len() + 1];
        for (&file, lines) in self.sight.iter().flat_map(|sight| &sight.lines) {
            lines.values().for_each(|&turn| *new_lines[turn].entry(file).or_default() += 1);
        }
        let mut edited = vec![Vec::new(); responses.len() + 1];
        for event in &self.events {
            for effect in &event.effects {
                if let Effect::Edit(edit) = effect {
                    edited[event.turn].extend(self.workspace.file(&edit.path));
                }
            }
        }
        let Trajectory { prompts, statement, .. } = self.trajectory;
        let phases = phases((responses, prompts), statement, &self.events, &self.workspace);
        let (validations, repairs) = (acts.validations(self.turns), acts.repairs(self.turns));
        let step = |(turn, phase): (usize, Phase)| {
            let mut files = std::mem::take(&mut edited[turn]);
            files.dedup();
            if files.is_empty() {
                files.extend(new_lines[turn].keys());
                files.sort_by_key(|file| std::cmp::Reverse(new_lines[turn][file]));
                files.truncate(3);
            }
            let tokens = responses[turn - 1].tokens;
            Turn {
                turn,
                phase,
                validation: validations[turn - 1],
                repair: Some(repairs[turn - 1]),
                uncached_input: tokens.uncached_input(),
                output: tokens.output,
                new_lines: self.sight.as_ref().map(|_| new_lines[turn].values().sum()),
                paths: files.into_iter().map(|file| self.workspace.layout.path(file).to_owned()).collect(),
            }
        };
        (1..).zip(phases).map(step).collect()
    }

    fn seen_file(&self, file: FileId, lines: &BTreeMap<u32, usize>) -> SeenFile {
        let numbers: Vec<_> = lines.keys().copied().collect();
        SeenFile {
            path: self.workspace.layout.path(file).to_owned(),
            first_turn: lines.values().min().copied().unwrap_or_default(),
            lines: numbers.chunk_by(|one, next| one + 1 == *next).map(|run| [run[0], run[run.len() - 1]]).collect(),
        }
    }
}

fn reading(sight: &Sight) -> Reading {
    let lines: usize = sight.lines.values().map(BTreeMap::len).sum();
    let repeated = (sight.shown > 0).then(|| 1.0 - lines as f64 / sight.shown as f64);
    Reading { files: sight.lines.len(), lines, repeated, needed_files: None, needed_lines: None }
}

fn cost_of(steps: &[Turn], counts: impl Fn(&Turn) -> bool) -> Cost {
    // If any turn's count is unknown, a sum over some turns could pass for the whole of theirs.
    let sum = |of: fn(&Turn) -> Option<u64>| {
        sum_known(steps.iter().map(|step| of(step).map(|count| if counts(step) { count } else { 0 })))
    };
    let turns = steps.iter().filter(|step| counts(step)).count();
    Cost { turns, uncached_input: sum(|step| step.uncached_input), output: sum(|step| step.output) }
}
