//! Takes out of a doc the lines that repeat code of the body, such as code that was commented out.

use std::collections::BTreeSet;

use super::hooks::GuideHooks;
use super::item::Item;
use crate::base::DefinitionKind;

/// These end a statement. They do not count in a comparison, as a doc may put several statements on one line.
const STATEMENT_ENDS: [char; 3] = [';', '{', '}'];
/// Shorter code, such as `Ok(None)`, may well stand in a sentence that tells what the function gives.
const SHORTEST_QUOTE: usize = 12;

pub fn without_repeated_code(doc: &str, item: Item, hooks: &dyn GuideHooks) -> String {
    let statements: BTreeSet<_> = implementations(item).flat_map(|item| statements(item, hooks)).collect();
    let mut quotes: Vec<_> = statements.iter().map(String::as_str).filter(|it| is_quotable(it)).collect();
    // Once no quote starts with another, only the last one that sorts before a text can start that text.
    quotes.dedup_by(|longer, shorter| longer.starts_with(*shorter));
    let starts_with_quote = |text: &str| {
        quotes[..quotes.partition_point(|quote| *quote <= text)].last().is_some_and(|quote| text.starts_with(quote))
    };
    let repeats = |line: &str| {
        let line = squeezed(line);
        statements.contains(line.trim_start_matches(['>', '`']).trim_end_matches('`'))
            || line.char_indices().any(|(at, _)| starts_with_quote(&line[at..]))
    };
    doc.lines().filter(|line| !repeats(line)).collect::<Vec<_>>().join("\n").trim().to_owned()
}

/// The item itself or, as the declarations in a class are no secret, its members.
fn implementations(item: Item<'_>) -> impl Iterator<Item = Item<'_>> {
    let is_scope =
        |item: Item| matches!(item.kind(), DefinitionKind::Class | DefinitionKind::Type | DefinitionKind::Extension);
    let end = if is_scope(item) { item.definition().span.end_byte } else { 0 };
    let later = (item.index + 1..item.parsed.definitions.len()).map(move |index| Item { index, ..item });
    let members = later.take_while(move |member| member.definition().span.start_byte < end);
    std::iter::once(item).chain(members).filter(move |&item| !is_scope(item))
}

/// The lines and statements of the body that have several words, without white space and comments.
fn statements(item: Item, hooks: &dyn GuideHooks) -> Vec<String> {
    let (tokens, mut code) = (item.tokens(), String::new());
    for at in hooks.body(item).skip(usize::from(hooks.docstring(item).is_some())) {
        code.extend([if tokens.starts_line(at) { "\n" } else { " " }, tokens.text(at)]);
    }
    let has_several_words = |text: &&str| text.split(|sign| !is_in_word(sign)).filter(|it| !it.is_empty()).count() > 1;
    code.lines().flat_map(|line| line.split(STATEMENT_ENDS)).filter(has_several_words).map(squeezed).collect()
}

/// Whether the statement is code wherever it stands in a line. Words alone, as in `return nothing`, may be prose.
fn is_quotable(statement: &str) -> bool {
    statement.len() >= SHORTEST_QUOTE && statement.contains(|sign| !is_in_word(sign) && sign != ',')
}

fn is_in_word(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '_'
}

fn squeezed(text: &str) -> String {
    text.chars().filter(|sign| !sign.is_whitespace() && !STATEMENT_ENDS.contains(sign)).collect()
}
