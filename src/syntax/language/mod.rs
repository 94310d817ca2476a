//! The languages: their descriptions in `grammars/`, their queries in `queries/`, and which one a file is in.

mod extending;
mod grammar;
mod keyword;
mod omissions;
mod references;
mod resolution;
mod role;
mod stubs;
mod tree;
mod unparsed;
mod words;

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::front_end::FrontEnd;
use super::hooks::DefinitionHooks;
use super::references::ReferenceHooks;
use crate::base::file_name;
pub use grammar::*;
pub use keyword::Keyword;
pub use omissions::{Conversions, Implementers, OmissionRules, UndefinedRules};
pub use references::*;
pub use resolution::{ClassScope, Numbers, Overriding, ResolutionRules};
pub use role::role_of;
pub use stubs::StubRules;
pub use tree::TreeRules;
pub use unparsed::{is_parsed, is_unparsed_code, is_unparsed_schema};
pub use words::Words;

/// The first language that is registered for each.
static BY_EXTENSION: LazyLock<FxHashMap<&str, &Language>> = LazyLock::new(|| {
    Language::all()
        .iter()
        .rev()
        .flat_map(|language| language.extensions.iter().map(move |&it| (it, language)))
        .collect()
});

/// A language with one parser. Its parts load on first use.
pub struct Language {
    /// As shown to users. TSX is `typescript` too.
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub(super) description: &'static str,
    pub queries: &'static [&'static str],
    /// Only the generic tier reads references through a query.
    pub(super) reference_query: Option<&'static str>,
    pub(super) parser: fn() -> tree_sitter::Language,
    pub(super) front_end: &'static dyn FrontEnd,
    pub(super) definition_hooks: &'static dyn DefinitionHooks,
    pub(super) reference_hooks: &'static dyn ReferenceHooks,
    pub(super) markup: bool,
    /// It declares an interface that code is generated from. Only guides read it, so it is in no score and no graph.
    pub is_schema: bool,
    pub(super) loaded: OnceLock<Loaded>,
}

pub(super) struct Loaded {
    grammar: Grammar,
    keywords: Words<Keyword>,
    known_words: OnceLock<Words<()>>,
}

impl Language {
    pub fn all() -> &'static [Self] {
        &super::languages::LANGUAGES
    }

    /// By the name alone. Of two languages that share an extension, this gives the one that is registered for it.
    /// It never gives a schema's language.
    pub fn of_path(path: &str) -> Option<&'static Self> {
        Self::of_extension(path).filter(|language| !language.is_schema)
    }

    /// The language of a schema, such as a `.proto` file.
    pub fn of_schema(path: &str) -> Option<&'static Self> {
        Self::of_extension(path).filter(|language| language.is_schema)
    }

    fn of_extension(path: &str) -> Option<&'static Self> {
        let (_, extension) = file_name(path).rsplit_once('.')?;
        BY_EXTENSION.get(extension).copied()
    }

    /// By the name and, where two languages share an extension, by the text.
    pub fn of_file(path: &str, text: &str) -> Option<&'static Self> {
        let by_name = Self::of_path(path)?;
        Some(by_name.definition_hooks.other_language(path, text).unwrap_or(by_name))
    }

    /// The position in [`Language::all`].
    pub fn index(&self) -> usize {
        (std::ptr::from_ref(self).addr() - Self::all().as_ptr().addr()) / size_of::<Self>()
    }

    /// Whether it is read by the generic tier, which always parses the whole file.
    #[cfg(test)]
    pub fn is_generic(&self) -> bool {
        self.reference_query.is_some()
    }

    pub fn grammar(&self) -> &Grammar {
        &self.loaded().grammar
    }

    pub fn keywords(&self) -> &Words<Keyword> {
        &self.loaded().keywords
    }

    /// The words that the parser may tell from other names, such as `async`. It has a kind of node for each.
    pub fn known_words(&self) -> &Words<()> {
        self.loaded().known_words.get_or_init(|| {
            let parser = self.parser();
            let kinds = (0..parser.node_kind_count() as u16)
                .filter(|&kind| parser.node_kind_is_visible(kind))
                .filter_map(|kind| {
                    // A named kind may be a word too, as `self` is, but `call_expression` is none.
                    parser.node_kind_for_id(kind).filter(|name| !parser.node_kind_is_named(kind) || !name.contains('_'))
                });
            let spellings = kinds.flat_map(|kind| kind.split([' ', '!'])).filter(|word| !word.is_empty());
            let words: Vec<String> = spellings.map(str::to_owned).collect();
            words.iter().map(|word| (word, ())).collect()
        })
    }

    pub fn parser(&self) -> tree_sitter::Language {
        (self.parser)()
    }

    fn loaded(&self) -> &Loaded {
        self.loaded.get_or_init(|| {
            let mut grammar = extending::load(self.description).expect("a test loads every embedded grammar");
            grammar.syntax.markup = self.markup;
            let words = grammar.keywords.iter();
            let keywords = words.flat_map(|(part, words)| words.iter().map(|word| (word, *part)));
            Loaded { keywords: keywords.collect(), known_words: OnceLock::new(), grammar }
        })
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_grammar_loads_and_gives_each_word_one_part() {
        for language in Language::all() {
            for (part, words) in &language.grammar().keywords {
                assert!(
                    words.iter().all(|word| language.keywords().get(word.as_bytes()) == Some(*part)),
                    "{language:?}"
                );
            }
        }
    }

    #[test]
    fn the_extension_of_the_file_and_not_of_a_folder_decides() {
        assert_eq!(Language::of_path("a.js/b.tsx").unwrap().name, "typescript");
        assert!(Language::of_path("a.js/README").is_none());
    }
}
