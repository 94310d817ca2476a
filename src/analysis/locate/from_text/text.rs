//! Takes a task's text apart: its title, its code and its prose say different things.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use crate::analysis::locate::terms::{is_compound, words};

/// A longer text is a pasted log. Its start and its end are read, as a report and an error stand there.
const MOST_BYTES: usize = 200_000;
const OPENING_WORDS: usize = 60;
/// A longer first line is a paragraph, whose first words stand in for a title.
const LONGEST_TITLE: usize = 300;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a test compiles every pattern")
}

/// A harness's rules, in the two forms that LoLBench has. One addresses the agent, and then has a sentence that ends in a
/// colon, a ruled line, and the task's own title. The other is a quoted block, which a ruled line may follow.
static PREAMBLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\A\x{feff}*(?:You (?s:.*?):\r?\n\s*\n---+\r?\n\s*\n# ",
        r"|\s*>[ \t]*Implement the requirement\b.*(?:\n[ \t]*>.*)*\s*(?:---+[ \t\r]*\n\s*)?(?:# )?)",
    ))
});
static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)<!--.*?-->"));
/// What a form for issues asks for, and a report's list of versions.
static FORM_LINE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)^\s*([-*] \[[ x]\] (i|my) |_no response_|[-*]?\s*[\w .@/*`-]{1,40}(==|:|\s)[\s*`\[]*v?\d+\.\d+\S*\s*$",
        r"|(#+|\*\*)\s*(describe|description|steps|to reproduce|how to reproduce|expected|actual|current behavio",
        r"|environment|additional|versions?\b|os\b|screenshots|bug description|is your feature|command used)[^.]{0,60}$)",
    ))
});
/// All of an address but its last part, which may name a page of the docs.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"https?://[^\s)>]*/"));

#[derive(Default)]
pub struct TaskText {
    /// Without hidden comments, and cut if it is long.
    pub whole: String,
    pub title: String,
    /// The title and the first words of the prose.
    pub opening: String,
    pub prose: String,
    /// Code within sentences, marked as such or not.
    pub spans: String,
    /// Blocks of code and of output.
    pub blocks: String,
    pub note: Option<String>,
}

impl TaskText {
    pub fn of(text: &str) -> Self {
        let text = without_preamble(text).trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = with_plain_paths(&text);
        let (text, note) = within_limit(&text);
        let whole = COMMENT.replace_all(&text, "").trim().to_owned();
        let first_line = whole.lines().next().unwrap_or_default();
        let title = first_line[..first_line.floor_char_boundary(LONGEST_TITLE)].to_owned();
        let (mut parts, mut is_fenced) = (Self { title, note, ..Self::default() }, false);
        for line in whole.lines().filter(|line| !FORM_LINE.is_match(line)) {
            if line.trim_start().starts_with(['`', '~']) && (line.matches("```").count() == 1 || line.contains("~~~")) {
                is_fenced = !is_fenced;
            } else if is_fenced || ["    ", "\t", ">>> ", "$ "].iter().any(|mark| line.starts_with(mark)) {
                parts.blocks.extend([line, "\n"]);
            } else {
                parts.add_sentence(&ADDRESS.replace_all(line, ""));
            }
        }
        parts.opening = parts.prose.split_whitespace().take(OPENING_WORDS).collect::<Vec<_>>().join(" ");
        Self { whole, ..parts }
    }

    fn add_sentence(&mut self, line: &str) {
        self.prose.extend([line, "\n"]);
        for (at, part) in line.split('`').enumerate() {
            let looks_like_code = |chunk: &&str| {
                let chunk = chunk.trim_end_matches(['.', ',', ':', ';', '?', '!']);
                at % 2 == 1
                    || ["()", "::", "--"].iter().any(|mark| chunk.contains(mark))
                    || chunk.contains('.') && chunk.len() > 4
                    || words(chunk).any(|word| !word.contains('-') && is_compound(word))
            };
            part.split_whitespace().filter(looks_like_code).for_each(|chunk| self.spans.extend([chunk, " "]));
        }
    }
}

/// Undoes the escapes that an address or a shell puts into a path. Others stay, as `%25s` may be a format.
fn with_plain_paths(text: &str) -> String {
    static ESCAPES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(?:%20|%5[BD]|%[89A-F][0-9A-F])+").expect("a test compiles every pattern"));
    let decoded = |escapes: &regex::Captures<'_>| {
        let bytes = escapes[0].split('%').filter_map(|digits| u8::from_str_radix(digits, 16).ok());
        String::from_utf8(bytes.collect()).unwrap_or_else(|_| escapes[0].to_owned())
    };
    ESCAPES.replace_all(text, decoded).replace("\\ ", " ")
}

/// The task itself, without the rules that a harness puts before it. A text that holds nothing else is the task.
pub fn without_preamble(text: &str) -> &str {
    match PREAMBLE.find(text) {
        Some(preamble) if preamble.end() < text.len() => &text[preamble.end()..],
        _ => text,
    }
}

fn within_limit(text: &str) -> (Cow<'_, str>, Option<String>) {
    if text.len() <= MOST_BYTES {
        return (text.into(), None);
    }
    // The lines of a log differ mostly in their times and counters.
    let mut shapes = FxHashSet::default();
    let is_new = |line: &&str| shapes.insert(line.replace(|character: char| character.is_ascii_digit(), ""));
    let mut kept: String = text.split_inclusive('\n').filter(is_new).collect();
    let mut note = format!("the text has {} KB, so lines that differ only in numbers are read once", text.len() / 1000);
    if kept.len() > MOST_BYTES {
        let [start, end] = [MOST_BYTES / 2, kept.len() - MOST_BYTES / 2].map(|at| kept.floor_char_boundary(at));
        kept.replace_range(start..end, "\n");
        note += &format!(", and of those only the first and the last {} KB", MOST_BYTES / 2000);
    }
    (kept.into(), Some(note))
}

#[cfg(test)]
mod tests {
    use super::TaskText;

    #[test]
    fn a_harness_a_form_and_versions_are_no_part_of_the_task() {
        let text = TaskText::of(
            "You obey the rules. Now do this:\r\n\r\n---\r\n\r\n# Round totals\r\n<!-- Say\r\nmore -->### Describe the bug\r\n\
             `total` and line_price are off.\r\n```py\r\nprint(cart)\r\n```\r\nshop==1.2.3\r\n",
        );
        assert_eq!((&*text.title, &*text.spans, &*text.blocks), ("Round totals", "total line_price ", "print(cart)\n"));
        assert_eq!(text.prose, "Round totals\n`total` and line_price are off.\n");
    }

    #[test]
    fn a_ruled_line_in_an_issue_cuts_nothing() {
        assert_eq!(TaskText::of("Round totals\n\nMore follows:\n\n---\n\n# Notes\n").title, "Round totals");
    }
}
