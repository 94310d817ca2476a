//! One run against another, task by task.

use rayon::prelude::*;

use super::bootstrap::Bootstrap;
use super::gaps::gaps;
use super::measured::{effort_of, tests_of};
use super::rows::Task;
use super::run::RunTally;
use super::significance::sign_test;
use crate::analysis::task::Granularity;
use crate::evaluation::model::{Average, Difference, Effort, Estimate, Figures, Intervals, Tests};

/// Each pair has the positions of a run and of its baseline.
pub fn differences(runs: &[RunTally<'_>], pairs: &[(usize, usize)], bootstrap: &Bootstrap) -> Vec<Difference> {
    let pairs: Vec<_> = pairs.iter().map(|&(run, against)| [&runs[run], &runs[against]]).collect();
    let [files, functions] = [Granularity::File, Granularity::Function].map(|granularity| {
        gaps(&pairs.iter().map(|pair| pair.map(|run| &run.samples[granularity])).collect::<Vec<_>>(), bootstrap)
    });
    let verdicts = gaps(&pairs.iter().map(|pair| pair.map(|run| &run.verdicts)).collect::<Vec<_>>(), bootstrap);
    let of_pair = |at: usize| difference(pairs[at], [files[at], functions[at]].map(estimate), verdicts[at][0]);
    (0..pairs.len()).into_par_iter().map(of_pair).collect()
}

fn estimate([precision, recall, f1]: [Average; 3]) -> Estimate {
    let figures = Figures { precision: precision.mean, recall: recall.mean, f1: f1.mean, n: f1.n };
    let intervals = || Some(Intervals { precision: precision.interval?, recall: recall.interval?, f1: f1.interval? });
    Estimate { figures, intervals: intervals() }
}

fn difference([run, against]: [&RunTally<'_>; 2], [file, function]: [Estimate; 2], resolved: Average) -> Difference {
    let (run_name, against_name) = (run.name().to_owned(), against.name().to_owned());
    let mut pair = Difference { run: run_name, against: against_name, file, function, resolved, ..Default::default() };

    for granularity in [Granularity::File, Granularity::Function] {
        let tasks: Vec<_> = run.samples[granularity].paired_with(&against.samples[granularity]).collect();
        for (column, figure) in ["precision", "recall", "f1"].into_iter().enumerate() {
            let values = tasks.iter().map(|(own, theirs)| [own[column], 1.0, theirs[column], 1.0]);
            note(&mut pair, &format!("{}_{figure}", granularity.name()), &values.collect::<Vec<_>>(), MORE_IS_BETTER);
        }
    }
    let verdicts = run.verdicts.paired_with(&against.verdicts).map(|(&[own], &[theirs])| [own, 1.0, theirs, 1.0]);
    note(&mut pair, "resolved", &verdicts.collect::<Vec<_>>(), MORE_IS_BETTER);
    pair
}

/// Also compares the tests and the effort. Those need draws of their own, so only the chosen pairs get them.
pub fn with_measured(mut pair: Difference, run: &RunTally<'_>, against: &RunTally<'_>) -> Difference {
    let theirs = |task: &Task<'_>| against.tasks.binary_search_by_key(&&task.rows.id, |it| &it.rows.id).ok();
    let tasks: Vec<_> = run.tasks.iter().filter_map(|task| Some([task, &against.tasks[theirs(task)?]])).collect();
    let mut compare = |name: &str, of: &dyn Fn(&Task<'_>) -> Option<[f64; 2]>, direction: f64| {
        let both = |&[own, theirs]: &[&Task<'_>; 2]| {
            let ([part, whole], [their_part, their_whole]) = (of(own)?, of(theirs)?);
            Some([part, whole, their_part, their_whole])
        };
        let rows: Vec<_> = tasks.iter().filter_map(both).collect();
        note(&mut pair, name, &rows, direction);
        run.bootstrap.figure(&rows, gain)
    };
    let pass_rates = Tests::from_fn(|at| compare(Tests::NAMES[at], &|task| tests_of(task, at), MORE_IS_BETTER));
    let effort = Effort::from_fn(|at| compare(Effort::NAMES[at], &|task| effort_of(task, at), -MORE_IS_BETTER));
    Difference { pass_rates: Some(pass_rates), effort: Some(effort), ..pair }
}

const MORE_IS_BETTER: f64 = 1.0;

/// The run's part and whole in one task, and then the baseline's.
type Paired = [f64; 4];

fn gain([part, whole, their_part, their_whole]: Paired) -> f64 {
    part / whole - their_part / their_whole
}

/// Enters the baseline's own figure, and the sign test.
fn note(pair: &mut Difference, figure: &str, tasks: &[Paired], direction: f64) {
    let Some(test) = sign_test(tasks.iter().map(|&task| gain(task) * direction)) else { return };
    let [their_parts, their_wholes] = [2, 3].map(|column| tasks.iter().fold(0.0, |sum, task| sum + task[column]));
    pair.tests.insert(figure.to_owned(), test);
    pair.against_means.insert(figure.to_owned(), their_parts / their_wholes);
}
