//! The counts of the attempts that no verifier tested.

use super::{Answer, Dataset, Run, Trial, harbor_tests};
use crate::evaluation::model::{Passed, TestCounts};

/// Picks one kind of count.
type Kind = fn(TestCounts) -> Option<Passed>;

/// An unresolved attempt that was never tested has passed no F2P test. To leave it out would reward giving up.
pub fn count_untested(run: &mut Run, dataset: &Dataset) {
    let (counts_f2p, counts_sections) = (is_mostly_counted(run, |it| it.f2p), is_mostly_counted(run, |it| it.sections));
    let none_of = |total: Option<u64>| total.map(|total| Passed { passed: 0, total });
    for (&index, trials) in &mut run.trials {
        let (f2p, sections) = (agreed_total(trials, |it| it.f2p), agreed_total(trials, |it| it.sections));
        for trial in trials.iter_mut().filter(|trial| trial.is_untested()) {
            let counts = &mut trial.tested.counts;
            if counts_f2p && counts.f2p.is_none() {
                counts.f2p =
                    none_of(f2p.or_else(|| harbor_tests::totals_of(&dataset.tasks[index], trial.suite.as_deref()).f2p));
            }
            if counts_sections && counts.sections.is_none() {
                counts.sections = none_of(sections);
            }
        }
    }
    run.doubts.uncounted = uncounted(run, dataset);
}

/// If most tested attempts lack counts, the untested ones would weigh too much among those that have them.
fn is_mostly_counted(run: &Run, kind: Kind) -> bool {
    let has_counts = |trial: &&Trial| kind(trial.tested.counts).is_some();
    let tested =
        run.trials.values().flatten().filter(|it| has_counts(it) || it.resolved.is_some() && !it.is_untested());
    let counted = tested.clone().filter(has_counts).count();
    counted > 0 && 2 * counted >= tested.count()
}

/// The tasks of the trials that have a verdict, and lack counts that others have.
fn uncounted(run: &Run, dataset: &Dataset) -> Vec<String> {
    let mut kinds: Vec<Kind> = vec![|it| it.f2p, |it| it.sections];
    kinds.retain(|kind| run.trials.values().flatten().any(|trial| kind(trial.tested.counts).is_some()));
    let lacks_some =
        |trial: &&Trial| trial.resolved.is_some() && kinds.iter().any(|kind| kind(trial.tested.counts).is_none());
    let chosen = run.trials.iter().filter(|(task, _)| dataset.tasks[**task].is_chosen);
    chosen
        .flat_map(|(&task, trials)| trials.iter().filter(lacks_some).map(move |_| dataset.tasks[task].id.clone()))
        .collect()
}

/// The total that the other trials of the task have, unless they differ.
fn agreed_total(trials: &[Trial], kind: Kind) -> Option<u64> {
    let mut totals = trials.iter().filter_map(|trial| kind(trial.tested.counts)).map(|counts| counts.total);
    let first = totals.next()?;
    totals.all(|total| total == first).then_some(first)
}

impl Trial {
    fn is_untested(&self) -> bool {
        let is_empty = self.answer.as_ref().is_none_or(|it| matches!(it, Answer::Patch(patch) if patch.is_empty()));
        self.resolved == Some(false) && (self.tested.was_not_run || is_empty)
    }
}
