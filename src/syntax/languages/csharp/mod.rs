//! What is particular to reading C#.

mod outline;
mod references;

use std::ops::Range;

use crate::base::{Binding, Definition, DefinitionKind, Traits, Visibility};
use crate::syntax::Shape;
use crate::syntax::definitions::{Candidate, CandidateHooks};
use crate::syntax::fingerprint::Layout;
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::{ImportReader, join_names};
use crate::syntax::language::OutlineRules;
use crate::syntax::outline::OutlineStyle;
use crate::syntax::token::{Kind, Tokens};
pub use outline::block_of_extension;

pub struct CSharp;

impl DefinitionHooks for CSharp {
    /// An `#if` may part a member's header from its body or value, which the parser cannot follow.
    fn branch_continues_member(&self, tokens: &Tokens, first: usize) -> bool {
        matches!(tokens.kind(first), Kind::Semicolon | Kind::FatArrow)
            || matches!(tokens.kind_before(first), Kind::Assign | Kind::FatArrow)
    }

    fn finish_definitions(&self, tokens: &Tokens, definitions: &mut [Definition], shapes: &mut [Shape]) {
        outline::mark_members_of_extensions(tokens, definitions, shapes);
    }

    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }

    /// `using A.B`, `using static A.B` and `using C = A.B`. An alias of `List<A>`, `A[]` or a tuple keeps that text.
    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        let tokens = reader.tokens;
        reader.exported = tokens.text(statement.start) == "global";
        let sign = statement.clone().find(|&at| tokens.kind(at) == Kind::Assign);
        let start = sign.unwrap_or(statement.start) + 1;
        let is_in_path = |at| tokens.kind(at).is_word() || matches!(tokens.kind(at), Kind::Dot | Kind::Scope);
        let end = (start..statement.end).find(|&at| !is_in_path(at)).unwrap_or(statement.end);
        let path = join_names(tokens, start..end);
        let Some(sign) = sign else { return reader.add(&path, Binding::Everything, statement.start) };
        let binding = Binding::Module { alias: Some(tokens.text(sign - 1).into()) };
        if end == statement.end && !path.is_empty() {
            return reader.add(&path, binding, statement.start);
        }
        let text: Vec<&str> = (start..statement.end).map(|at| tokens.text(at)).collect();
        reader.add(&text.join(" "), binding, statement.start);
        // The file depends on that type all the same.
        if !path.is_empty() {
            reader.add(&path, Binding::File, statement.start);
        }
    }

    fn whole_text(&self, _rules: &OutlineRules, tokens: &Tokens) -> String {
        outline::only_tokens(tokens)
    }
}

impl Layout for CSharp {}

impl CandidateHooks for CSharp {
    fn add_traits(&self, tokens: &Tokens, candidate: &Candidate, definition: &mut Definition) {
        let (shape, traits) = (&candidate.shape, &mut definition.traits);
        let first_parameter = tokens.top_level(shape.parameters.start + 1..shape.parameters.end);
        let mut words = first_parameter.take_while(|&at| tokens.kind(at) != Kind::Name);
        traits.set(Traits::EXTENSION_METHOD, words.any(|at| tokens.bytes(at) == b"this"));
        let mut header = tokens.top_level(shape.whole.start..shape.name.start);
        if header.any(|at| tokens.bytes(at) == b"protected" && tokens.bytes(at + 1) == b"internal") {
            traits.add(Traits::ALSO_INTERNAL);
        }
        match tokens.bytes(shape.name.start.wrapping_sub(1)) {
            b"struct" | b"enum" => traits.add(Traits::VALUE_TYPE),
            b"." => traits.add(Traits::EXPLICIT_IMPLEMENTATION),
            b"implicit" => traits.add(Traits::IMPLICIT_CONVERSION),
            _ => {}
        }
    }

    /// A namespace takes no modifier, and hides nothing in it.
    fn fixed_visibility(&self, definition: &Definition, _is_member: bool) -> Option<Visibility> {
        (definition.kind == DefinitionKind::Namespace).then_some(Visibility::Public)
    }

    /// Square brackets hold attributes at the start of a parameter. Later ones make an array.
    fn skip_in_parameter(&self, tokens: &Tokens, parameter: &Range<usize>, at: usize) -> Option<usize> {
        if at != parameter.start || tokens.kind(at) != Kind::OpenSquare {
            return None;
        }
        tokens.top_level(parameter.clone()).find(|&at| tokens.kind(at) != Kind::OpenSquare)
    }
}
