//! Scores a localizer's ranking: its names are looked up at the base, and compared with the reference's ids.

mod metrics;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::analysis::footprint::{Footprint, Named};
use crate::analysis::score::{Level, Score, ScoreOptions};
use crate::analysis::task::{AddedLevels, Granularity, Reference, Scorecard};
use crate::base::private_paths::shortened;
use crate::base::{Id, Result, folder_of};
use crate::evaluation::dataset::{Guess, Ranking, Run, Wanted};
use crate::evaluation::model::ScoredTrial;
use crate::tree::change::Status;

pub struct Ranker<'r> {
    reference: &'r Reference,
    options: &'r ScoreOptions,
    /// The score of no change, whose misses are the targets.
    blank: Score,
    /// `None` where the base lacks the file.
    read: BTreeMap<String, Option<Rc<[Named]>>>,
    /// Of files, classes and functions, each id once.
    lists: [Vec<String>; 3],
    seen: [BTreeSet<String>; 3],
    /// The files that the options leave out. They take up ranks, as in other scorers, and stay out of the sets.
    left_out: BTreeSet<String>,
    unmatched: BTreeSet<String>,
}

/// The levels that a ranking can name, and their positions in the arrays of a [`Ranker`].
const RANKED_LEVELS: [Granularity; 3] = [Granularity::File, Granularity::Class, Granularity::Function];
const FILES: usize = 0;
const CLASSES: usize = 1;
const FUNCTIONS: usize = 2;

impl<'r> Ranker<'r> {
    pub fn new(reference: &'r Reference, options: &'r ScoreOptions) -> Self {
        let blank = Score::of(reference.footprint(), &Footprint::default(), options);
        let (read, lists, seen, left_out, unmatched) = Default::default();
        Self { reference, options, blank, read, lists, seen, left_out, unmatched }
    }

    /// A level that `run` never ranks has no figures. Nor have lines and new code, which no ranking names.
    pub fn score(mut self, ranking: &Ranking, run: &Run, cutoffs: &[usize]) -> Result<(ScoredTrial, Score)> {
        for path in &ranking.files {
            let path = self.in_base(path)?;
            self.rank_file(&path)?;
        }
        for guess in &ranking.guesses {
            let path = self.in_base(&guess.path)?;
            self.rank_guess(&Guess { path, ..guess.clone() })?;
        }
        let (mut ranked, mut order) = (BTreeMap::new(), BTreeMap::new());
        let is_ranked = [true, run.ranks_classes, run.ranks_functions];
        for (level, name) in RANKED_LEVELS.map(Granularity::name).into_iter().enumerate() {
            let (targets, list) = (self.targets(level), &self.lists[level]);
            let ranks: Vec<_> = (1..).zip(list).filter(|(_, id)| targets.contains(id)).map(|(rank, _)| rank).collect();
            if is_ranked[level] && !list.is_empty() {
                order.insert(name.to_owned(), list.clone());
            }
            if is_ranked[level] && !targets.is_empty() {
                ranked.insert(name.to_owned(), metrics::metrics(&ranks, targets.len(), cutoffs));
            }
        }
        let folder = self.compare(FILES, folder_of);
        let file = self.compare(FILES, |id| id);
        let class = run.ranks_classes.then(|| self.compare(CLASSES, |id| id));
        let function = run.ranks_functions.then(|| self.compare(FUNCTIONS, |id| id));
        let score = Score { folder, file, class, function, line: None, ..self.blank };
        let status = if ranking.files.is_empty() && ranking.guesses.is_empty() { Status::Empty } else { Status::Ok };
        let card = Scorecard::new(status.into(), self.reference.footprint().warnings.clone(), &score);
        let card = Scorecard { added: AddedLevels::unknown(), is_files_only: false, ..card };
        Ok((
            ScoredTrial { ranked, ranking: order, unmatched: self.unmatched.into_iter().collect(), ..card.into() },
            score,
        ))
    }

    fn targets(&self, level: usize) -> &[String] {
        let levels = [Some(&self.blank.file), self.blank.class.as_ref(), self.blank.function.as_ref()];
        levels[level].map_or(&[], |level| &level.missed)
    }

    fn rank(&mut self, level: usize, id: String) {
        if self.seen[level].insert(id.clone()) {
            self.lists[level].push(id);
        }
    }

