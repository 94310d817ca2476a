//! A definition's doc comment or docstring, as plain text.

use super::hooks::GuideHooks;
use super::item::Item;
use super::prose::{SHORTEST_RULE, without_banner, without_implementation};
use super::repeats::without_repeated_code;
use crate::syntax::language::StubRules;
use crate::syntax::token::Tokens;

/// A comment with one of these is the licence at the top of a file, even if a definition follows it directly.
const LICENCE_WORDS: [&str; 3] = ["Copyright", "SPDX-", "Licensed "];

pub fn doc_of(item: Item, hooks: &dyn GuideHooks) -> Option<String> {
    let doc = match hooks.docstring(item) {
        Some(docstring) => {
            let (first_line, rest) = docstring.split_once('\n').unwrap_or((docstring, ""));
            format!("{}\n{}", first_line.trim(), dedent(&rest.lines().collect::<Vec<_>>())).trim().to_owned()
        }
        None => doc_comment(item)?,
    };
    let is_licence = LICENCE_WORDS.iter().any(|word| doc.contains(word));
    let doc = without_repeated_code(&without_implementation(&doc), item, hooks);
    (!is_licence && doc.contains(char::is_alphanumeric)).then_some(doc)
}

/// The comment above the definition, or else one between its attributes.
fn doc_comment(item: Item) -> Option<String> {
    let (tokens, shape) = (item.tokens(), item.shape());
    let later_lines = tokens
        .top_level(shape.whole.start..shape.name.end)
        .skip(1)
        .filter(|&at| tokens.starts_line(at))
        .take_while(|&at| shape.body.is_empty() || at <= shape.body.start)
        .map(|at| tokens.list[at].start);
    let mut starts = std::iter::once(item.definition().span.start_byte).chain(later_lines);
    starts.find_map(|start| comment_above(tokens, item.rules(), start))
}

/// The doc comment that has its lines to itself, and ends on the line before the byte `start`.
fn comment_above(tokens: &Tokens, rules: &StubRules, start: u32) -> Option<String> {
    let gap = match tokens.list[..tokens.list.partition_point(|token| token.start < start)].last() {
        // The rest of the previous token's line belongs to that token.
        Some(previous) => tokens.text.get(previous.end as usize..start as usize)?.split_once('\n')?.1,
        None => tokens.text.get(..start as usize)?,
    };
    let above = gap.trim_end_matches([' ', '\t']);
    let above = above.strip_suffix('\n').unwrap_or(above).trim_end_matches([' ', '\t', '\r']);
    let has_block_docs = rules.doc_openers.iter().any(|opener| opener.starts_with("/*"));
    let (before, lines) = match above.strip_suffix("*/") {
        Some(unclosed) if has_block_docs => block_comment(unclosed, rules)?,
        _ => line_comments(above, rules),
    };
    // After a backslash, the comment is the end of a macro's body.
    (!lines.is_empty() && !before.trim_end().ends_with('\\')).then(|| {
        let text = without_banner(dedent(&lines).trim_matches('\n'));
        dedent(&text.lines().collect::<Vec<_>>()).trim().to_owned()
    })
}

fn opens_doc(text: &str, rules: &StubRules) -> bool {
    rules.doc_openers.iter().any(|opener| text.starts_with(opener))
}

/// Splits `text`, which lacks its last `*/`, into what stands before that comment and the comment's lines.
fn block_comment<'t>(text: &'t str, rules: &StubRules) -> Option<(&'t str, Vec<&'t str>)> {
    let starts_line = |&at: &usize| text[..at].rsplit('\n').next().is_some_and(|line| line.trim().is_empty());
    let (before, comment) = text.split_at(text.rmatch_indices("/*").map(|(at, _)| at).find(starts_line)?);
    if !opens_doc(comment, rules) || comment["/*".len()..].contains("*/") {
        return None;
    }
    // A long run of stars is a rule, by which a banner is known.
    let inner = comment.trim_start_matches(['/', '*', '!']);
    let inner = if comment.len() - inner.len() > SHORTEST_RULE { &comment["/".len()..] } else { inner };
    let unstarred = inner.trim_end_matches('*');
    let lines = if inner.len() - unstarred.len() < SHORTEST_RULE { unstarred } else { inner }.lines();
    Some((before, lines.map(|line| line.trim_start().strip_prefix('*').unwrap_or(line)).collect()))
}

/// Splits `text` into what stands before its last line comments, and their lines without markers or directives.
fn line_comments<'t>(text: &'t str, rules: &StubRules) -> (&'t str, Vec<&'t str>) {
    let marker = &rules.line_comment;
    let is_doc = |line: &&str| line.trim_start().starts_with(marker) && opens_doc(line.trim_start(), rules);
    let length: usize = text.rsplit('\n').take_while(is_doc).map(|line| line.len() + 1).sum();
    let (before, comment) = text.split_at((text.len() + 1 - length).min(text.len()));
    // A long run of the marker is a rule, by which a banner is known.
    let without_marker = |line: &'t str| {
        let text = line.trim_start_matches(|sign| sign == '!' || marker.contains(sign));
        if line.len() - text.len() > SHORTEST_RULE { line } else { text }
    };
    let lines = comment
        .lines()
        .map(|line| without_marker(line.trim_start()))
        .filter(|line| !rules.doc_directives.iter().any(|directive| line.starts_with(directive)));
    (before, lines.collect())
}

fn dedent(lines: &[&str]) -> String {
    let indentation = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = lines.iter().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    lines.iter().map(|line| line.get(least..).unwrap_or_default().trim_end()).collect::<Vec<_>>().join("\n")
}
