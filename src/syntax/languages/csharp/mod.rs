//! What is particular to reading C#.

mod outline;
mod references;

use std::ops::Range;

use crate::base::{Binding, Definition, DefinitionKind, Traits, Visibility};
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

    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }

    /// `using A.B`, `using static A.B` and `using C = A.B`. An alias of a tuple or an array names nothing.
    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        let tokens = reader.tokens;
        reader.exported = tokens.text(statement.start) == "global";
        let sign = statement.clone().find(|&at| tokens.kind(at) == Kind::Assign);
        let start = sign.unwrap_or(statement.start) + 1;
        let end = (start..statement.end).find(|&at| tokens.kind(at) == Kind::Less).unwrap_or(statement.end);
        match sign {
            None => reader.add(&join_names(tokens, start..end), Binding::Everything, statement.start),
            Some(sign) if tokens.kind_before(end) == Kind::Name => {
                let alias = Some(tokens.text(sign - 1).into());
                reader.add(&join_names(tokens, start..end), Binding::Module { alias }, statement.start);
            }
            Some(_) => {}
        }
    }

    fn whole_text(&self, _rules: &OutlineRules, tokens: &Tokens) -> String {
        outline::only_tokens(tokens)
    }
}

impl Layout for CSharp {}

impl CandidateHooks for CSharp {
    fn add_traits(&self, tokens: &Tokens, candidate: &Candidate, definition: &mut Definition) {
        let parameters = &candidate.shape.parameters;
        definition
            .traits
            .set(Traits::EXTENSION_METHOD, !parameters.is_empty() && tokens.text(parameters.start + 1) == "this");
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
