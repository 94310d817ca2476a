//! Omissions in Ruby.

use std::ops::Range;

use crate::analysis::omissions::header::Call;
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::analysis::omissions::side::{Declared, Side};
use crate::base::{DefinitionKind, Name, Traits};
use crate::index::graph::{Direction, Vertex};
use crate::syntax::token::{Kind, Tokens};

/// A file with one of these may define a method whose name it never spells.
const DEFINERS: [&str; 5] = ["_eval", "_exec", "const_set", "define_method", "define_singleton_method"];

pub struct Ruby;

impl OmissionHooks for Ruby {
    fn may_uncover_inherited(&self, removed: &Declared<'_>) -> bool {
        let (name, traits) = (&*removed.definition.name, removed.definition.traits);
        // Without a superclass, it may only have reopened a library's class.
        if removed.definition.kind == DefinitionKind::Class {
            return !removed.signature().contains('<');
        }
        // Another module that is mixed in may have the method too, and `extend` is not followed.
        let is_mixed_in = removed.parent_header().is_none_or(|it| it.has_word("module")) && !traits.has(Traits::STATIC);
        let may_be_extended = traits.has(Traits::STATIC) && removed.file.text.contains("extend ");
        let has_made_superclass = removed.parent_header().is_some_and(|it| it.signature.contains(['(', '[', '.']));
        let is_operator = !name.starts_with(|first: char| first.is_alphabetic() || first == '_');
        (removed.definition.kind == DefinitionKind::Function && is_mixed_in)
            || may_be_extended
            || has_made_superclass
            || is_operator
            || removed.rules().root_methods.iter().any(|it| it == name)
    }

    fn may_define_any_name(&self, text: &str) -> bool {
        DEFINERS.iter().any(|it| text.contains(it))
    }

    /// A symbol can be handed to a method that defines it.
    fn quoted_names(&self, tokens: &Tokens) -> Vec<Name> {
        (0..tokens.len()).filter_map(|at| tokens.text(at).strip_prefix(':')).map(Name::of).collect()
    }

    /// Pairs are gathered into one argument, and a block is none.
    fn may_spread(&self, tokens: &Tokens, arguments: Range<usize>) -> bool {
        tokens.top_level(arguments).any(|at| {
            matches!(tokens.kind(at), Kind::Colon | Kind::FatArrow | Kind::Star | Kind::Ampersand)
                || tokens.text(at) == "**"
        })
    }

    fn may_omit_brackets(&self) -> bool {
        true
    }

    fn spelled_callee<'t>(&self, tokens: &Tokens<'t>, name: usize) -> &'t str {
        let is_construction = tokens.text(name) == "new" && tokens.kind_before(name) == Kind::Dot;
        tokens.text(if is_construction { name.saturating_sub(2) } else { name })
    }

    fn may_take_other_arguments(&self, callee: &Declared<'_>, _call: &Call) -> bool {
        let has_made_superclass =
            callee.definition.kind == DefinitionKind::Class && callee.signature().contains(['(', '[', '.']);
        has_made_superclass || callee.file.text.contains("prepend ") || self.may_define_any_name(&callee.file.text)
    }

    fn delegating_words(&self) -> &'static [&'static str] {
        &[]
    }

    fn has_factory(&self, side: &Side<'_>, class: Vertex) -> bool {
        let has_other_part = side.types_named(Name::of(side.name(class))).len() > 1;
        has_other_part
            || side.hierarchy(class, Direction::Forward).into_iter().any(|it| !side.members_named(it, "new").is_empty())
    }
}
