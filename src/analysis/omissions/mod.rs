//! What a change leaves out of step. Each finding compares the graph before the change with the one after it, so what
//! was amiss already is never reported. Where the graph cannot be sure, nothing is reported.
//!
//! `sides` matches the two trees. `removals`, `calls`, `implementers`, `overrides`, `prototypes`, `undefined` and
//! `broken` each make one kind of finding. What differs between languages is a key of `[omissions]` in `grammars/`, or
//! else one of the `hooks` that the files in `languages` fill. What is only likely is in `suggestions`.

mod broken;
mod callees;
mod calls;
mod conversions;
mod edits;
mod file;
mod finding;
mod header;
mod hooks;
mod implementers;
mod islands;
mod languages;
mod new_calls;
mod outside;
mod overrides;
mod prototypes;
mod removals;
mod side;
mod sides;
mod suggestions;
mod undefined;
mod written;
mod written_calls;

use rustc_hash::FxHashSet;

use crate::base::text::decode;
use crate::base::{ChangedFile, Content, Diagnostic, Problem, Result};
use crate::index::build::Built;
use crate::index::graph::Graph;
use crate::syntax::language::Language;
use crate::tree::source::Source;
pub use finding::{Omission, OmissionKind, Omissions, Suggestion};
use sides::Sides;
pub use suggestions::{suggest, trials};

/// `after` comes from [`Built::after_for_probing`].
pub fn find(changed: &[ChangedFile], before: &Built, after: &Built) -> Result<Vec<Omission>> {
    let mut findings = compare(changed, [before, after].map(|index| (&index.source, index.graph())));
    let others = findings.iter().filter(|it| matches!(it.kind, OmissionKind::Removed | OmissionKind::Implementer));
    let told: FxHashSet<_> = others.map(|it| (&*it.path, it.line)).collect();
    let broken: FxHashSet<_> =
        findings.iter().filter(|it| it.kind == OmissionKind::Syntax).map(|it| &*it.path).collect();
    // An absent name is no news on a line with a finding about a removal, or where it rests on a broken file.
    let is_told = |path: &str, line: u32| told.contains(&(path, line)) || broken.contains(path);
    let mut undefined = undefined::find(changed, [before, after], is_told)?;
    undefined.retain(|it| !it.wanted_in.as_deref().is_some_and(|it| broken.contains(it)));
    findings.append(&mut undefined);
    islands::excuse(&mut findings, after.graph());
    findings.sort();
    findings.dedup();
    Ok(findings)
}

/// What the sources and graphs before the change and after it tell.
fn compare(changed: &[ChangedFile], trees: [(&Source, &Graph); 2]) -> Vec<Omission> {
    let sides = Sides::new(changed, trees);
    let mut findings = [removals::find, calls::find, implementers::find, overrides::find, prototypes::find]
        .map(|find| find(&sides))
        .concat();
    broken::report(&sides, &mut findings);
    findings.sort();
    findings.dedup_by(|a, b| (&a.path, a.line, &a.cause) == (&b.path, b.line, &b.cause));
    findings
}

/// A warning for each edited file that is no text any more, or is in a language without rules, since an empty list of
/// findings says little there.
pub fn unchecked(changed: &[ChangedFile]) -> impl Iterator<Item = Diagnostic> {
    changed.iter().filter(|file| file.before.is_some() && file.before != file.after).filter_map(|file| {
        let language = Language::of_path(&file.path)?;
        if matches!(&file.after, Some(Content::Bytes(bytes)) if decode(bytes).is_none()) {
            return Some(Diagnostic::new(&file.path, Problem::Binary, "is not text, so it is not checked"));
        }
        let message =
            format!("is {} code, in which only imports of what the change removes are checked", language.name);
        let has_rules = language.grammar().omissions.removed_uses;
        (!has_rules).then(|| Diagnostic::new(&file.path, Problem::Limit, message))
    })
}
