//! Omissions in Scala.

use std::ops::Range;

use crate::analysis::omissions::header::{Call, Header};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::analysis::omissions::side::{Declared, Side};
use crate::base::{DefinitionKind, Name};
use crate::index::graph::{Direction, Vertex};
use crate::syntax::token::{Kind, Tokens};

pub struct Scala;

impl OmissionHooks for Scala {
    fn may_take_other_arguments(&self, callee: &Declared<'_>, _call: &Call) -> bool {
        let header = callee.header();
        // Without a list of its own, the arguments are those of the result.
        let first_list = header.signature.split_once('(').map_or("", |(_, rest)| rest);
        let has_no_list = callee.definition.kind != DefinitionKind::Class && !header.has_parameters;
        // Several arguments for one parameter make a tuple.
        let may_take_tuple = match header.types[..] {
            [only] => only.is_none_or(|it| ["Any", "AnyRef", "Object"].map(Name::of).contains(&it)),
            _ => false,
        };
        has_no_list || may_take_tuple || first_list.starts_with("implicit ") || first_list.starts_with("using ")
    }

    fn may_spread(&self, tokens: &Tokens, arguments: Range<usize>) -> bool {
        tokens.kind_before(arguments.end) == Kind::Star || tokens.text(arguments.start) == "using"
    }

    fn has_factory(&self, side: &Side<'_>, class: Vertex) -> bool {
        side.hierarchy(class, Direction::Forward).into_iter().any(|it| !side.members_named(it, "apply").is_empty())
    }

    fn implies_method(&self, class: &Header, name: &str) -> bool {
        ["apply", "copy", "wait"].contains(&name) && !class.has_word("trait")
    }
}
