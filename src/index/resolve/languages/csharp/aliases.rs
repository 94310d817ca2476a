//! Reads the type of an alias from its text, as in `using Rows = System.Collections.Generic.List<Shop.Row>`.

use super::Site;
use super::names::outside_type;
use super::types::{applied, nullable};
use crate::base::Name;
use crate::index::resolve::value::{Value, ValueKind};

/// The most words and signs of one type that are read. It also bounds the recursion.
const LONGEST: usize = 128;

/// Whether an import's module is the text of a type, and no path.
pub fn is_spelled(module: &str) -> bool {
    module.contains([' ', '<', '[']) || super::names::is_keyword(Name::of(module))
}

impl Site<'_> {
    pub fn spelled(&self, text: &str) -> Value {
        let is_sign = |it: char| !it.is_alphanumeric() && it != '_' && it != '@';
        let pieces = text.split_inclusive(is_sign).flat_map(|piece| {
            let word = piece.trim_end_matches(is_sign);
            [word, piece[word.len()..].trim()]
        });
        let mut words: Vec<&str> = pieces.filter(|word| !word.is_empty() && *word != ":").take(LONGEST).collect();
        words.reverse();
        Spelling { site: *self, words }.value().into_type()
    }
}

struct Spelling<'s> {
    site: Site<'s>,
    /// Those that are not yet read, the next one last.
    words: Vec<&'s str>,
}

impl Spelling<'_> {
    fn eat(&mut self, word: &str) -> bool {
        self.words.pop_if(|next| *next == word).is_some()
    }

    fn value(&mut self) -> Value {
        let mut value = if self.eat("(") { Value::generic(ValueKind::Tuple, self.list()) } else { self.path() };
        loop {
            value = match () {
                () if self.eat("?") => nullable(value),
                () if self.eat("[") && self.eat("]") => Value::array(value),
                () => return value,
            };
        }
    }

    /// Reads up to and over a closing bracket. A part of a tuple may have a name.
    fn list(&mut self) -> Vec<Value> {
        let mut parts = Vec::new();
        loop {
            let part = self.value();
            parts.push(match self.words.pop_if(|next| !matches!(*next, "," | ")" | ">")) {
                Some(name) => Value::generic(ValueKind::Field(Name::of(name)), [part]),
                None => part,
            });
            if self.words.pop() != Some(",") {
                return parts;
            }
        }
    }

    fn path(&mut self) -> Value {
        let site = self.site;
        let mut owner = self.eat("global").then(|| Value::of(ValueKind::Module(site.own.home)));
        while let Some(name) = self.words.pop().map(Name::of) {
            let arguments = if self.eat("<") { self.list() } else { Vec::new() };
            let found = match owner.map(|owner| owner.kind) {
                None => {
                    Some(site.type_named(name, arguments.len())).filter(|it| !matches!(it.kind, ValueKind::Outside(_)))
                }
                Some(ValueKind::Module(scope)) => site.in_namespace(scope, name, arguments.len()),
                Some(ValueKind::Defined(class)) => site.type_in(site.program.info(class).scope, name, arguments.len()),
                Some(_) => None,
            };
            let value = match found.unwrap_or_else(|| outside_type(name)).kind {
                ValueKind::Outside(name) => applied(name, &arguments),
                kind => Value::generic(kind, arguments),
            };
            if !self.eat(".") {
                return value;
            }
            owner = Some(value);
        }
        Value::UNKNOWN
    }
}
