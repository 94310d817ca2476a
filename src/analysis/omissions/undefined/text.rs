//! What the tokens of a file tell about the names in it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::{Marks, has_any};
use super::openings::Openings;
use super::questions;
use super::words::{Word, words};
use crate::base::text::decode;
use crate::base::{Name, Role, Traits};
use crate::index::build::Built;
use crate::index::graph::Vertex;
use crate::index::resolve::{Absence, Access, Question};
use crate::syntax;
use crate::syntax::language::{Language, role_of};

/// The files of one tree, each read on first use.
pub struct Texts<'t> {
    pub index: &'t Built,
    read: RefCell<FxHashMap<Vertex, Option<Rc<Text>>>>,
}

pub struct Text {
    pub text: String,
    pub role: Role,
    /// Each name with the places where it stands, in order. A string that holds only a name is one of them.
    words: FxHashMap<Name, Vec<Word>>,
    pub questions: Vec<Question>,
    /// The name of each definition outside the functions and of each field, after its parent's name.
    pub members: FxHashSet<(Name, Name)>,
    /// The file's module may have names that stand nowhere in it.
    pub is_open: bool,
    pub marks: Marks,
    pub openings: Openings,
}

impl<'t> Texts<'t> {
    pub fn of(index: &'t Built) -> Self {
        Self { index, read: RefCell::default() }
    }

    pub fn get(&self, file: Vertex) -> Option<Rc<Text>> {
        let read = || {
            let (source, path) = (&self.index.source, self.index.graph().vertex(file).0);
            let bytes = source.read(&source.find(path).ok()??).ok()?;
            Text::read(path, decode(&bytes)?.text.into_owned()).map(Rc::new)
        };
        self.read.borrow_mut().entry(file).or_insert_with(read).clone()
    }

    pub fn at_path(&self, path: &str) -> Option<(Vertex, Rc<Text>)> {
        let file = self.index.graph().with_id(path)?;
        Some((file, self.get(file)?))
    }
}

impl Text {
    fn read(path: &str, text: String) -> Option<Self> {
        let language = Language::of_file(path, &text)?;
        let (parsed, rules) = (syntax::parse(language, &text).ok()?, &language.grammar().omissions.undefined);
        let (words, questions) = (words(&parsed.tokens), questions::of(&parsed));
        let openings = Openings::of(&parsed, rules);
        let marks = Marks::of(&parsed, rules);

        let facts = syntax::facts(parsed);
        let name_at = |index: u32| Name::of(&facts.definitions[index as usize].name);
        let defined = facts.definitions.iter().filter(|it| !it.traits.has(Traits::LOCAL));
        let defined = defined.map(|it| (it.parent.map(name_at).unwrap_or_default(), Name::of(&it.name)));
        let members = defined.chain(facts.fields.iter().map(|field| (name_at(field.class), field.name))).collect();
        let (role, is_open) =
            (role_of(path, text.as_bytes()), has_any(&format!("\n{text}"), &rules.opening_file_texts));
        Some(Self { text, role, words, questions, members, is_open, marks, openings })
    }

    pub fn words(&self, name: Name) -> &[Word] {
        self.words.get(&name).map_or(&[], Vec::as_slice)
    }

    /// Where the absent name stands. The name of an import may stand below the line of its statement.
    pub fn word_of(&self, absence: &Absence) -> Option<Word> {
        let words = self.words(absence.name);
        let mut from_line = words[words.partition_point(|word| word.line < absence.line)..].iter().copied();
        let first = from_line.clone().next()?;
        match absence.access {
            Access::Import | Access::ImportPath | Access::Export | Access::Bare => Some(first),
            _ if first.line != absence.line => None,
            Access::PathStart => Some(first),
            _ => from_line.by_ref().take_while(|it| it.line == first.line).find(|it| it.is_member()).or(Some(first)),
        }
    }

    pub fn spelling(&self, word: Word) -> &str {
        &self.text[word.start as usize..word.end as usize]
    }
}
