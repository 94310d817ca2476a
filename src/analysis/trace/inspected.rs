//! The files and functions that an agent read, against those that the reference changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::result::{Inspected, Overlap};
use super::sight::Sight;
use super::workspace::Layout;
use crate::analysis::footprint::{Footprint, Named};
use crate::analysis::score::{Level, Score, ScoreOptions};
use crate::analysis::task::{Base, Reference};
use crate::base::{Id, Result, Role};
use crate::syntax::language::role_of;

/// A file's role, and its classes and functions.
type Outline = Option<(Role, Vec<Named>)>;

/// The files of a base that have been parsed. The attempts at one task read much the same files.
#[derive(Default)]
pub struct Outlines(Mutex<FxHashMap<String, Arc<Outline>>>);

impl Outlines {
    pub fn of(&self, base: &Base, path: &str) -> Result<Arc<Outline>> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(outline) = known().get(path) {
            return Ok(outline.clone());
        }
        let outline = Arc::new(base.named_in(path)?);
        known().insert(path.to_owned(), outline.clone());
        Ok(outline)
    }

    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).retain(|path, _| keeps(path));
    }
}

pub fn inspected(
    reference: &Reference,
    options: &ScoreOptions,
    (layout, sight): (&Layout, &Sight),
    outlines: &Outlines,
) -> Result<Inspected> {
    let wanted = Score::of(reference.footprint(), &Footprint::default(), options);
    let (mut files, mut functions) = (BTreeSet::new(), BTreeSet::new());
    for (&file, lines) in &sight.inspected {
        let path = layout.path(file);
        let is_no_test = options.reference_has_no_tests && reference.change().touches(path);
        let counts = |role| options.counts(path, if role == Role::Test && is_no_test { Role::Source } else { role });
        // A file's text can only show it to be generated, so most files that do not count need not be read.
        if ![role_of(path, b""), Role::Generated].into_iter().any(counts) && !options.counts(path, Role::Test) {
            continue;
        }
        let outline = outlines.of(reference.base(), path)?;
        let Some((role, units)) = &*outline else { continue };
        files.extend(counts(*role).then_some(path));
        for unit in shown_functions(units, lines) {
            let is_counted =
                if unit.in_test && *role != Role::Test { options.counts(path, Role::Test) } else { counts(*role) };
            if is_counted {
                let outermost = if options.settings.outermost { unit.outermost.as_ref() } else { None };
                functions.insert(Id::of_symbol(path, outermost.unwrap_or(&unit.id)).to_string());
            }
        }
    }
    let overlap = |wanted: Option<&Level>, read: BTreeSet<&str>| {
        let wanted = wanted.iter().flat_map(|level| &level.missed).map(String::as_str).collect();
        let Level { precision, recall, f1, .. } = Level::of_ids(&wanted, &read);
        Overlap { precision, recall, f1 }
    };
    Ok(Inspected {
        file: overlap(Some(&wanted.file), files),
        function: overlap(wanted.function.as_ref(), functions.iter().map(String::as_str).collect()),
    })
}

/// The functions that have one of these lines as their own, and not only in a function within them.
fn shown_functions<'u>(units: &'u [Named], lines: &BTreeMap<u32, usize>) -> Vec<&'u Named> {
    let mut functions: Vec<_> = units.iter().filter(|unit| !unit.is_class).collect();
    // An inner function starts later than the one around it, and takes its lines first.
    functions.sort_by_key(|unit| std::cmp::Reverse(unit.lines.start));
    let (mut left, mut shown): (BTreeSet<_>, _) = (lines.keys().copied().collect(), Vec::new());
    for together in functions.chunk_by(|one, other| one.lines.start == other.lines.start) {
        shown.extend(together.iter().filter(|unit| left.range(unit.lines.clone()).next().is_some()));
        together.iter().for_each(|unit| left.extract_if(unit.lines.clone(), |_| true).for_each(drop));
    }
    shown
}
