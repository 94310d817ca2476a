//! The lines of a file on which a missing name proves less than it does elsewhere.

use crate::base::DefinitionKind;
use crate::syntax::Parsed;
use crate::syntax::language::UndefinedRules;

/// How far a text outside all functions reaches, up and down: about as far as an `except` is from its import.
const NEARBY_LINES: usize = 12;

/// Each list goes by line.
pub struct Marks {
    expects_failure: Vec<bool>,
    narrows: Vec<bool>,
}

impl Marks {
    pub fn of(parsed: &Parsed, rules: &UndefinedRules) -> Self {
        let mut expects_failure = functions_with(parsed, &rules.doubting_texts);
        for line in lines_with(parsed, &rules.silencing_texts) {
            expects_failure[line..=line + 2].fill(true);
        }
        Self { expects_failure, narrows: functions_with(parsed, &rules.narrowing_texts) }
    }

    /// Whether the code may use a missing name on purpose.
    pub fn expects_failure(&self, line: u32) -> bool {
        self.expects_failure.get(line as usize) == Some(&true)
    }

    /// Whether a value may have another type here than it was declared with.
    pub fn narrows(&self, line: u32) -> bool {
        self.narrows.get(line as usize) == Some(&true)
    }
}

pub fn has_any(text: &str, wanted: &[String]) -> bool {
    wanted.iter().any(|it| text.contains(it))
}

fn lines_with(parsed: &Parsed, texts: &[String]) -> Vec<usize> {
    (1..).zip(parsed.tokens.text.lines()).filter(|(_, line)| has_any(line, texts)).map(|(number, _)| number).collect()
}

/// Marks each outermost function that holds one of the texts, and the lines near any other place that does.
fn functions_with(parsed: &Parsed, texts: &[String]) -> Vec<bool> {
    let mut marked = vec![false; parsed.tokens.text.lines().count() + NEARBY_LINES + 2];
    let functions =
        parsed.definitions.iter().filter(|it| matches!(it.kind, DefinitionKind::Function | DefinitionKind::Macro));
    let mut spans = functions.map(|it| it.span.start_line as usize..=it.span.end_line as usize).peekable();
    let mut done = 0;
    for line in lines_with(parsed, texts) {
        while spans.next_if(|span| *span.end() < line).is_some() {}
        let around = spans.peek().filter(|span| span.contains(&line)).cloned();
        let (first, last) = around.unwrap_or(line.saturating_sub(NEARBY_LINES)..=line + NEARBY_LINES).into_inner();
        if last > done {
            marked.iter_mut().take(last + 1).skip(first).for_each(|it| *it = true);
            done = last;
        }
    }
    marked
}
