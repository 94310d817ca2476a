//! Spells a definition's signature from its tokens, which hold no comments, stepping over every body and initializer.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::extract::Parsed;
use crate::extract::token::Kind;
use crate::language::Family;
use crate::model::{DefinitionKind, Traits};

/// Bounds what one signature reads, as each of thousands of variables may share one statement.
const MOST_TOKENS: usize = 4000;

pub struct Signatures<'p> {
    parsed: &'p Parsed<'p>,
    /// From the first token of each body and initializer to the token after it.
    bodies: FxHashMap<usize, usize>,
}

impl<'p> Signatures<'p> {
    pub fn of(parsed: &'p Parsed<'p>) -> Self {
        let bodies =
            (0..parsed.shapes.len()).map(|definition| body(parsed, definition)).filter(|body| !body.is_empty());
        Self { parsed, bodies: bodies.map(|body| (body.start, body.end)).collect() }
    }

    pub fn spell(&self, definition: usize) -> String {
        let (tokens, shape) = (&self.parsed.tokens, &self.parsed.shapes[definition]);
        if shape.whole.is_empty() {
            return self.directive(definition);
        }
        let mut kept = self.without_bodies(shape.whole.start..self.end(definition));
        let closes = |at: &mut usize| {
            *at >= shape.name.end
                && matches!(tokens.kind(*at), Kind::Assign | Kind::Colon | Kind::Semicolon | Kind::Comma)
        };
        while kept.pop_if(closes).is_some() {}
        self.join(&kept, shape.name.start)
    }

    /// The token at which the implementation starts.
    fn end(&self, definition: usize) -> usize {
        let (tokens, shape) = (&self.parsed.tokens, &self.parsed.shapes[definition]);
        let (body, definition) = (body(self.parsed, definition), &self.parsed.definitions[definition]);
        let has_body = !body.is_empty() && body.start >= shape.name.end;
        let end = if has_body { body.start } else { shape.whole.end };
        let first = |wanted: Kind, from: usize| tokens.top_level(from..end).find(|&at| tokens.kind(at) == wanted);
        let cut = match (definition.kind, self.parsed.language.grammar().family) {
            // A constructor's initializer list, a constant's arguments and `Type name(value)` stand before any body.
            (DefinitionKind::Function, Family::C) => first(Kind::Colon, shape.parameters.end.max(shape.name.end)),
            (DefinitionKind::Variable, Family::Jvm) if definition.traits.has(Traits::ENUM_MEMBER) => {
                Some(shape.name.end)
            }
            (DefinitionKind::Variable, Family::C) if tokens.kind(shape.name.end) == Kind::OpenParen => {
                Some(shape.name.end)
            }
            (DefinitionKind::Macro, _) => Some(shape.name.end),
            (DefinitionKind::Variable, _) if !has_body => first(Kind::Assign, shape.name.end),
            _ => None,
        };
        cut.unwrap_or(end)
    }

    /// Another definition's body may lie inside, as in `int a = 1, b;` or `struct { ... } name`.
    fn without_bodies(&self, range: Range<usize>) -> Vec<usize> {
        let mut kept = Vec::new();
        let mut at = range.start;
        while at < range.end && kept.len() < MOST_TOKENS {
            // A body without braces starts where its first member does.
            if let Some(&end) = self.bodies.get(&at).filter(|_| at > range.start) {
                kept.pop_if(|last| self.parsed.tokens.kind(*last) == Kind::Assign);
                at = end;
            } else {
                kept.push(at);
                at += 1;
            }
        }
        kept
    }

    /// On one line, but for decorators and attributes that have their own.
    fn join(&self, kept: &[usize], name: usize) -> String {
        let tokens = &self.parsed.tokens;
        let mut text = String::new();
        let (mut depth, mut in_attribute) = (0usize, false);
        for (position, &at) in kept.iter().enumerate() {
            let kind = tokens.kind(at);
            let wraps = tokens.starts_line(at);
            if let Some(&last) = position.checked_sub(1).map(|last| &kept[last]) {
                let hugs = matches!(tokens.kind(last), Kind::OpenParen | Kind::OpenSquare)
                    || matches!(kind, Kind::CloseParen | Kind::CloseSquare | Kind::Comma);
                if wraps && depth == 0 && in_attribute && at <= name {
                    text.push('\n');
                } else if wraps && kind == Kind::CloseParen && tokens.kind(last) == Kind::Comma {
                    text.pop();
                } else if tokens.list[last].end < tokens.list[at].start && !hugs {
                    text.push(' ');
                }
            }
            if position == 0 || (wraps && depth == 0) {
                in_attribute = matches!(kind, Kind::At | Kind::Hash);
            }
            depth = (depth + usize::from(kind.is_opener())).saturating_sub(usize::from(kind.is_closer()));
            text.push_str(&tokens.text(at).replace("\r\n", "\n"));
        }
        text
    }

    /// A macro of the preprocessor has no tokens. Only brackets that touch its name hold parameters.
    fn directive(&self, definition: usize) -> String {
        let definition = &self.parsed.definitions[definition];
        let span = definition.span.start_byte as usize..definition.span.end_byte as usize;
        let text = self.parsed.tokens.text.get(span).unwrap_or_default();
        let rest = text.split_once("define").and_then(|(_, rest)| rest.split_once(&*definition.name));
        let parameters = rest.and_then(|(_, rest)| rest.strip_prefix('(')?.split_once(')')).map(|(inside, _)| {
            format!("({})", inside.split_whitespace().filter(|word| *word != "\\").collect::<Vec<_>>().join(" "))
        });
        format!("#define {}{}", definition.name, parameters.unwrap_or_default())
    }
}

/// The body of a Go interface opens with its keyword, which belongs in the signature.
fn body(parsed: &Parsed, definition: usize) -> Range<usize> {
    let body = &parsed.shapes[definition].body;
    let has_keyword = parsed.definitions[definition].traits.has(Traits::INTERFACE)
        && parsed.tokens.kind(body.start).is_word()
        && parsed.tokens.kind(body.start + 1) == Kind::OpenBrace;
    body.start + usize::from(has_keyword)..body.end
}
