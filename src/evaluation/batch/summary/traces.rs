//! Sums up a run's logs: turns and tokens by phase, the funnel, and how much was read.

use std::collections::BTreeMap;

use super::bootstrap::ratio;
use crate::analysis::stage::Stage;
use crate::analysis::trace::{Funnel, PatchSource, Phase, PhaseCost, Reached, Trace};
use crate::evaluation::model::{AttemptRow, Average, EvalSettings, PhaseFigures, PhaseSummary, TraceSummary, mean};

/// For each task that has a log, the traces of its trials.
#[derive(Default)]
pub struct Traces(Vec<Vec<Trace>>);

impl Traces {
    pub fn add(&mut self, row: &AttemptRow) {
        let counts = |trace: &Trace| Trace { steps: Vec::new(), seen: None, ..trace.clone() };
        let traces: Vec<_> = row.each_trial().iter().filter_map(|trial| trial.trace.as_ref()).map(counts).collect();
        self.0.extend((!traces.is_empty()).then_some(traces));
    }

    pub fn summary(&self, settings: &EvalSettings) -> Option<TraceSummary> {
        let average = |of: &dyn Fn(&Trace) -> Option<f64>| self.share(settings, &|trace| Some([of(trace)?, 1.0]));
        let phase = |phase: Phase| {
            let share = |of: fn(&PhaseCost) -> Option<u64>| {
                self.share(settings, &|trace| {
                    let whole: Option<f64> = trace.phases.values().map(|cost| of(cost).map(|it| it as f64)).sum();
                    Some([of(trace.phases.get(&phase)?)? as f64, whole?])
                })
            };
            let turns = average(&|trace| Some(trace.phases.get(&phase)?.turns as f64));
            let (uncached_input_share, output_share) = (share(|cost| cost.uncached_input), share(|cost| cost.output));
            (
                phase,
                PhaseSummary {
                    whole: PhaseFigures { turns, uncached_input_share, output_share, ..Default::default() },
                    repair: Default::default(),
                },
            )
        };
        let level = |of: fn(&Funnel) -> &Vec<Reached>| {
            let share = |trace: &Trace, stage: Stage| {
                if trace.patch == Some(PatchSource::Unknown) {
                    return None;
                }
                let funnel = trace.funnel.as_ref()?;
                mean(of(funnel).iter().map(|reached| f64::from(reached.stage == stage))).mean
            };
            BTreeMap::from(Stage::ALL.map(|stage| (stage, average(&|trace| share(trace, stage)))))
        };
        (!self.0.is_empty()).then(|| TraceSummary {
            turns: average(&|trace| Some(trace.turns as f64)),
            phases: Phase::ALL.map(phase).into(),
            funnel: [("file".to_owned(), level(|it| &it.file)), ("function".to_owned(), level(|it| &it.function))]
                .into(),
            inspected: Default::default(),
            lines_read: average(&|trace| Some(trace.reading?.lines as f64)),
            lines_needed: average(&|trace| Some(trace.reading?.needed_lines? as f64)),
            repeated: average(&|trace| trace.reading?.repeated),
        })
    }

    /// `of` gives a part and a whole. A task weighs the same however many trials it has.
    fn share(&self, settings: &EvalSettings, of: &dyn Fn(&Trace) -> Option<[f64; 2]>) -> Average {
        let of_task = |traces: &Vec<Trace>| {
            let column = |column: usize| mean(traces.iter().filter_map(of).map(|pair| pair[column])).mean;
            Some([column(0)?, column(1).filter(|&whole| whole > 0.0)?])
        };
        ratio(&self.0.iter().filter_map(of_task).collect::<Vec<_>>(), settings)
    }
}
