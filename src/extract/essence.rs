//! Code without its comments, docstrings and layout.

use std::ops::Range;

use super::Refusal;
use super::parse::scan_exactly;
use super::scan::scan_with_directives;
use super::token::{Kind, Tokens};
use crate::language::{Keyword, Language};
use crate::model::Name;

/// One entry for each token that matters: its offset in `text`, and a hash. Two stretches that differ only cosmetically
/// give the same hashes.
pub fn essence(language: &'static Language, text: &str) -> Result<Vec<(u32, u64)>, Refusal> {
    let syntax = &language.grammar().syntax;
    let tokens =
        if syntax.preprocessor { scan_with_directives(language, text) } else { scan_exactly(language, text)?.0.tokens };
    let mut entries = Vec::with_capacity(tokens.len());
    if !syntax.significant_indentation {
        entries.extend(hashed(&tokens, 0..tokens.len()));
        return Ok(entries);
    }
    // The indentation of each open block, and whether a definition opened it.
    let mut blocks: Vec<(usize, bool)> = Vec::new();
    for line in tokens.logical_lines() {
        let column = tokens.column(line.start);
        while blocks.pop_if(|(header, _)| *header >= column).is_some() {}
        if syntax.docstrings && line.clone().all(|at| tokens.kind(at) == Kind::String) {
            continue;
        }
        let opens_definition = |at: usize| matches!(tokens.kind(at), Kind::Keyword(Keyword::Function | Keyword::Class));
        let is_header =
            opens_definition(line.start) || opens_definition(line.start + 1) || tokens.kind(line.start) == Kind::At;
        // Depth counts from the definition, so moving a whole one into a block is only layout.
        let depth = blocks.iter().rev().take_while(|(_, is_definition)| !is_header && !is_definition).count();
        entries.push((tokens.list[line.start].start, depth as u64));
        entries.extend(hashed(&tokens, line));
        blocks.push((column, is_header));
    }
    Ok(entries)
}

fn hashed<'a>(tokens: &'a Tokens, range: Range<usize>) -> impl Iterator<Item = (u32, u64)> + 'a {
    range.filter(|&at| !is_optional_comma(tokens, at)).map(|at| {
        let text = tokens.text(at);
        let hash = if text.contains('\r') { Name::of(&text.replace("\r\n", "\n")) } else { Name::of(text) };
        (tokens.list[at].start, hash.0)
    })
}

/// Formatters add and remove a last comma. In `(one,)` and `table[one,]` it makes a tuple.
fn is_optional_comma(tokens: &Tokens, at: usize) -> bool {
    if tokens.kind(at) != Kind::Comma || !tokens.kind(at + 1).is_closer() || tokens.kind_before(at) == Kind::Comma {
        return false;
    }
    let open = tokens.mate(at + 1);
    let follows_value = matches!(
        tokens.kind_before(open),
        Kind::Name | Kind::CloseParen | Kind::CloseSquare | Kind::Greater | Kind::Bang
    );
    let may_make_tuple = match tokens.kind(open) {
        Kind::OpenParen => !follows_value,
        Kind::OpenSquare => follows_value && tokens.kind_before(open) != Kind::Bang,
        _ => false,
    };
    !may_make_tuple || tokens.top_level(open + 1..at).any(|earlier| tokens.kind(earlier) == Kind::Comma)
}
