//! Sums up a run's logs: turns and tokens by phase, the funnel, and what was read.

use super::bootstrap::Bootstrap;
use super::counts::Logged;
use super::rows::Task;
use crate::analysis::stage::Stage;
use crate::analysis::task::Granularity;
use crate::analysis::trace::{Cost, Inspected, Overlap, Phase, PhaseCost};
use crate::evaluation::model::{Average, FileAndFunction, InspectedSummary, PhaseFigures, PhaseSummary, TraceSummary};

/// `None` if no trial has a log. `for_shares` gives the intervals of the phases and the funnels.
pub fn summary(tasks: &[Task<'_>], bootstrap: &Bootstrap, for_shares: &Bootstrap) -> Option<TraceSummary> {
    tasks.iter().flat_map(|task| &task.trials).find(|trial| trial.log.is_some())?;
    let (logs, shares) = (Logs { tasks, bootstrap }, Logs { tasks, bootstrap: for_shares });
    let phase = |phase: Phase| {
        let whole = shares.phase(&|log| log.phases.get(&phase).map(PhaseCost::whole));
        (phase, PhaseSummary { whole, repair: shares.phase(&|log| log.phases.get(&phase)?.repair) })
    };
    let funnel = |granularity: Granularity| {
        let stage = |stage| (stage, shares.mean(&|log| log.funnel.at(granularity).get(&stage).copied()));
        (granularity.name().to_owned(), Stage::ALL.map(stage).into())
    };
    let inspected = |granularity: Granularity| {
        let level = |it: Inspected| if granularity == Granularity::File { it.file } else { it.function };
        let figure = |of: fn(Overlap) -> Option<f64>| logs.mean(&|log| of(level(log.inspected?)));
        InspectedSummary {
            precision: figure(|it| it.precision),
            recall: figure(|it| it.recall),
            f1: figure(|it| it.f1),
        }
    };
    Some(TraceSummary {
        turns: shares.mean(&|log| Some(log.turns as f64)),
        phases: Phase::ALL.map(phase).into(),
        funnel: [Granularity::File, Granularity::Function].map(funnel).into(),
        inspected: FileAndFunction::from_fn(inspected),
        lines_read: logs.mean(&|log| Some(log.reading?.lines as f64)),
        lines_needed: logs.mean(&|log| Some(log.reading?.needed_lines? as f64)),
        repeated: logs.mean(&|log| log.reading?.repeated),
    })
}

struct Logs<'l> {
    tasks: &'l [Task<'l>],
    bootstrap: &'l Bootstrap,
}

impl Logs<'_> {
    fn phase(&self, cost: &dyn Fn(&Logged) -> Option<Cost>) -> PhaseFigures {
        let tokens = |of: fn(Cost) -> Option<u64>| {
            let part = |log: &Logged| Some(of(cost(log)?)? as f64);
            let all = |log: &Logged| log.phases.values().map(|it| Some(of(it.whole())? as f64)).sum::<Option<f64>>();
            (self.mean(&part), self.share(&|log| Some([part(log)?, all(log)?])))
        };
        let (uncached_input, uncached_input_share) = tokens(|cost| cost.uncached_input);
        let (output, output_share) = tokens(|cost| cost.output);
        let turns = self.mean(&|log| Some(cost(log)?.turns as f64));
        PhaseFigures { turns, uncached_input, output, uncached_input_share, output_share }
    }

    fn mean(&self, of: &dyn Fn(&Logged) -> Option<f64>) -> Average {
        self.share(&|log| Some([of(log)?, 1.0]))
    }

    /// `of` gives a part and a whole.
    fn share(&self, of: &dyn Fn(&Logged) -> Option<[f64; 2]>) -> Average {
        let tasks = self.tasks.iter().filter_map(|task| task.mean(|trial| of(trial.log.as_ref()?)));
        self.bootstrap.ratio(&tasks.filter(|&[_, whole]| whole > 0.0).collect::<Vec<_>>())
    }
}
