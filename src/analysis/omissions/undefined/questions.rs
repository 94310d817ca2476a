//! The uses of names that only the tokens show: keys of literals, lists of exports, and methods that must override.

use super::words::quoted_name;
use crate::base::{DefinitionKind, Name};
use crate::index::resolve::Question;
use crate::syntax::Parsed;
use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

pub fn of(parsed: &Parsed) -> Vec<Question> {
    let (tokens, grammar, mut questions) = (&parsed.tokens, parsed.language.grammar(), Vec::new());
    let rules = &grammar.omissions;
    for (index, (definition, shape)) in (0..).zip(parsed.definitions.iter().zip(&parsed.shapes)) {
        let mut before_name = (shape.whole.start..shape.name.start).map(|at| tokens.text(at));
        if definition.kind == DefinitionKind::Function
            && (rules.unmarked_overrides || before_name.any(|word| rules.override_words.iter().any(|it| it == word)))
        {
            questions.push(Question::Override(index));
        }
        let is_export_list = rules.undefined.export_list.as_deref() == Some(&*definition.name);
        if is_export_list && definition.parent.is_none() && tokens.kind(shape.body.start).is_opener() {
            for part in tokens.split_at_commas(tokens.inside(shape.body.start)).filter(|part| part.len() == 1) {
                let (line, name) = (tokens.line(part.start), quoted_name(tokens.text(part.start)));
                questions.extend(name.map(|name| Question::Export { line, name: Name::of(name) }));
            }
        }
    }
    if grammar.references.brace_literals {
        let opens_literal = |&at: &usize| tokens.kind(at) == Kind::OpenBrace && tokens.kind_before(at) == Kind::Name;
        (0..tokens.len()).filter(opens_literal).for_each(|open| literal(tokens, open, &mut questions));
    }
    questions
}

/// Reads `Type { key: value }`, or Go's `[]Type{{key: value}}`.
fn literal(tokens: &Tokens, open: usize, questions: &mut Vec<Question>) {
    let literal = (tokens.line(open - 1), Name::of(tokens.text(open - 1)));
    let mut start = open - 1;
    while start >= 2 && matches!(tokens.kind_before(start), Kind::Dot | Kind::Scope) {
        start -= 2;
    }
    if tokens.kind_before(start) == Kind::Star {
        start -= 1;
    }
    match tokens.kind_before(start) {
        // The braces are a body.
        Kind::CloseParen | Kind::Arrow | Kind::Keyword(Keyword::Class | Keyword::For | Keyword::Modifier)
            if !tokens.starts_line(start) => {}
        Kind::CloseSquare if !tokens.starts_line(start) => {
            let is_innermost = tokens.kind_before(tokens.mate(start - 1)) != Kind::CloseSquare;
            for element in tokens.split_at_commas(tokens.inside(open)).filter(|part| is_innermost && !part.is_empty()) {
                let inner = tokens.mate(element.end - 1);
                let is_bare = inner == element.start || tokens.kind_before(inner) == Kind::Colon;
                if tokens.kind(element.end - 1) == Kind::CloseBrace && is_bare {
                    keys(tokens, inner, literal, false, questions);
                }
            }
        }
        _ => keys(tokens, open, literal, true, questions),
    }
}

fn keys(tokens: &Tokens, open: usize, literal: (u32, Name), may_shorten: bool, questions: &mut Vec<Question>) {
    // Rust's `Type { a, b }` has a space, which tells it from Go's `Type{a, b}`, and a comma, which tells it from a block.
    let has_comma = tokens.top_level(tokens.inside(open)).any(|at| tokens.kind(at) == Kind::Comma);
    let may_shorten = may_shorten && has_comma && !tokens.touches_previous(open);
    for part in tokens.split_at_commas(tokens.inside(open)) {
        let is_key = tokens.kind(part.start + 1) == Kind::Colon || (may_shorten && part.len() == 1);
        if is_key && tokens.kind(part.start) == Kind::Name {
            let (line, name) = (tokens.line(part.start), Name::of(tokens.text(part.start)));
            questions.push(Question::Key { line, name, literal });
        } else if tokens.kind(part.start) != Kind::Hash {
            return;
        }
        // The next comma may be one between a closure's parameters.
        if tokens.top_level(part).filter(|&at| tokens.kind(at) == Kind::Pipe).count() % 2 == 1 {
            return;
        }
    }
}
