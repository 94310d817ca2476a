//! Signals: a value for each file or function, and the evidence behind it.

use super::result::{Evidence, EvidenceKind};

type Describe<'s> = Box<dyn Fn(usize) -> Option<String> + 's>;

pub struct Signal<'s> {
    /// Its key in `weights.toml`.
    pub name: &'static str,
    pub values: Vec<f32>,
    /// `None` for a signal that says nothing of this task, such as a file's size.
    evidence: Option<(EvidenceKind, Describe<'s>)>,
}

impl<'s> Signal<'s> {
    pub fn new(name: &'static str, values: Vec<f32>) -> Self {
        Self { name, values, evidence: None }
    }

    /// Divides the values by the greatest among the places that `counts` takes, plus `margin`, and cuts them off at 1.
    /// The margin keeps the best of some weak matches from counting as much as a strong one.
    pub fn scaled(mut self, counts: impl Fn(usize) -> bool, margin: f32) -> Self {
        let counted = self.values.iter().enumerate().filter(|&(at, _)| counts(at));
        let scale = counted.map(|(_, &value)| value).fold(f32::MIN_POSITIVE, f32::max) + margin;
        self.values.iter_mut().for_each(|value| *value = (*value / scale).min(1.0));
        self
    }

    /// Takes square roots, so that a few great values do not drown the rest.
    pub fn flattened(mut self) -> Self {
        self.values.iter_mut().for_each(|value| *value = value.sqrt());
        self
    }

    pub fn described(self, kind: EvidenceKind, describe: impl Fn(usize) -> Option<String> + 's) -> Self {
        Self { evidence: Some((kind, Box::new(describe))), ..self }
    }

    pub fn kind(&self) -> Option<EvidenceKind> {
        self.evidence.as_ref().map(|&(kind, _)| kind)
    }

    pub fn evidence(&self, place: usize) -> Option<Evidence> {
        let (kind, describe) = self.evidence.as_ref()?;
        Some(Evidence { kind: *kind, detail: describe(place)? })
    }
}

/// Sums for each place, and the cause of the greatest part of each sum.
pub struct Tally<C> {
    pub sums: Vec<f32>,
    greatest: Vec<Option<(f32, C)>>,
}

impl<C> Tally<C> {
    pub fn new(places: usize) -> Self {
        Self { sums: vec![0.0; places], greatest: (0..places).map(|_| None).collect() }
    }

    pub fn add(&mut self, place: usize, amount: f32, cause: C) {
        self.sums[place] += amount;
        if self.greatest[place].as_ref().is_none_or(|(greatest, _)| amount > *greatest) {
            self.greatest[place] = Some((amount, cause));
        }
    }

    /// Keeps only the greatest part of each sum.
    pub fn greatest_only(mut self) -> Self {
        self.sums = self.greatest.iter().map(|it| it.as_ref().map_or(0.0, |&(amount, _)| amount)).collect();
        self
    }

    /// Brings each sum below 1, so that many weak causes do not outweigh a strong one.
    pub fn saturated(mut self) -> Self {
        self.sums.iter_mut().for_each(|sum| *sum = 1.0 - (-*sum).exp());
        self
    }

    /// The greatest part of a place's sum, and its cause.
    pub fn greatest(&self, place: usize) -> Option<(f32, &C)> {
        self.greatest[place].as_ref().map(|(amount, cause)| (*amount, cause))
    }

    pub fn cause(&self, place: usize) -> Option<&C> {
        self.greatest(place).map(|(_, cause)| cause)
    }

    /// `describe` is given a place and its cause.
    pub fn signal<'s>(
        self,
        name: &'static str,
        kind: EvidenceKind,
        describe: impl Fn(usize, &C) -> String + 's,
    ) -> Signal<'s>
    where
        C: 's,
    {
        let Self { sums, greatest } = self;
        let describe = move |place: usize| greatest[place].as_ref().map(|(_, cause)| describe(place, cause));
        Signal::new(name, sums).described(kind, describe)
    }
}

/// The places with the greatest values, the best first. Among equals, the earlier place comes first.
pub fn best(values: &[f32], count: usize, is_eligible: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut places: Vec<_> = (0..values.len()).filter(|&at| is_eligible(at)).collect();
    let order = |a: &usize, b: &usize| values[*b].total_cmp(&values[*a]).then(a.cmp(b));
    if count < places.len() {
        places.select_nth_unstable_by(count, order);
        places.truncate(count);
    }
    places.sort_unstable_by(order);
    places
}

/// The softmax of the sums: each eligible place's share of the belief, which is 0 for the others.
pub fn shares(sums: &[f32], is_eligible: impl Fn(usize) -> bool) -> Vec<f32> {
    let greatest = (0..sums.len()).filter(|&at| is_eligible(at)).map(|at| sums[at]).fold(f32::MIN, f32::max);
    let odds = |at: usize| if is_eligible(at) { (sums[at] - greatest).exp() } else { 0.0 };
    let total: f32 = (0..sums.len()).map(odds).sum();
    (0..sums.len()).map(|at| odds(at) / total.max(1.0)).collect()
}

pub fn listed(lead: &str, words: &[&str]) -> Option<String> {
    (!words.is_empty()).then(|| format!("{lead} {}", words.join(", ")))
}
