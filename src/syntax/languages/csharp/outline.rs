//! What C#'s outline must keep and may shorten: local functions, constraints and expression bodies.

use std::ops::Range;

use super::CSharp;
use crate::base::{Definition, DefinitionKind, Traits};
use crate::syntax::Shape;
use crate::syntax::language::Keyword;
use crate::syntax::outline::{BraceHooks, Marker, Writer};
use crate::syntax::token::{Kind, Tokens};

/// Bounds the search back over type parameters, in tokens.
const LONGEST_TYPE: usize = 40;

impl BraceHooks for CSharp {
    /// No word announces a local function.
    #[inline]
    fn mark_token(&self, marker: &mut Marker, at: usize) -> Option<usize> {
        if marker.tokens.kind(at) == Kind::OpenParen && marker.tokens.mate(at) > at && is_parameter_list(marker, at) {
            marker.keep_enclosing();
        }
        None
    }

    /// The `class` of `where T : class` opens nothing.
    fn may_open_definition(&self, marker: &mut Marker, word: usize) -> bool {
        marker.tokens.kind(word + 1) == Kind::Name
            && !matches!(marker.tokens.kind_before(word), Kind::Colon | Kind::Comma)
    }

    fn stand_in(&self, writer: &mut Writer, at: usize) -> Option<usize> {
        // A member's body may be `=> value;`, which is left out like an initializer.
        if writer.tokens.kind(at) == Kind::FatArrow && writer.is_among_members() {
            return writer.shorten_value(at);
        }
        extension_block(writer, at)
    }

    /// An attribute of the assembly or module belongs to no member.
    fn end_of_part(&self, writer: &Writer, rest: Range<usize>) -> Option<usize> {
        let tokens = writer.tokens;
        let is_global = tokens.kind(rest.start) == Kind::OpenSquare
            && matches!(tokens.bytes(rest.start + 1), b"assembly" | b"module")
            && tokens.kind(rest.start + 2) == Kind::Colon;
        (is_global && writer.enclosing().is_none()).then(|| tokens.after(rest.start))
    }

    /// `namespace Name;`
    fn holds_rest_of_file(&self, tokens: &Tokens, member: &Range<usize>) -> bool {
        tokens.text(member.start) == "namespace"
    }
}

/// `Type name(...)` before a body. A false alarm only keeps a body that could have been left out.
fn is_parameter_list(marker: &Marker, open: usize) -> bool {
    let (tokens, next) = (marker.tokens, marker.tokens.after(open));
    if !matches!(tokens.kind(next), Kind::OpenBrace | Kind::FatArrow) && tokens.text(next) != "where" {
        return false;
    }
    let mut name = open.wrapping_sub(1);
    if tokens.kind(name) == Kind::Greater {
        let mut before = (0..name).rev().take(LONGEST_TYPE);
        name = before.find(|&at| tokens.kind(at) == Kind::Less).unwrap_or(0).wrapping_sub(1);
    }
    tokens.kind(name) == Kind::Name
        && matches!(
            tokens.kind_before(name),
            Kind::Name
                | Kind::Keyword(Keyword::Primitive)
                | Kind::Greater
                | Kind::CloseSquare
                | Kind::CloseParen
                | Kind::Question
                | Kind::Star
        )
}

/// The text with spaces for all that is no token, so that the parser reads the same branches as the scan.
pub fn only_tokens(tokens: &Tokens) -> String {
    let mut text = String::with_capacity(tokens.text.len());
    for (at, token) in tokens.list.iter().enumerate() {
        let gap = tokens.text.as_bytes().get(text.len()..token.start as usize).unwrap_or_default();
        text.extend(gap.iter().map(|&byte| if byte == b'\n' { '\n' } else { ' ' }));
        text.push_str(tokens.text(at));
    }
    text
}

/// Leaves out the header and braces of `extension<T>(List<T> list) where T : class { ... }`. Its members belong
/// to the class around it.
fn extension_block(writer: &mut Writer, at: usize) -> Option<usize> {
    if writer.tokens.kind(at) != Kind::Name || writer.tokens.bytes(at) != b"extension" {
        return None;
    }
    let brace = block_of_extension(writer.tokens, at)?;
    writer.hide(writer.tokens.mate(brace));
    Some(brace + 1)
}

/// The opening brace of the block, if the word `extension` starts one.
pub fn block_of_extension(tokens: &Tokens, word: usize) -> Option<usize> {
    // Bounds the search past the constraints.
    const LONGEST: usize = 100;
    let starts_member = matches!(tokens.kind_before(word), Kind::OpenBrace | Kind::CloseBrace | Kind::Semicolon);
    let receiver = if tokens.kind(word + 1) == Kind::Less { tokens.after_angles(word + 1)? } else { word + 1 };
    let next = tokens.after(receiver);
    let has_block = tokens.kind(next) == Kind::OpenBrace || tokens.text(next) == "where";
    if !starts_member || tokens.kind(receiver) != Kind::OpenParen || !has_block {
        return None;
    }
    let brace = tokens.top_level(next..tokens.len()).take(LONGEST).find(|&at| tokens.kind(at) == Kind::OpenBrace)?;
    (tokens.mate(brace) > brace).then_some(brace)
}

/// Gives each member of an `extension` block that block's header for its receiver.
pub fn mark_members_of_extensions(tokens: &Tokens, definitions: &mut [Definition], shapes: &mut [Shape]) {
    for class in 0..definitions.len() {
        let (holder, body) = (&definitions[class], shapes[class].body.clone());
        if holder.kind != DefinitionKind::Class || !holder.traits.has(Traits::STATIC) || body.is_empty() {
            continue;
        }
        for word in tokens.top_level(body.start + 1..body.end).filter(|&at| tokens.bytes(at) == b"extension") {
            let Some(brace) = block_of_extension(tokens, word) else { continue };
            let [first, end] = [brace, tokens.mate(brace)].map(|at| shapes.partition_point(|it| it.whole.start < at));
            for member in first..end {
                if definitions[member].parent == Some(class as u32) {
                    definitions[member].traits.add(Traits::EXTENSION_METHOD);
                    shapes[member].receiver = word..brace;
                }
            }
        }
    }
}
