//! Errors of syntax that a change brings, and the findings that they put in doubt.

use rustc_hash::FxHashSet;

use super::finding::{Omission, OmissionKind};
use super::side::Location;
use super::sides::Sides;
use crate::base::Id;

/// Adds a finding for each file that the change surely breaks. A file that is not understood seems to lose definitions,
/// so every finding that rests on one is taken back.
pub fn report(sides: &Sides<'_>, findings: &mut Vec<Omission>) {
    let (before, after) = (&sides.before, &sides.after);
    let with_losses: FxHashSet<&str> = sides.removed().map(|vertex| before.path(vertex)).collect();
    let (mut doubtful, mut errors) = (FxHashSet::default(), Vec::new());
    for (old, file) in sides.edited_files() {
        let (old, Some(new)) = (old.and_then(|old| before.file(old)), after.file(file)) else { continue };
        let path = after.path(file);
        let (old_errors, was_broken) = old.map_or((0, false), |old| (old.errors, old.sure_error.is_some()));
        if new.sure_error.is_some() || (new.errors > old_errors && with_losses.contains(path)) {
            doubtful.insert(path);
        }
        if let Some(error) = &new.sure_error
            && !was_broken
            && !sides.is_sample(file)
        {
            let (location, evidence) =
                (Location { file, line: error.line }, format!("has a syntax error: {}", error.fault));
            errors.push(sides.finding(location, OmissionKind::Syntax, path.to_owned(), evidence));
        }
    }
    findings.retain(|finding| {
        let causes = Id::readings(&finding.cause).map(|id| id.path).chain([&*finding.cause]);
        !causes.chain([&*finding.path]).chain(finding.wanted_in.as_deref()).any(|path| doubtful.contains(path))
    });
    findings.extend(errors);
}