    fn file(&mut self, path: &str) -> Result<Option<Rc<[Named]>>> {
        if !self.read.contains_key(path) {
            let file = self.reference.base().named_in(path)?;
            let is_target = self.targets(FILES).iter().any(|target| target == path);
            if !is_target && file.as_ref().is_some_and(|(role, _)| !self.options.counts(path, *role)) {
                self.left_out.insert(path.to_owned());
            }
            self.read.insert(path.to_owned(), file.map(|(_, units)| units.into()));
        }
        Ok(self.read[path].clone())
    }

    /// An absolute path, such as `/testbed/a.py`, means the longest end of it that the base has.
    fn in_base(&mut self, path: &str) -> Result<String> {
        if path.starts_with('/') {
            for end in path.match_indices('/').map(|(at, _)| &path[at + 1..]) {
                if self.file(end)?.is_some() {
                    return Ok(end.to_owned());
                }
            }
        }
        Ok(shortened(path))
    }

    fn compare(&self, level: usize, key: fn(&str) -> &str) -> Level {
        let counts = |id: &&String| !self.left_out.contains(Id::parse(id, |path| self.left_out.contains(path)).path);
        let ranked = self.lists[level].iter().filter(counts).map(|id| key(id)).collect();
        Level::of_ids(&self.targets(level).iter().map(|id| key(id)).collect(), &ranked)
    }

    fn rank_file(&mut self, path: &str) -> Result<()> {
        if self.file(path)?.is_none() {
            self.unmatched.insert(path.to_owned());
        }
        self.rank(FILES, path.to_owned());
        Ok(())
    }

    fn rank_guess(&mut self, guess: &Guess) -> Result<()> {
        let Guess { path, name, wanted } = guess;
        if *wanted == Wanted::Anything {
            self.rank_file(path)?;
        }
        let file = self.file(path)?;
        if name.is_empty() {
            return Ok(());
        }
        let id = |local: &str| Id::of_symbol(path, local).to_string();
        let Some(unit) = file.as_ref().and_then(|file| self.look_up(file, guess)) else {
            self.unmatched.insert(id(name));
            self.rank(if matches!(wanted, Wanted::Module | Wanted::Class) { CLASSES } else { FUNCTIONS }, id(name));
            return Ok(());
        };
        let function = match &unit.outermost {
            Some(outermost) if self.options.settings.outermost => outermost,
            _ => &unit.id,
        };
        match (wanted, unit.is_class) {
            (Wanted::Function | Wanted::FunctionId, _) => self.rank(FUNCTIONS, id(function)),
            (_, true) => self.rank(CLASSES, id(&unit.id)),
            (Wanted::Module, false) => unit.class.iter().for_each(|class| self.rank(CLASSES, id(class))),
            (_, false) => {
                unit.class.iter().for_each(|class| self.rank(CLASSES, id(class)));
                self.rank(FUNCTIONS, id(function));
            }
        }
        Ok(())
    }

    /// A name that twins share, such as overloads, means the one that is a target.
    fn look_up<'u>(&self, units: &'u [Named], guess: &Guess) -> Option<&'u Named> {
        if guess.wanted == Wanted::FunctionId {
            return units.iter().find(|unit| unit.id == guess.name);
        }
        let is_missed = |unit: &Named| {
            let id = Id::of_symbol(&guess.path, &unit.id).to_string();
            self.targets(if unit.is_class { CLASSES } else { FUNCTIONS }).contains(&id)
        };
        let by_chain =
            |chain: &str| units.iter().filter(|unit| unit.chain == chain).min_by_key(|unit| !is_missed(unit));
        let exact = by_chain(&guess.name).or_else(|| units.iter().find(|unit| unit.id == guess.name));
        let Wanted::Method(class) = &guess.wanted else { return exact };
        let anywhere = || {
            let tail = format!(".{}", guess.name);
            let chains: BTreeSet<_> =
                units.iter().map(|unit| &unit.chain).filter(|chain| chain.ends_with(&tail)).collect();
            if chains.len() == 1 { by_chain(chains.first()?) } else { None }
        };
        exact.or_else(|| by_chain(&format!("{class}.{}", guess.name))).or_else(anywhere)
    }
}
