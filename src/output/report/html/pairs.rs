//! Runs against each other, as `overview/comparison.js` reads them, and the sentences about each figure's leader.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::super::style::{counted, figure, p_value, signed, with_interval};
use super::super::tables::LEVELS;
use super::board::{Paired, sort_key};
use super::grid::{Members, Trial};
use crate::evaluation::model::{Average, Difference, RunSummary, SignTest, mean};
use crate::tree::change::Status;

/// Below this, a difference is an error of rounding.
const NEGLIGIBLE: f64 = 1e-10;

/// One run's figure less another's, over the tasks that count for both.
struct Gap {
    difference: Average,
    test: Option<SignTest>,
}

impl Gap {
    fn excludes_zero(&self) -> bool {
        self.difference.interval.is_some_and(|[low, high]| low > NEGLIGIBLE || high < -NEGLIGIBLE)
    }

    fn mirrored(self) -> Self {
        let Average { mean, n, interval } = self.difference;
        let difference = Average { mean: mean.map(|it| -it), n, interval: interval.map(|[low, high]| [-high, -low]) };
        Self { difference, test: self.test.map(|it| SignTest { wins: it.losses, losses: it.wins, p: it.p }) }
    }

    /// The mean, its bounds, whether those exclude 0, the number of tasks, and the sign test.
    fn spelled(&self) -> Value {
        let Average { mean, n, interval } = self.difference;
        let bounds = interval.map(|bounds| bounds.map(|bound| signed(Some(bound))));
        json!([signed(mean), bounds, self.excludes_zero(), n, self.test.map(|it| (it.wins, it.losses, p_clause(it.p)))])
    }

    /// The interval weighs how much better a run does, and the sign test only how often. So they can disagree.
    fn reading(&self) -> &'static str {
        let is_ahead = self.difference.mean > Some(0.0);
        if self.difference.interval.is_none() {
            ""
        } else if !self.excludes_zero() {
            " The interval includes 0, so the difference may be noise."
        } else if self.test.is_some_and(|it| it.p < 0.05 && (it.wins > it.losses) == is_ahead) {
            " The interval excludes 0, and the sign test agrees."
        } else {
            " The interval excludes 0, but the sign test does not confirm it."
        }
    }
}

fn p_clause(p: f64) -> String {
    let spelled = p_value(p);
    spelled.strip_prefix('<').map_or_else(|| format!("p = {spelled}"), |bound| format!("p < {bound}"))
}

/// Runs are named by their positions in the summary.
pub struct Pairs<'s> {
    runs: &'s [RunSummary],
    /// The runs that are shown, best first.
    order: &'s [usize],
    baselines: BTreeSet<usize>,
    /// Each pair once, with the earlier run first.
    differences: BTreeMap<(usize, usize), Difference>,
}

impl<'s> Pairs<'s> {
    /// Every run against every other, or else only against the leader in each figure.
    pub fn new(
        runs: &'s [RunSummary],
        order: &'s [usize],
        has_all: bool,
        differences: impl FnOnce(&[(usize, usize)]) -> Vec<Difference>,
    ) -> Self {
        let mut pairs = Self { runs, order, baselines: BTreeSet::new(), differences: BTreeMap::new() };
        let leaders = Paired::all().filter_map(|paired| pairs.standing(|run| paired.of(run).mean).first().copied());
        pairs.baselines = if has_all { order.iter().copied().collect() } else { leaders.collect() };
        let against = |&baseline: &usize| order.iter().map(move |&run| (run.min(baseline), run.max(baseline)));
        let wanted: BTreeSet<_> =
            pairs.baselines.iter().flat_map(against).filter(|(one, other)| one != other).collect();
        let wanted = Vec::from_iter(wanted);
        pairs.differences = wanted.iter().copied().zip(differences(&wanted)).collect();
        pairs
    }

    /// The runs that have a figure, highest first.
    fn standing(&self, of: impl Fn(&RunSummary) -> Option<f64>) -> Vec<usize> {
        let mut runs: Vec<_> = self.order.iter().copied().filter(|&run| of(&self.runs[run]).is_some()).collect();
        runs.sort_by_key(|&run| Reverse(sort_key(of(&self.runs[run]))));
        runs
    }

