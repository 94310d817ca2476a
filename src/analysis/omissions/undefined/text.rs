//! What the tokens of a file tell about the names in it.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::questions;
use crate::base::text::decode;
use crate::base::{DefinitionKind, Name, Role, Traits};
use crate::index::build::Built;
use crate::index::graph::Vertex;
use crate::index::resolve::{Absence, Access, Question};
use crate::syntax::language::{Keyword, Language, UndefinedRules, role_of};
use crate::syntax::token::{Kind, Tokens};
use crate::syntax::{self, Parsed, Shape};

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
    /// A macro that is called outside the functions may define anything.
    pub calls_macros: bool,
    /// The lines that say that a name may be missing.
    pub doubting_lines: Vec<u32>,
    /// The lines on which, or below which, a checker is told to be silent.
    pub silencing_lines: Vec<u32>,
    /// The indices of the types that may have members which stand nowhere in them.
    pub open_types: FxHashSet<u32>,
}

#[derive(Clone, Copy)]
pub struct Word {
    pub line: u32,
    pub start: u32,
    end: u32,
    pub follows_dot: bool,
    /// It follows `.`, `::` or `->`.
    pub is_member: bool,
    /// It is a member that is assigned to, on something other than `self` or `this`.
    pub is_set_from_outside: bool,
    pub is_assigned: bool,
    /// It looks like a label, or like the name of something that a function declares.
    pub is_declared: bool,
    pub is_string: bool,
    pub is_in_macro: bool,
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
        let calls_macros = calls_macros(&parsed, rules);
        let indices = 0..parsed.definitions.len();
        let open_types = indices.filter(|&index| is_open_type(&parsed, index, rules)).map(|it| it as u32).collect();
        let [doubting_lines, silencing_lines] = [&rules.doubting_texts, &rules.silencing_texts]
            .map(|texts| (1..).zip(text.lines()).filter(|(_, line)| has_any(line, texts)).map(|it| it.0).collect());

        let facts = syntax::facts(parsed);
        let name_at = |index: u32| Name::of(&facts.definitions[index as usize].name);
        let defined = facts.definitions.iter().filter(|it| !it.traits.has(Traits::LOCAL));
        let defined = defined.map(|it| (it.parent.map(name_at).unwrap_or_default(), Name::of(&it.name)));
        let members = defined.chain(facts.fields.iter().map(|field| (name_at(field.class), field.name))).collect();
        let (role, is_open) =
            (role_of(path, text.as_bytes()), has_any(&format!("\n{text}"), &rules.opening_file_texts));
        Some(Self {
            text,
            role,
            words,
            questions,
            members,
            is_open,
            calls_macros,
            doubting_lines,
            silencing_lines,
            open_types,
        })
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
            Access::Import | Access::ImportPath | Access::Bare => Some(first),
            _ if first.line != absence.line => None,
            Access::PathStart => Some(first),
            _ => from_line.by_ref().take_while(|it| it.line == first.line).find(|it| it.is_member).or(Some(first)),
        }
    }

    pub fn spelling(&self, word: Word) -> &str {
        &self.text[word.start as usize..word.end as usize]
    }
}

fn has_any(text: &str, wanted: &[String]) -> bool {
    wanted.iter().any(|it| text.contains(it))
}

fn words(tokens: &Tokens) -> FxHashMap<Name, Vec<Word>> {
    let (mut words, mut end_of_macro) = (FxHashMap::<Name, Vec<Word>>::default(), 0);
    for (at, token) in tokens.list.iter().enumerate() {
        end_of_macro = end_of_macro.max(macro_arguments(tokens, at).end);
        let is_string = token.kind == Kind::String;
        let spelling =
            if is_string { quoted_name(tokens.text(at)) } else { token.kind.is_word().then(|| tokens.text(at)) };
        let Some(spelling) = spelling else { continue };
        let start = token.start + u32::from(is_string);
        let is_member = matches!(tokens.kind_before(at), Kind::Dot | Kind::Scope | Kind::Arrow);
        let is_assigned = is_member && is_assigned(tokens, at);
        words.entry(Name::of(spelling)).or_default().push(Word {
            line: token.line,
            start,
            end: start + spelling.len() as u32,
            follows_dot: tokens.kind_before(at) == Kind::Dot,
            is_member,
            is_set_from_outside: is_assigned && !matches!(tokens.text(at.wrapping_sub(2)), "self" | "this"),
            is_assigned,
            is_declared: is_declared(tokens, at),
            is_string,
            is_in_macro: at < end_of_macro,
        });
    }
    words
}

/// Whether the name is a target of an assignment or a loop, alone, with a type or among others.
fn is_assigned(tokens: &Tokens, name: usize) -> bool {
    const LONGEST_TARGETS: usize = 32;
    let mut rest_of_line = (name + 1..tokens.len()).take(LONGEST_TARGETS).take_while(|&at| !tokens.starts_line(at));
    match tokens.kind(name + 1) {
        Kind::Assign => true,
        Kind::Comma | Kind::Colon | Kind::CloseParen => {
            rest_of_line.any(|at| tokens.kind(at) == Kind::Assign && !tokens.touches_previous(at))
        }
        _ => matches!(tokens.text(name.wrapping_sub(3)), "as" | "for"),
    }
}

fn is_declared(tokens: &Tokens, name: usize) -> bool {
    let has_colon = tokens.kind(name + 1) == Kind::Colon;
    match tokens.kind_before(name) {
        _ if tokens.starts_line(name) => has_colon,
        Kind::Keyword(Keyword::Class | Keyword::Function | Keyword::Let) => true,
        Kind::Keyword(Keyword::Modifier) => has_colon,
        _ => matches!(tokens.text(name.wrapping_sub(1)), "type" | "global" | "nonlocal" | "goto"),
    }
}

