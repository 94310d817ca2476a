//! Omissions in Python and Cython.

use std::ops::Range;

use crate::analysis::omissions::header::{Call, Header, Override};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::analysis::omissions::side::{Declared, Side};
use crate::base::{Definition, DefinitionKind, Traits};
use crate::index::graph::{Direction, Vertex};
use crate::syntax::Shape;
use crate::syntax::token::{Kind, Tokens};

/// These leave the parameters as they are, or make them from the fields of a class.
const PLAIN_DECORATORS: [&str; 13] = [
    "abstractmethod",
    "asynccontextmanager",
    "cache",
    "classmethod",
    "contextmanager",
    "dataclass",
    "final",
    "lru_cache",
    "overload",
    "override",
    "runtime_checkable",
    "staticmethod",
    "total_ordering",
];

#[derive(PartialEq, Eq)]
pub enum Python {
    Plain,
    Cython,
}

impl OmissionHooks for Python {
    /// A class may have its other part in a template, and Python code cannot tell what `__cinit__` takes.
    fn may_define_any_name(&self, _text: &str) -> bool {
        *self == Self::Cython
    }

    /// A decorator that comes or goes may give the function any signature.
    fn may_hide_signature(&self, old: &Header, new: &Header) -> bool {
        decorators(old) != decorators(new)
    }

    fn may_take_other_arguments(&self, callee: &Declared<'_>, _call: &Call) -> bool {
        let (header, traits) = (callee.header(), callee.definition.traits);
        let is_class = callee.definition.kind == DefinitionKind::Class;
        let keyword = if is_class { "class" } else { "def" };
        let decorators =
            header.signature.split(&format!("{keyword} {}", callee.definition.name)).next().unwrap_or_default();
        let is_plain = |decorator: &str| {
            let name = decorator.split(['(', ' ']).next().and_then(|path| path.rsplit('.').next());
            name.is_some_and(|name| PLAIN_DECORATORS.contains(&name))
        };
        let is_made_otherwise =
            (header.has_word("metaclass") && !header.has_word("ABCMeta")) || (is_class && header.has_word("init"));
        !decorators.split('@').skip(1).all(is_plain) || is_made_otherwise || traits.has(Traits::LOCAL)
    }

    /// A receiver of an unusual name passes for a parameter, and a `cls` after `self` for a receiver.
    fn may_miscount_parameters(&self, function: &Declared<'_>) -> bool {
        let names = ["self", "cls", "staticmethod"].iter().filter(|word| function.header().has_word(word));
        let is_method = function.parent_header().is_some_and(|parent| parent.has_word("class"));
        (is_method && names.count() == 0)
            || ["(self, cls", "(cls, self"].iter().any(|it| function.signature().contains(it))
    }

    fn delegating_words(&self) -> &'static [&'static str] {
        &[]
    }

    fn takes_its_fields(&self, class: &Header) -> bool {
        class.has_word("dataclass") || class.has_word("NamedTuple")
    }

    fn is_required_field(&self, field: &Header) -> bool {
        !field.has_value && !field.has_word("ClassVar") && !field.has_word("KW_ONLY")
    }

    fn has_factory(&self, side: &Side<'_>, class: Vertex) -> bool {
        side.hierarchy(class, Direction::Forward).into_iter().any(|it| !side.members_named(it, "__new__").is_empty())
    }

    fn may_take_receiver(&self, function: &Header) -> bool {
        function.has_word("self")
    }

    fn parameter_keywords(&self, tokens: &Tokens, shape: &Shape) -> Option<Vec<String>> {
        let mut names = Vec::new();
        for parameter in tokens.split_at_commas(tokens.inside(shape.parameters.start)) {
            // `**options` takes any name.
            if tokens.kind(parameter.start + 1) == Kind::Star || tokens.text(parameter.start) == "**" {
                return None;
            }
            names.push(tokens.text(parameter.start).to_owned());
        }
        Some(names)
    }

    fn is_keyword_argument(&self, tokens: &Tokens, start: usize) -> bool {
        tokens.kind(start + 1) == Kind::Assign
    }

    fn may_spread(&self, tokens: &Tokens, arguments: Range<usize>) -> bool {
        tokens.split_at_commas(arguments).any(|argument| tokens.text(argument.start).starts_with('*'))
    }

    fn is_abstract_method(&self, method: &Definition, header: &Header) -> bool {
        method.traits.has(Traits::ABSTRACT) || header.has_word("abstractmethod")
    }

    /// It took all the arguments of its base, and cannot take those that the base now requires.
    fn is_outdated(&self, method: Override) -> bool {
        method.own.arity.end >= method.old_base.arity.end && method.own.arity.end <= method.new_base.arity.start
    }
}

fn decorators(function: &Header) -> Option<&str> {
    function.signature.split("def ").next()
}
