//! Calls whose arguments fit nothing that they may mean: those that a change writes, and those of the classes whose
//! primary or implied constructors it alters.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::callees::{Callee, Callees};
use super::calls::{passes_count, with_defaults, wrong_arguments};
use super::file::File;
use super::finding::{Omission, OmissionKind};
use super::header::{Call, Receiver};
use super::side::{Declared, Location, Side};
use super::sides::Sides;
use crate::base::{DefinitionKind, Name, Traits};
use crate::index::graph::{Direction, EdgeKind, Link, Vertex};

pub fn find(sides: &Sides<'_>) -> Vec<Omission> {
    let mut findings = of_changed_classes(sides);
    for (old, file) in sides.edited_files() {
        let (Some(new), Some(edits)) = (sides.after.file(file), sides.edits_of(sides.after.path(file))) else {
            continue;
        };
        if !new.grammar.omissions.argument_counts || new.hooks.is_unchecked(&new.text) || sides.is_sample(file) {
            continue;
        }
        // A call's first line may stay while its arguments change, and a call that only moves is not new.
        let old = old.and_then(|old| sides.before.file(old));
        let old_calls = old.iter().flat_map(|old| old.calls());
        let had: FxHashSet<_> = old_calls.map(|call| (edits.new_number(call.line), shape(call))).collect();
        for call in new.calls().iter().filter(|call| call.is_plain && !new.expects_error(call.line)) {
            let kept_line = if edits.is_new_line(call.line) { None } else { Some(call.line) };
            if !had.contains(&(kept_line, shape(call))) {
                findings.extend(judge(sides, file, &new, call));
            }
        }
    }
    findings
}

/// The unedited calls that construct a class whose header or members change.
fn of_changed_classes(sides: &Sides<'_>) -> Vec<Omission> {
    let (before, after) = (&sides.before, &sides.after);
    let altered = sides.altered().flat_map(|(old, _)| [Some(old), before.parent(old)]).flatten();
    let shrunk = sides.removed().filter_map(|member| before.parent(member));
    let grown = sides.added.iter().filter_map(|&member| sides.origin(after.parent(member)?));
    let classes: BTreeSet<_> =
        altered.chain(shrunk).chain(grown).filter(|&it| before.is_kind(it, DefinitionKind::Class)).collect();
    let broken_call = |link: &Link| {
        let (location, name) = (sides.unedited_reference(link)?, Some(Name::of(before.name(link.to))));
        let (old, new) = (before.file(Vertex(link.file))?, after.file(location.file)?);
        let was = old.calls_on(link.line).find(|call| call.callee == name)?;
        let call = new.calls_on(location.line).find(|call| call.callee == name && call.is_plain)?;
        let is_checked = new.grammar.omissions.argument_counts && !new.expects_error(call.line);
        if !is_checked || shape(was) != shape(call) || fault(before, Vertex(link.file), &old, was).is_some() {
            return None;
        }
        // The call is what the change forgot, and not the class.
        Some(Omission { wanted_in: None, ..judge(sides, location.file, &new, call)? })
    };
    classes
        .into_iter()
        .flat_map(|class| before.references_of_kind(class, EdgeKind::Calls))
        .filter_map(broken_call)
        .collect()
}

fn shape(call: &Call) -> (Option<Name>, usize, &[String]) {
    (call.callee, call.arguments.len(), &call.keywords)
}

fn judge(sides: &Sides<'_>, file: Vertex, read: &File, call: &Call) -> Option<Omission> {
    let after = &sides.after;
    let (fault, meant) = fault(after, file, read, call)?;
    let evidence = format!("{fault}, which `{}` does not take", after.declared(meant)?.signature());
    Some(sides.finding_for(Location { file, line: call.line }, OmissionKind::Call, meant, evidence))
}

/// What is wrong with a call, and what it most likely means.
fn fault(side: &Side<'_>, file: Vertex, read: &File, call: &Call) -> Option<(String, Vertex)> {
    let callees = Callees { side, file, read };
    // Nearly every call fits what the graph chose for it, and then its other meanings need not be gathered.
    for chosen in callees.called(call.line, call.callee) {
        if side.is_kind(chosen, DefinitionKind::Function) {
            misfit(side, call, &[chosen])?;
        }
    }
    match callees.of(call)? {
        Callee::Functions(functions) => misfit(side, call, &functions),
        Callee::Implied(class) => Some((misfit_of_implied(side, call, class)?, class)),
    }
}

/// If the call fits none of the functions, the first of them and what is wrong.
fn misfit(side: &Side<'_>, call: &Call, functions: &[Vertex]) -> Option<(String, Vertex)> {
    let mut first = None;
    for &function in functions {
        side.declared(function)?;
        for declared in with_defaults(side, function) {
            if may_be_of_library(call, &declared) || declared.hooks().may_take_other_arguments(&declared, call) {
                return None;
            }
            for receivers in 0..=usize::from(may_pass_receiver(side, call, &declared)) {
                first.get_or_insert((wrong_arguments(call, &declared, receivers)?, function));
            }
        }
    }
    first
}

fn may_be_of_library(call: &Call, function: &Declared<'_>) -> bool {
    let is_on_value = call.follows_dot && call.receiver != Receiver::This;
    is_on_value && function.rules().library_methods.iter().any(|it| *it == *function.definition.name)
}

/// Whether the call may have the form `Type.method(value)`.
fn may_pass_receiver(side: &Side<'_>, call: &Call, function: &Declared<'_>) -> bool {
    let may_be_on_type = match call.receiver {
        Receiver::Absent => !function.definition.traits.has(Traits::CONSTRUCTOR),
        Receiver::This | Receiver::Value => false,
        Receiver::Typed(_) | Receiver::ResultOf(..) => {
            function.rules().late_binding && call.arguments.first().is_some_and(|it| it.is_this)
        }
        Receiver::Named(name) => {
            !side.types_named(name).is_empty() || call.arguments.first().is_some_and(|it| it.is_this)
        }
        Receiver::Unknown => true,
    };
    function.hooks().may_be_called_on_type(call).unwrap_or(may_be_on_type)
        && function.hooks().may_take_receiver(function.header())
}

/// What is wrong with the arguments of a class that has no constructor, and so takes none or takes its fields.
fn misfit_of_implied(side: &Side<'_>, call: &Call, class: Vertex) -> Option<String> {
    // Whether each is required.
    let mut fields: FxHashMap<&str, bool> = FxHashMap::default();
    for ancestor in side.hierarchy(class, Direction::Forward) {
        let declared = side.declared(ancestor)?;
        if declared.hooks().may_take_other_arguments(&declared, call) {
            return None;
        }
        if declared.hooks().takes_its_fields(declared.header()) {
            for field in side.members(ancestor).filter(|&it| side.is_kind(it, DefinitionKind::Variable)) {
                let is_required = declared.hooks().is_required_field(side.declared(field)?.header());
                *fields.entry(side.name(field)).or_insert(true) &= is_required;
            }
        }
    }
    if let Some(unknown) = call.keywords.iter().find(|keyword| !fields.contains_key(keyword.as_str())) {
        return Some(format!("passes `{unknown}`"));
    }
    let (count, required) = (call.arguments.len(), fields.values().filter(|&&is_required| is_required).count());
    let takes_any_number = call.is_spread || side.declared(class)?.rules().extra_arguments;
    (!takes_any_number && !(required..=fields.len()).contains(&count)).then(|| passes_count(call))
}