/// The name in a string that holds nothing else.
pub fn quoted_name(string: &str) -> Option<&str> {
    let inside = string.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    (!inside.is_empty() && inside.chars().all(|it| it.is_alphanumeric() || it == '_')).then_some(inside)
}

/// The tokens inside `name!(...)`, `macro_rules! name {...}` or `#[...]`, if one starts here.
fn macro_arguments(tokens: &Tokens, at: usize) -> Range<usize> {
    let open = match (tokens.kind(at), tokens.kind(at + 1)) {
        (Kind::Name, Kind::Bang) if tokens.text(at) == "macro_rules" => at + 3,
        (Kind::Name | Kind::Hash, Kind::Bang) => at + 2,
        (Kind::Hash, Kind::OpenSquare) => at + 1,
        _ => return 0..0,
    };
    if tokens.kind(open).is_opener() { tokens.inside(open) } else { 0..0 }
}

fn calls_macros(parsed: &Parsed, rules: &UndefinedRules) -> bool {
    let tokens = &parsed.tokens;
    let is_code = |kind| matches!(kind, DefinitionKind::Function | DefinitionKind::Variable | DefinitionKind::Macro);
    let code = parsed.definitions.iter().zip(&parsed.shapes).filter(|(it, _)| is_code(it.kind));
    let ends: FxHashMap<usize, usize> = code.map(|(_, shape)| (shape.whole.start, shape.whole.end)).collect();
    let mut at = 0;
    while at < tokens.len() && !rules.plain_macros.is_empty() {
        let arguments = macro_arguments(tokens, at);
        let is_call = tokens.kind(at) == Kind::Name && arguments.end > 0;
        if is_call && !rules.plain_macros.contains(&Name::of(tokens.text(at))) {
            return true;
        }
        at = ends.get(&at).copied().unwrap_or(arguments.end).max(at + 1);
    }
    false
}

fn is_open_type(parsed: &Parsed, index: usize, rules: &UndefinedRules) -> bool {
    let (tokens, definition, shape) = (&parsed.tokens, &parsed.definitions[index], &parsed.shapes[index]);
    let has_members = parsed.definitions.get(index + 1).is_some_and(|next| next.parent == Some(index as u32));
    let braces = match definition.kind {
        DefinitionKind::Class => shape.body.start,
        DefinitionKind::Type | DefinitionKind::Variable
            if has_members && !definition.traits.has(Traits::ENUM_MEMBER) =>
        {
            match sole_braces(tokens, shape) {
                Some(braces) => braces,
                None => return true,
            }
        }
        _ => return false,
    };
    let text = &tokens.text[definition.span.start_byte as usize..definition.span.end_byte as usize];
    let has_preprocessor = parsed.language.grammar().syntax.preprocessor;
    // A spread, an index signature, a computed key, or a macro that stands for members.
    let stands_for_members = |at: usize| match tokens.kind(at) {
        Kind::Ellipsis => definition.kind == DefinitionKind::Variable,
        Kind::OpenSquare => matches!(tokens.kind(at + 2), Kind::Colon) || tokens.text(at + 2) == "in",
        Kind::Name => has_preprocessor && tokens.starts_line(at) && !tokens.text(at).contains(char::is_lowercase),
        _ => false,
    };
    definition.traits.has(Traits::PARTIAL)
        || has_any(text, &rules.opening_type_texts)
        || has_unknown_attribute(tokens, shape, rules)
        || (tokens.kind(braces) == Kind::OpenBrace && tokens.top_level(tokens.inside(braces)).any(stands_for_members))
}

/// The braces of an object type or an object literal, if at most one wrapper such as `Readonly<...>` or `freeze(...)`
/// stands around them.
fn sole_braces(tokens: &Tokens, shape: &Shape) -> Option<usize> {
    let whole = if shape.body.is_empty() { shape.declared_type.clone() } else { shape.body.clone() };
    let open = whole.clone().find(|&at| tokens.kind(at) == Kind::OpenBrace)?;
    let is_wrapped = (whole.start..open).take(3).any(|at| matches!(tokens.text(at), "Readonly" | "freeze"));
    let is_end = |at| matches!(tokens.text(at), ")" | "," | ">" | ";" | "as" | "const");
    ((open == whole.start || is_wrapped) && (tokens.after(open)..whole.end).all(is_end)).then_some(open)
}

/// Whether a decorator, an attribute or a derive may add members. Their arguments do not count, but those of `derive`.
fn has_unknown_attribute(tokens: &Tokens, shape: &Shape, rules: &UndefinedRules) -> bool {
    let last_name = |mut at: usize| {
        while matches!(tokens.kind(at + 1), Kind::Dot | Kind::Scope) {
            at += 2;
        }
        Name::of(tokens.text(at))
    };
    let starts = (shape.whole.start..shape.name.start).flat_map(|at| match tokens.kind(at) {
        Kind::At => vec![at + 1],
        Kind::Hash => vec![at + 2],
        Kind::Name if tokens.text(at) == "derive" && tokens.kind(at + 1) == Kind::OpenParen => {
            tokens.split_at_commas(tokens.inside(at + 1)).map(|part| part.start).collect()
        }
        _ => Vec::new(),
    });
    let is_plain = |name: Name| rules.plain_attributes.contains(&name) || rules.plain_types.contains(&name);
    !rules.plain_attributes.is_empty() && !starts.map(last_name).all(is_plain)
}
