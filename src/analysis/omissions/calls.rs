//! Calls that no longer fit a changed signature, or have lost their overload.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::conversions::TypeChange;
use super::file::File;
use super::finding::{Omission, OmissionKind};
use super::header::Call;
use super::new_calls;
use super::side::{Declared, Location, Side};
use super::sides::Sides;
use crate::base::{DefinitionKind, Name, Traits};
use crate::index::graph::{Direction, EdgeKind, Vertex};

pub fn find(sides: &Sides<'_>) -> Vec<Omission> {
    let altered = sides.altered().map(|(old, new)| (old, Some(new)));
    let removed = sides.removed().map(|old| (old, None));
    let functions = altered.chain(removed).filter_map(|(old, new)| ChangedFunction::of(sides, old, new));
    let mut findings: Vec<_> = functions.flat_map(|function| function.findings()).collect();
    let known: BTreeSet<_> = findings.iter().map(|it| (it.path.clone(), it.line)).collect();
    findings.extend(new_calls::find(sides).into_iter().filter(|it| !known.contains(&(it.path.clone(), it.line))));
    findings
}

/// A function whose signature changes, or which is removed while an overload stays.
struct ChangedFunction<'f, 's> {
    sides: &'f Sides<'s>,
    old: Vertex,
    new: Option<Vertex>,
    was: Declared<'s>,
    /// The new version, or else the first overload that stays.
    now: Declared<'s>,
    /// The functions of its name in its parent, after the change.
    overloads: Vec<Vertex>,
    /// How a call can name it. See [`Call::callee`].
    names: Vec<Option<Name>>,
}

impl<'f, 's> ChangedFunction<'f, 's> {
    fn of(sides: &'f Sides<'s>, old: Vertex, new: Option<Vertex>) -> Option<Self> {
        let (before, after) = (&sides.before, &sides.after);
        let was = before.declared(old)?;
        if !is_callable(&was) || !was.rules().argument_counts {
            return None;
        }
        let (name, parent) = (before.name(old), sides.counterpart(before.parent(old)?)?);
        let namesakes = after.members_named(parent, name);
        let overloads: Vec<_> = new.into_iter().chain(namesakes).collect();
        let now = after.declared(*overloads.first()?)?;
        if was.hooks().may_hide_signature(was.header(), now.header()) {
            return None;
        }
        let mut names = vec![Some(Name::of(name))];
        if was.definition.traits.has(Traits::CONSTRUCTOR) {
            names.extend([None, Some(Name::of(after.name(parent)))]);
        }
        Some(Self { sides, old, new, was, now, overloads, names })
    }

    fn findings(&self) -> Vec<Omission> {
        let (sides, mut findings) = (self.sides, Vec::new());
        for (location, at_base) in self.call_sites() {
            if let Some(fault) = self.fault_at(location, at_base) {
                let evidence = format!("{fault}, but `{}` is now `{}`", self.was.signature(), self.now.signature());
                findings.push(sides.finding(location, OmissionKind::Call, sides.before.graph.id(self.old), evidence));
            }
        }
        findings
    }

    /// The lines that call it after the change. A line that the change leaves alone maps to its place at the base.
    fn call_sites(&self) -> BTreeMap<Location, Option<Location>> {
        let (sides, mut sites) = (self.sides, BTreeMap::new());
        if let Some(new) = self.new {
            sites.extend(sides.after.references_of_kind(new, EdgeKind::Calls).map(|link| (Location::of(link), None)));
        }
        for link in sides.before.references_of_kind(self.old, EdgeKind::Calls) {
            if let Some(location) = sides.unedited_reference(link) {
                sites.insert(location, Some(Location::of(link)));
            }
        }
        sites
    }

    /// What is wrong with the first call on the line, if no call of this name there fits any function that it may mean.
    fn fault_at(&self, location: Location, at_base: Option<Location>) -> Option<String> {
        let after = &self.sides.after;
        let receiver_counts = match at_base {
            Some(at_base) => self.receiver_count_at(at_base).map(|count| count..=count)?,
            None => self.receiver_counts(),
        };
        let (file, candidates) = (after.file(location.file)?, self.candidates_at(location));
        if file.expects_error(location.line) {
            return None;
        }
        let mut first_fault = None;
        for call in self.calls_on(&file, location.line) {
            for function in &candidates {
                for receivers in receiver_counts.clone() {
                    let fault = wrong_arguments(call, function, receivers).or_else(|| {
                        TypeChange { sides: self.sides, was: &self.was, now: function, at_base }
                            .wrong_type(call, receivers)
                    });
                    // One way to fit is enough to clear the line.
                    first_fault.get_or_insert(fault?);
                }
            }
        }
        first_fault
    }

    fn calls_on<'c>(&'c self, file: &'c File, line: u32) -> impl Iterator<Item = &'c Call> {
        file.calls_on(line).filter(|call| self.names.contains(&call.callee))
    }

    /// The functions that a call on that line may mean after the change.
    fn candidates_at(&self, location: Location) -> Vec<Declared<'s>> {
        let after = &self.sides.after;
        let called = after.links_at(location).iter().filter(|link| link.kind == EdgeKind::Calls).map(|link| link.to);
        let namesakes = called.filter(|&function| self.names.contains(&Some(Name::of(after.name(function)))));
        let functions = self.overloads.iter().copied().chain(namesakes);
        functions.flat_map(|function| with_defaults(after, function)).filter(is_callable).collect()
    }

    /// How many of a call's arguments may be the receiver.
    fn receiver_counts(&self) -> RangeInclusive<usize> {
        if self.was.hooks().may_take_receiver(self.was.header()) { 0..=1 } else { 0..=0 }
    }

    /// The number of receivers with which a call fitted at the base. If none fitted, the line's arguments may have been
    /// misread, and it is not judged.
    fn receiver_count_at(&self, location: Location) -> Option<usize> {
        let file = self.sides.before.file(location.file)?;
        self.receiver_counts().find(|&receivers| {
            self.calls_on(&file, location.line).any(|call| wrong_arguments(call, &self.was, receivers).is_none())
        })
    }
}

pub fn is_callable(declared: &Declared<'_>) -> bool {
    matches!(declared.definition.kind, DefinitionKind::Function | DefinitionKind::Declaration)
}

/// The function, and those of its prototypes that give default values.
pub fn with_defaults<'s>(side: &Side<'s>, function: Vertex) -> impl Iterator<Item = Declared<'s>> {
    let prototypes = side.linked(function, EdgeKind::Declares, Direction::Backward).filter_map(|it| side.declared(it));
    side.declared(function).into_iter().chain(prototypes.filter(|prototype| prototype.signature().contains('=')))
}

/// What is wrong with the names or the number of the call's arguments, of which the first `receivers` do not count.
pub fn wrong_arguments(call: &Call, function: &Declared<'_>, receivers: usize) -> Option<String> {
    let (header, count) = (function.header(), call.arguments.len());
    if header.has_unsure_parameters || function.hooks().may_miscount_parameters(function) {
        return None;
    }
    if let Some(known) = &header.keywords
        && let Some(unknown) = call.keywords.iter().find(|keyword| !known.contains(keyword))
    {
        return Some(format!("passes `{unknown}`"));
    }
    let least = function.hooks().least_arguments(header);
    let takes = |count: usize| count >= least && (count < header.arity.end || function.rules().extra_arguments);
    let fits = call.is_spread || count.checked_sub(receivers).is_some_and(takes);
    (!fits).then(|| passes_count(call))
}

pub fn passes_count(call: &Call) -> String {
    let count = call.arguments.len();
    format!("passes {count} argument{}", if count == 1 { "" } else { "s" })
}
