//! Which of several namesakes a use of their name means: the one of the best rank and, of those, the nearest.

use std::cmp::Reverse;

use super::Lookup;
use crate::base::{DefinitionKind, Traits, Usage};
use crate::index::resolve::modules::shared_folders;
use crate::index::resolve::value::Symbol;

/// How well a symbol suits the way in which its name is used. The best stands first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// What the usage asks for: a class for a type, a function for a call, a variable for a value.
    Exact,
    /// It often stands in: a variable that is called, or a function that is passed on.
    Usual,
    /// It can stand in: an alias for a type, or a singleton for a value.
    Possible,
    /// A class for a value or a call, or a variable for a type.
    Unusual,
    LastResort,
}

/// How far a symbol lies from the file that names it. The nearest stands first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    SameFile,
    Included,
    /// In another file, which has so many leading folders in common with this one.
    Elsewhere(Reverse<usize>),
    /// In a file that this one is hardly ever built with.
    Remote,
}

impl Lookup<'_> {
    /// `None` if the symbol cannot be used that way.
    pub fn rank(&self, symbol: Symbol, usage: Usage) -> Option<Rank> {
        use DefinitionKind::{Class, Declaration, Function, Macro, Type, Variable};
        let info = self.program.info(symbol);
        let are_separate = self.rules.separate_methods && info.owner.is_some() && !info.traits.has(Traits::ENUM_MEMBER);
        match (usage, info.kind) {
            (Usage::Macro, kind) => (kind == Macro).then_some(Rank::Exact),
            (Usage::Call, Macro) => self.rules.calls_macros.then_some(Rank::Exact),
            (_, Macro) => None,
            (_, Class) => Some(self.rank_of_class(symbol, usage)),
            (Usage::Type, Type) => Some(Rank::Possible),
            (Usage::Type, Variable) if self.rules.overloads || are_separate => None,
            (Usage::Type, kind) => self.semantics.rank_as_type(kind),
            (Usage::Call, Function | Declaration) | (Usage::Value, Variable) => Some(Rank::Exact),
            (Usage::Call, Variable) | (Usage::Value, Function | Declaration) if are_separate => None,
            (Usage::Value, Function | Declaration) if info.traits.has(Traits::SETTER) => Some(Rank::Possible),
            (Usage::Call, Variable) | (Usage::Value, Function | Declaration) => Some(Rank::Usual),
            _ => Some(Rank::LastResort),
        }
    }

    fn rank_of_class(&self, class: Symbol, usage: Usage) -> Rank {
        let is_singleton = self.program.info(class).traits.has(Traits::SINGLETON);
        // Type arguments choose again, so the bare name goes to the class without any.
        let wants_arguments = self.rules.generic_overloads && self.program.info(class).type_parameters > 0;
        // An interface that shares a class's name only adds to it.
        let is_addition = self.rules.computed_types && self.program.info(class).traits.has(Traits::INTERFACE);
        match usage {
            Usage::Type if is_addition => Rank::Usual,
            _ if is_addition => Rank::LastResort,
            Usage::Type if is_singleton || wants_arguments => Rank::Usual,
            Usage::Type => Rank::Exact,
            Usage::Value if wants_arguments => Rank::LastResort,
            _ if is_singleton => Rank::Possible,
            _ => Rank::Unusual,
        }
    }

    /// A symbol that is bound to its file is seen only from there, and from the files that include it.
    pub fn can_reach(&self, symbol: Symbol) -> bool {
        let info = self.program.info(symbol);
        !info.is_file_bound || info.file as usize == self.file || info.owner.is_some() || self.includes(info.file)
    }

    pub fn distance(&self, symbol: Symbol) -> Distance {
        let file = self.program.info(symbol).file as usize;
        if file == self.file {
            return Distance::SameFile;
        }
        self.semantics.distance(self, symbol).unwrap_or_else(|| {
            let other = &self.program.files[file];
            // Code of the default build means that build's definition.
            if other.facts.is_opt_in && !self.facts.is_opt_in {
                Distance::Remote
            } else {
                Distance::Elsewhere(Reverse(shared_folders(&self.source.path, &other.path)))
            }
        })
    }
}
