//! Finds what can be found in a file whose outline and whole text both hold something that the parser cannot read.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Refusal;
use super::definitions::{self, Found};
use super::language::Language;
use super::outline::{Dialect, Isolated, Outline, Unreadable};
use super::query::Tree;
use super::scan::Scan;

/// Whether the parser fails at the member in the outline, and on the member's real text too. A parse of the whole file
/// would then take long and fail as well.
pub fn spoils_whole_file(language: &'static Language, scan: &Scan, member: &Unreadable, outlined: &Found) -> bool {
    let (tokens, Range { start, end }) = (&scan.tokens, member.tokens.clone());
    if !outlined.unread.iter().any(|unread| unread.start < end && start < unread.end) {
        return false;
    }
    let text = language.definition_hooks.whole_text(&language.grammar().outline, tokens);
    let fails_up_to = |end: usize| {
        let code = &text[tokens.list[start].start as usize..tokens.list[end - 1].end as usize];
        let framed = [member.frame.before, tokens.indentation(start), code, member.frame.after, "\n"].concat();
        Tree::parse(language, &framed).is_ok_and(|tree| tree.errors > 0)
    };
    fails_up_to(end) && fails_up_to(member.joined_end)
}

/// `outlined` and `whole` are the readings that met errors.
pub fn best_reading(
    dialect: Dialect,
    scan: &Scan,
    mut outlined: Found,
    whole: Option<Found>,
) -> Result<Found, Refusal> {
    let fallback = dialect.language.definition_hooks.fallback_dialect();
    if let Some(dialect) = fallback {
        let found = definitions::find(dialect.language, scan, &Outline::in_dialect(dialect, &scan.tokens))?;
        if found.errors <= outlined.errors {
            outlined = found;
        }
    }
    match (scan.errors, outlined.errors) {
        (0, 0) => Ok(outlined),
        (0, _) => member_by_member(fallback.unwrap_or(dialect), scan),
        // Where a bracket lacks its mate, the tokens do not tell where members end.
        _ => Ok(whole.filter(|whole| whole.definitions.len() > outlined.definitions.len()).unwrap_or(outlined)),
    }
}

/// Parses each member alone. One that is lost even so is parsed again, reduced to its kind, name and extent.
fn member_by_member(dialect: Dialect, scan: &Scan) -> Result<Found, Refusal> {
    let isolated = Isolated::of(dialect, &scan.tokens, &FxHashSet::default());
    let found = definitions::find(dialect.language, scan, &isolated.outline)?;
    // In reverse, so that the outermost of the definitions that start together is kept.
    let ends: FxHashMap<_, _> = found.shapes.iter().rev().map(|shape| (shape.whole.start, shape.whole.end)).collect();
    let lost: FxHashSet<usize> = found
        .unread_parts
        .iter()
        .filter_map(|&part| isolated.members.get(part))
        // A definition may lack the member's last token, a semicolon.
        .filter(|member| ends.get(&member.start).is_none_or(|&end| end + 1 < member.end))
        .map(|member| member.start)
        .collect();
    if lost.is_empty() {
        return Ok(found);
    }
    let reduced = Isolated::of(dialect, &scan.tokens, &lost);
    let mut salvaged = definitions::find(dialect.language, scan, &reduced.outline)?;
    salvaged.errors = found.errors;
    salvaged.unread.extend(reduced.skipped);
    Ok(salvaged)
}
