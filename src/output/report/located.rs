//! Ranked places, for a terminal and as a hint for an agent.

use super::markdown::code_block;
use super::style::{FAINT, HEADING, figure, paint};
use super::tree;
use crate::analysis::locate::{Confidence, Evidence, Likely, Located};
use crate::base::printable;

/// How many of the best files a guess names where none is likely.
const STARTING_POINTS: usize = 3;

/// Each file with its evidence, and below it those of the listed functions that stand in it.
pub fn located_text(located: &Located) -> String {
    let mut paths: Vec<_> = located.files.iter().map(|file| &file.path).collect();
    for function in &located.functions {
        if !paths.contains(&&function.path) {
            paths.push(&function.path);
        }
    }
    let mut text = String::new();
    for (at, path) in paths.into_iter().enumerate() {
        text += &match located.files.get(at) {
            Some(file) => {
                let score = figure(Some(file.score));
                format!("{:>2}. {}  {score}\n    {}\n", at + 1, paint(HEADING, path), reasons(&file.evidence))
            }
            None => format!("    {}\n", paint(HEADING, path)),
        };
        for function in located.functions.iter().filter(|function| function.path == *path) {
            let reason = reasons(&function.evidence[..function.evidence.len().min(1)]);
            text += format!("    {:>5}  {}  {reason}", function.line, printable(&function.signature)).trim_end();
            text += "\n";
        }
    }
    text += match located.confidence {
        _ if located.files.is_empty() => {
            "Of the files that can be ranked, none has anything in common with the task.\n"
        }
        Some(Confidence::High) => "\nThe first file leads clearly.\n",
        Some(Confidence::Medium) => "\nThe first file leads, but not clearly.\n",
        Some(Confidence::Low) => "\nNo file stands out, so look at several.\n",
        None => "",
    };
    match &located.likely {
        Some(likely) if !located.files.is_empty() => text + &likely_text(likely),
        _ => text,
    }
}

fn likely_text(likely: &Likely) -> String {
    if likely.files.is_empty() {
        return "No place is more likely to be edited than not.\n".to_owned();
    }
    let places = likely.files.iter().chain(&likely.functions).map(|place| format!("    {}\n", printable(place)));
    format!("More likely to be edited than not:\n{}", places.collect::<String>())
}

fn reasons(evidence: &[Evidence]) -> String {
    let details: Vec<_> = evidence.iter().map(|evidence| evidence.detail.as_str()).collect();
    if details.is_empty() { String::new() } else { paint(FAINT, &format!("({})", details.join("; "))) }
}

/// What is appended to a task's text in place of the reference's tree: the likely places, or else the ranked files.
pub fn guess_markdown(located: &Located) -> String {
    const SOME_MAY_BE_WRONG: &str = "Some of these files need no change, and others that do may be missing.";
    let ranked = located.files.iter().map(|file| file.path.as_str());
    let (paths, caution): (Vec<_>, _) = match &located.likely {
        None => (ranked.collect(), SOME_MAY_BE_WRONG),
        Some(likely) if likely.files.is_empty() => (
            ranked.take(STARTING_POINTS).collect(),
            "No file is more likely than not to need a change, so these are only places to start reading.",
        ),
        Some(likely) => (
            likely.files.iter().map(String::as_str).collect(),
            "Each file is more likely than not to need a change, and the task may well need others too.",
        ),
    };
    let heading = "## Files that may need changes\n\n";
    if paths.is_empty() {
        return format!("{heading}A search of the repository for the text above found none.\n");
    }
    let mut entries: Vec<_> = (1..).zip(paths).map(|(rank, path)| (path, format!("guess {rank}"))).collect();
    entries.sort();
    let mut text = format!(
        "{heading}This is a guess, made from the text above by a search of the repository. Guess 1 is the likeliest. \
         {caution}\n\n{}",
        code_block("text", &tree::draw(&entries))
    );
    if let Some(Likely { functions, .. }) = &located.likely
        && !functions.is_empty()
    {
        let ids: String = functions.iter().map(|id| format!("{}\n", printable(id))).collect();
        text += &format!("\nThese functions in them are likely to need a change:\n\n{}", code_block("text", &ids));
    }
    text
}
