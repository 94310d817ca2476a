//! What a change left out, short enough for an agent's turn. The JSON holds everything.

use std::collections::BTreeMap;

use super::style::{FAINT, HEADING, counted, paint};
use crate::analysis::omissions::{Omission, OmissionKind, Omissions, Suggestion};
use crate::analysis::task::AppliedChange;
use crate::base::printable;

const ROOM_FOR_FINDINGS: Room = Room { lines: 28, bytes: 2600 };
const ROOM_FOR_SUGGESTIONS: Room = Room { lines: 6, bytes: 1300 };
/// Each cause that is shown gets this many places, or more where there are few causes.
const PLACES_OF_A_CAUSE: usize = 3;
/// In bytes. A longer path, id or sentence loses its middle.
const LONGEST_PHRASE: usize = 280;

pub fn omissions_text(omissions: &Omissions, change: &AppliedChange) -> String {
    text_with(omissions, change, "; --json lists all")
}

/// Without colours, and without advice on flags, since the agent ran no command.
pub fn omissions_for_agent(omissions: &Omissions, change: &AppliedChange) -> String {
    anstream::adapter::strip_str(&text_with(omissions, change, "")).to_string()
}

/// `on_rest` follows the count of what is cut.
fn text_with(omissions: &Omissions, change: &AppliedChange, on_rest: &str) -> String {
    let Omissions { findings, suggestions, warnings, .. } = omissions;
    if omissions.changed_files == 0 {
        return "No file is changed, so nothing was checked.\n".to_owned();
    }
    let files = counted(omissions.changed_files, "changed file", "changed files");
    let mut text = if !findings.is_empty() {
        findings_text(findings, on_rest)
    } else if warnings.iter().any(|warning| change.touches(&warning.path)) {
        format!("Nothing was found broken by the {files}, but see the warnings for what was not checked.\n")
    } else if suggestions.is_empty() {
        format!("The work looks complete: nothing is out of step with the {files}.\n")
    } else {
        format!("Nothing was found broken by the {files}.\n")
    };
    if !suggestions.is_empty() {
        text += &suggestions_text(suggestions, on_rest);
    }
    text
}

fn findings_text(findings: &[Omission], on_rest: &str) -> String {
    // A syntax error may be behind other findings, so it comes first.
    let mut causes: BTreeMap<(bool, &str, String), Vec<&Omission>> = BTreeMap::new();
    for finding in findings {
        causes
            .entry((finding.kind != OmissionKind::Syntax, &finding.cause, advice(finding)))
            .or_default()
            .push(finding);
    }
    let places = (ROOM_FOR_FINDINGS.lines / causes.len()).saturating_sub(2).max(PLACES_OF_A_CAUSE);
    let title = format!("{} to mend:", counted(findings.len(), "broken place", "broken places"));
    let (mut text, mut room, mut shown) = (paint(HEADING, &title) + "\n", ROOM_FOR_FINDINGS, 0);
    for ((_, cause, advice), group) in &causes {
        let mut heading = format!("{}: {advice}\n", paint(HEADING, &phrase(cause)));
        let (mut previous, mut listed) = (None, 0);
        for finding in group.iter().take(places) {
            let is_repeated = previous.replace(&finding.evidence) == Some(&finding.evidence);
            let evidence = if is_repeated { "the same".to_owned() } else { phrase(&finding.evidence) };
            let row = format!("{heading}  {}:{}: {evidence}\n", phrase(&finding.path), finding.line);
            if !room.takes(&row) {
                break;
            }
            text += &row;
            heading.clear();
            listed += 1;
        }
        if listed == 0 {
            break;
        }
        shown += listed;
        let rest = format!("  and {} more\n", group.len() - listed);
        if listed < group.len() && causes.len() > 1 && room.takes(&rest) {
            text += &rest;
        }
    }
    text + &left_out(findings.len() - shown, "finding is", "findings are", on_rest)
}

fn advice(finding: &Omission) -> String {
    if let Some(file) = &finding.wanted_in {
        if matches!(finding.kind, OmissionKind::Call | OmissionKind::Implementer) {
            return format!("change its signature in {}, or correct these lines", phrase(file));
        }
        return format!("define it in {}, or correct its uses", phrase(file));
    }
    let advice = match finding.kind {
        OmissionKind::Removed => "update its uses, or bring it back",
        OmissionKind::Call => "make these calls fit its signature",
        OmissionKind::Implementer => "bring its implementers in step",
        OmissionKind::Undefined => "define it, or correct the name",
        OmissionKind::Prototype => "make the prototype and the definition agree",
        OmissionKind::Syntax => "mend its syntax, and check again",
    };
    advice.to_owned()
}

fn suggestions_text(suggestions: &[Suggestion], on_rest: &str) -> String {
    let mut room = ROOM_FOR_SUGGESTIONS;
    let row = |it: &Suggestion| {
        let chance = paint(FAINT, &format!("({}%)", it.percent));
        format!("  {}:{}: {} {chance}\n", phrase(&it.path), it.line, phrase(&it.evidence))
    };
    let rows: Vec<String> = suggestions.iter().map(row).take_while(|row| room.takes(row)).collect();
    let title = paint(HEADING, "These places may need an edit too, the likeliest first:");
    let rest = left_out(suggestions.len() - rows.len(), "suggestion is", "suggestions are", on_rest);
    format!("\n{title}\n{}{rest}", rows.concat())
}

fn left_out(count: usize, one: &str, many: &str, on_rest: &str) -> String {
    if count == 0 { String::new() } else { format!("{} not shown{on_rest}.\n", counted(count, one, many)) }
}

/// A user's text, on one line of bounded length. The end stays, since a changed signature is told there.
fn phrase(text: &str) -> String {
    let text = printable(text);
    if text.len() <= LONGEST_PHRASE {
        return text.into_owned();
    }
    let half = LONGEST_PHRASE / 2;
    let (head, tail) = (text.floor_char_boundary(half), text.ceil_char_boundary(text.len() - half));
    format!("{}...{}", &text[..head], &text[tail..])
}

/// What is left of a section's share of the text.
struct Room {
    lines: usize,
    bytes: usize,
}

impl Room {
    /// Counts `text` in, if it fits.
    fn takes(&mut self, text: &str) -> bool {
        let lines = text.lines().count();
        let fits = lines <= self.lines && text.len() <= self.bytes;
        if fits {
            self.lines -= lines;
            self.bytes -= text.len();
        }
        fits
    }
}