    /// `None` if no task has the figure in both runs.
    fn gap(&self, run: usize, against: usize, paired: Paired) -> Option<Gap> {
        let pair = self.differences.get(&(run.min(against), run.max(against)))?;
        let difference = paired.among(pair.resolved, [pair.file, pair.function]);
        let gap = Gap { difference, test: pair.tests.get(&paired.key()).copied() };
        difference.mean.map(|_| if run < against { gap } else { gap.mirrored() })
    }

    /// By baseline, by run and by figure.
    pub fn gaps(&self) -> Value {
        let of_pair = |run: usize, against: usize| -> Map<_, _> {
            Paired::all().filter_map(|it| Some((it.key(), self.gap(run, against, it)?.spelled()))).collect()
        };
        let against =
            |baseline| self.order.iter().map(|&run| (run, of_pair(run, baseline))).collect::<BTreeMap<_, _>>();
        json!(self.baselines.iter().map(|&baseline| (baseline, against(baseline))).collect::<BTreeMap<_, _>>())
    }

    /// By the key of a column. Only a figure that is compared in pairs has a leader and a phrase.
    pub fn leads(&self, tasks: &[(usize, Members<'_>)]) -> Map<String, Value> {
        let mut leads = Map::new();
        for paired in Paired::all() {
            let standing = self.standing(|run| paired.of(run).mean);
            let sentence = standing.first_chunk().map(|&two| self.lead_sentence(two, paired, tasks));
            let lead = json!({"leader": standing.first(), "phrase": paired.phrase(), "sentence": sentence});
            leads.insert(paired.key(), lead);
        }
        for level in LEVELS {
            let standing = self.standing(|run| run.levels[level].when_edited.precision);
            let sentence = standing.first_chunk::<2>().map(|two| {
                let [first, second] = two.map(|run| {
                    let (name, edited) = (&self.runs[run].run, self.runs[run].levels[level].when_edited);
                    format!("{name} has {} over {}", figure(edited.precision), counted(edited.n, "task", "tasks"))
                });
                format!(
                    "In {} precision if edited, {first}, and {second}. Each run edited in tasks of its own, so these \
                     means are not compared task by task.",
                    level.name()
                )
            });
            leads.insert(format!("{}_edited", level.name()), json!({"sentence": sentence}));
        }
        leads
    }

    /// Whether the first run's lead over the second is more than noise. Their separate intervals cannot tell.
    fn lead_sentence(&self, two: [usize; 2], paired: Paired, tasks: &[(usize, Members<'_>)]) -> String {
        let ([first, second], phrase) = (two.map(|run| &self.runs[run].run), paired.phrase());
        let Some(gap) = self.gap(two[0], two[1], paired) else {
            return format!("In {phrase}, no task counts for both {first} and {second}, so they cannot be compared.");
        };
        let Average { mean, n, interval } = gap.difference;
        let (difference, over) =
            (with_interval(mean, interval, signed), counted(n, "task that counts", "tasks that count"));
        let mut text = format!("In {phrase}, {first} less {second} is {difference} over the {over} for both.");
        if mean < Some(-NEGLIGIBLE) {
            text += &format!(" So {first} is behind there, and comes first only because the runs' tasks differ.");
        }
        if let Some(SignTest { wins, losses, p }) = gap.test {
            text += &format!(" It does better on {wins} and worse on {losses} ({}).", p_clause(p));
        }
        for (status, lack) in [(Status::Unreadable, "holds no diff"), (Status::Missing, "is missing")] {
            let wins =
                tasks.iter().filter(|(_, task)| wins_by_default(two.map(|run| &task[run][..]), paired, status)).count();
            if wins > 0 {
                text += &format!(" In {wins} of its wins, the prediction of {second} {lack}.");
            }
        }
        text + gap.reading()
    }
}

/// Whether the first run does better on a task in which all that the second has is of `status`.
fn wins_by_default(two: [&[(usize, &Trial)]; 2], paired: Paired, status: Status) -> bool {
    let value = |(_, trial): &(usize, &Trial)| match paired {
        Paired::Resolved => trial.resolved.map(f64::from),
        Paired::Rate(level, rate) => trial.rates[level][rate],
    };
    let [own, theirs] = two.map(|trials| mean(trials.iter().filter_map(value)).mean);
    theirs.is_some() && own > theirs && two[1].iter().all(|(_, trial)| trial.status == status)
}
