//! Calls that a change writes, and whose arguments fit nothing that they may mean.

use rustc_hash::FxHashSet;

use super::callees::{Callee, Callees};
use super::calls::{passes_count, with_defaults, wrong_arguments};
use super::file::File;
use super::finding::{Omission, OmissionKind};
use super::header::{Call, Receiver};
use super::side::{Declared, Location, Side};
use super::sides::Sides;
use crate::base::{DefinitionKind, Name, Traits};
use crate::index::graph::{Direction, Vertex};

pub fn find(sides: &Sides<'_>) -> Vec<Omission> {
    let mut findings = Vec::new();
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

fn shape(call: &Call) -> (Option<Name>, usize, &[String]) {
    (call.callee, call.arguments.len(), &call.keywords)
}

fn judge(sides: &Sides<'_>, file: Vertex, read: &File, call: &Call) -> Option<Omission> {
    let after = &sides.after;
    let (fault, meant) = match (Callees { side: after, file, read }).of(call)? {
        Callee::Functions(functions) => misfit(after, call, &functions)?,
        Callee::Implied(class) => (misfit_of_implied(after, call, class)?, class),
    };
    let evidence = format!("{fault}, which `{}` does not take", after.declared(meant)?.signature());
    let location = Location { file, line: call.line };
    let mut finding = sides.finding(location, OmissionKind::Call, after.graph.id(meant), evidence);
    if sides.edits_of(after.path(meant)).is_none() {
        finding.wanted_in = Some(after.path(meant).to_owned());
    }
    Some(finding)
}

/// If the call fits none of the functions, the first of them and what is wrong.
fn misfit(side: &Side<'_>, call: &Call, functions: &[Vertex]) -> Option<(String, Vertex)> {
    let mut first = None;
    for &function in functions {
        side.declared(function)?;
        for declared in with_defaults(side, function) {
            if declared.header().is_wrapped || declared.hooks().may_take_other_arguments(&declared, call) {
                return None;
            }
            for receivers in 0..=usize::from(may_pass_receiver(side, call, &declared)) {
                first.get_or_insert((wrong_arguments(call, &declared, receivers)?, function));
            }
        }
    }
    first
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
            !side.types_named(name).is_empty()
                || function.file.grammar.omissions.unmarked_overrides
                || call.arguments.first().is_some_and(|it| it.is_this)
        }
        Receiver::Unknown => true,
    };
    may_be_on_type && function.hooks().may_take_receiver(function.header())
}

/// What is wrong with the arguments of a class that has no constructor, and so takes none or takes its fields.
fn misfit_of_implied(side: &Side<'_>, call: &Call, class: Vertex) -> Option<String> {
    let mut fields = FxHashSet::default();
    for ancestor in side.hierarchy(class, Direction::Forward) {
        let declared = side.declared(ancestor)?;
        if declared.hooks().may_take_other_arguments(&declared, call) {
            return None;
        }
        if declared.hooks().takes_its_fields(declared.header()) {
            let variables = side.members(ancestor).filter(|&it| side.is_kind(it, DefinitionKind::Variable));
            fields.extend(variables.map(|it| side.name(it)));
        }
    }
    if let Some(unknown) = call.keywords.iter().find(|keyword| !fields.contains(keyword.as_str())) {
        return Some(format!("passes `{unknown}`"));
    }
    (!call.is_spread && call.arguments.len() > fields.len()).then(|| passes_count(call))
}
