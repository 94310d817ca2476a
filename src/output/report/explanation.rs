//! Misses with their reasons.

use super::style::{FAINT, HEADING, counted, paint};
use crate::analysis::explain::{Reason, Relation};
use crate::analysis::task::Scorecard;
use crate::base::printable;

/// Longer lists are cut. The JSON holds them whole.
const LONGEST_LIST: usize = 40;

pub fn explanation_text(score: &Scorecard) -> String {
    let [misses, extras] = [&score.misses, &score.extras].map(|relations| relations.as_deref().unwrap_or_default());
    section("Misses, from the candidate's edits", misses) + &section("Extra edits, from the reference's", extras)
}

fn section(title: &str, relations: &[Relation]) -> String {
    let mut text = if relations.is_empty() { String::new() } else { format!("\n{}\n", paint(HEADING, title)) };
    for relation in relations.iter().take(LONGEST_LIST) {
        let folder = if relation.folder_reached { "" } else { "; its folder was not reached" };
        let stage = relation.stage.map(|stage| format!("; in the log it is {}", stage.name())).unwrap_or_default();
        text += &format!("  {}\n    {}{folder}{stage}\n", printable(&relation.id), printable(&sentence(relation)));
        if relation.via.len() > 2 {
            text += &format!("    {}\n", paint(FAINT, &relation.via.join(" > ")));
        }
    }
    if relations.len() > LONGEST_LIST {
        text += &format!("  and {} more; --json lists all\n", relations.len() - LONGEST_LIST);
    }
    text
}

fn sentence(relation: &Relation) -> String {
    let start = relation.via.first().map_or("", String::as_str);
    let changed = if relation.signature_changed { ", whose signature changed" } else { "" };
    match relation.reason {
        Reason::Caller => format!("calls {start}{changed}"),
        Reason::Override => format!("overrides or is overridden by {start}{changed}"),
        Reason::Declaration => format!("declares or is declared by {start}{changed}"),
        Reason::Callee => format!("is called by {start}"),
        Reason::SameClass => "is in a class that was edited".to_owned(),
        Reason::SameFile => "is in a file that was edited".to_owned(),
        Reason::Importer => format!("imports from {start}"),
        Reason::Distant => format!("lies {} from {start}", counted(relation.via.len() - 1, "step", "steps")),
        Reason::Unconnected => "is unconnected".to_owned(),
    }
}
