//! One side of one file, read into what a comparison needs. It knows no other side, so many changes can share it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::empty_body;
use super::file_text::FileText;
use super::lines::LineIndex;
use super::own_text::own_ranges;
use super::pairing::{Identity, chains, dotted};
use crate::base::{Definition, DefinitionKind, Traits};
use crate::syntax::language::Language;
use crate::syntax::{self, Mark, Parsed, Refusal};

const MOST_RECENT: usize = 128;
const MOST_RECENT_BYTES: usize = 4 << 20;

thread_local! {
    /// With the index of the language, the latest first.
    static RECENT: RefCell<VecDeque<(Option<usize>, Rc<FileVersion>)>> = RefCell::default();
}

pub struct FileVersion {
    pub text: FileText,
    pub lines: LineIndex,
    pub units: Vec<Unit>,
    pub errors: u32,
    /// The bytes that the parser did not understand, in order.
    unclear: Vec<Range<usize>>,
    language: Option<&'static Language>,
    /// `None` in a language that is not parsed.
    fingerprint: Option<Vec<Mark>>,
    /// The lines of the outermost tests, in order.
    tests: Vec<Range<u32>>,
}

/// A function, or a class with all the blocks that extend it in this file.
pub struct Unit {
    pub identity: Identity,
    pub name: String,
    pub line: u32,
    pub in_test: bool,
    /// A function whose body does nothing.
    pub is_empty: bool,
    /// The span in bytes; of a class that is defined elsewhere, that of its first member or block.
    pub span: Range<usize>,
    /// The bytes of its own text.
    pub own: Vec<Range<usize>>,
    /// The unit of a function's class.
    pub class: Option<usize>,
    /// The unit of the outermost function around a function.
    pub outermost: Option<usize>,
}

impl Unit {
    pub fn is_class(&self) -> bool {
        self.identity.kind == DefinitionKind::Class
    }
}

impl FileVersion {
    /// The candidates for a task edit the same few files, so each thread keeps the last that it read.
    pub fn read_base(language: Option<&'static Language>, text: &FileText) -> Result<Rc<Self>, Refusal> {
        let key = language.map(Language::index);
        RECENT.with_borrow_mut(|recent| {
            if let Some((_, known)) = recent.iter().find(|(known, version)| *known == key && version.text == *text) {
                return Ok(known.clone());
            }
            let mut version = Self::plain(text.clone());
            version.parse(language)?;
            let version = Rc::new(version);
            recent.push_front((key, version.clone()));
            let mut bytes = 0;
            let fitting = recent.iter().take(MOST_RECENT).take_while(|(_, version)| {
                bytes += version.text.len();
                bytes <= MOST_RECENT_BYTES
            });
            recent.truncate(fitting.count());
            Ok(version)
        })
    }

    /// With lines, and as yet no definitions.
    pub fn plain(text: FileText) -> Self {
        let (lines, units, unclear, tests) = (LineIndex::of(&text), Vec::new(), Vec::new(), Vec::new());
        Self { text, lines, units, errors: 0, unclear, language: None, fingerprint: None, tests }
    }

    pub fn parse(&mut self, language: Option<&'static Language>) -> Result<(), Refusal> {
        let Some(language) = language else { return Ok(()) };
        let parsed = syntax::parse_checking_markup(language, &self.text)?;
        self.fingerprint = Some(self.text.fingerprint(language)?);
        self.units = units(&parsed, &self.lines);
        self.tests = test_lines(&parsed.definitions);
        self.errors = parsed.errors + syntax::tolerated_errors(&parsed);
        self.unclear = parsed.unclear;
        self.language = Some(language);
        Ok(())
    }

    /// The errors in all of the text, bodies included, which `errors` does not look into. This is slow.
    pub fn errors_when_parsed_whole(&self) -> u32 {
        let parsed = self.language.map(|language| syntax::parse_whole(language, &self.text));
        parsed.map_or(0, |parsed| parsed.map_or(u32::MAX, |parsed| parsed.errors))
    }

    pub fn identities(&self) -> Vec<&Identity> {
        self.units.iter().map(|unit| &unit.identity).collect()
    }

    /// Whether the bytes `mine` differ from `theirs` in `other` by what cannot change behaviour at most.
    pub fn same_code(&self, mine: Range<usize>, other: &Self, theirs: Range<usize>) -> bool {
        let code = |mark: &Mark| (mark.depth, mark.hash);
        if let (Some(mine), Some(theirs)) = (self.marks_in(&mine), other.marks_in(&theirs)) {
            return mine.iter().map(code).eq(theirs.iter().map(code));
        }
        let (mine, theirs) = (self.text.bytes_in(mine), other.text.bytes_in(theirs));
        // A shell takes a carriage return for part of a command.
        if self.text.starts_with("#!") {
            mine == theirs
        } else {
            lines_without_ends(&mine).eq(lines_without_ends(&theirs))
        }
    }

    /// Whether the own text of two definitions is the same, byte for byte.
    pub fn same_own_text(&self, mine: &Unit, other: &Self, theirs: &Unit) -> bool {
        if mine.identity.text != theirs.identity.text {
            return false;
        }
        let is_exact = !self.text.is_lossy() && !other.text.is_lossy();
        is_exact || self.own_bytes(mine).trim_ascii_end() == other.own_bytes(theirs).trim_ascii_end()
    }

    fn own_bytes(&self, unit: &Unit) -> Vec<u8> {
        unit.own.iter().flat_map(|range| self.text.bytes_in(range.clone()).into_owned()).collect()
    }

    /// Like [`Self::same_code`], for the own text of two definitions. One that only moves into a block, whole, keeps its code.
    pub fn same_own_code(&self, mine: &Unit, other: &Self, theirs: &Unit) -> bool {
        self.own_code(mine).eq(other.own_code(theirs))
    }

    /// Each mark's depth below the first, and its hash.
    fn own_code(&self, unit: &Unit) -> impl Iterator<Item = (u32, u64)> {
        let mut marks = unit.own.iter().flat_map(|range| self.marks_in(range).unwrap_or_default()).peekable();
        let top = marks.peek().map_or(0, |first| first.depth);
        marks.map(move |mark| (mark.depth.wrapping_sub(top), mark.hash))
    }

    /// `None` in a language that is not parsed.
    pub fn marks_in(&self, bytes: &Range<usize>) -> Option<&[Mark]> {
        let marks = self.fingerprint.as_ref()?;
        let index = |offset: usize| marks.partition_point(|mark| (mark.offset as usize) < offset);
        Some(&marks[index(bytes.start)..index(bytes.end)])
    }

    /// Whether any of these bytes lie in a part that the parser did not understand.
    pub fn is_unclear(&self, bytes: &Range<usize>) -> bool {
        let next = self.unclear.partition_point(|unclear| unclear.end <= bytes.start);
        self.unclear.get(next).is_some_and(|unclear| unclear.start < bytes.end)
    }

    pub fn is_test_line(&self, line: u32) -> bool {
        self.tests.get(self.tests.partition_point(|test| test.end <= line)).is_some_and(|test| test.contains(&line))
    }
}

fn lines_without_ends(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line))
}

fn test_lines(definitions: &[Definition]) -> Vec<Range<u32>> {
    let mut tests: Vec<Range<u32>> = Vec::new();
    for span in definitions.iter().filter(|it| it.traits.has(Traits::TEST)).map(|it| it.span) {
        if tests.last().is_none_or(|last| last.end <= span.end_line) {
            tests.push(span.start_line..span.end_line + 1);
        }
    }
    tests
}

/// The units that stand around a definition, or are it.
#[derive(Clone, Copy, Default)]
struct Enclosing {
    class: Option<usize>,
    outermost: Option<usize>,
}

fn units(parsed: &Parsed, lines: &LineIndex) -> Vec<Unit> {
    let (text, definitions) = (parsed.tokens.text, &parsed.definitions);
    let (chains, own) = (chains(definitions), own_ranges(parsed, lines));
    let not_types = names_of_scopes_and_values(definitions);
    let mut builder = Builder::default();
    // Classes come first, as a member may stand above its type.
    let mut enclosing = vec![Enclosing::default(); definitions.len()];
    for (at, class) in definitions.iter().enumerate().filter(|(_, it)| it.kind == DefinitionKind::Class) {
        let unit = builder.push(class, &chains[at], own[at].clone());
        builder.classes.entry(chains[at].clone()).or_insert(unit);
        enclosing[at].class = Some(unit);
    }
    let mut blocks = Vec::new();
    for (at, definition) in definitions.iter().enumerate() {
        let parent = definition.parent.map(|parent| parent as usize);
        let mut around = parent.map(|parent| enclosing[parent]).unwrap_or_default();
        match definition.kind {
            DefinitionKind::Class => around.class = enclosing[at].class,
            DefinitionKind::Extension => {
                let class = builder.class_named(&chains[at], definition);
                blocks.push((class, gather(text, &own[at]), &own[at]));
                around.class = Some(class);
            }
            DefinitionKind::Function => {
                let owner = last_name(&definition.qualifier);
                if !owner.is_empty() && !not_types.contains(owner) {
                    let chain = dotted(&[parent.map_or("", |parent| &chains[parent]), &definition.qualifier]);
                    around.class = Some(builder.class_named(&chain, definition));
                }
                let unit = builder.push(definition, &chains[at], own[at].clone());
                (builder.units[unit].class, builder.units[unit].outermost) = (around.class, around.outermost);
                builder.units[unit].is_empty = empty_body::is_empty(&parsed.tokens, parsed.shapes[at].body.clone());
                around.outermost.get_or_insert(unit);
            }
            _ => {}
        }
        enclosing[at] = around;
    }
    let mut units = builder.units;
    // Sorted by text, so that a block which only moves changes nothing.
    blocks.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
    for (class, _, own) in blocks {
        units[class].own.extend(own.iter().cloned());
    }
    units.iter_mut().for_each(|unit| unit.identity.text = gather(text, &unit.own));
    units
}

/// A qualifier with such a name, as in `void detail::f()` or `handlers.open = function`, names no class.
fn names_of_scopes_and_values(definitions: &[Definition]) -> FxHashSet<&str> {
    let at_top = |it: &Definition| it.kind == DefinitionKind::Variable && it.parent.is_none();
    let others = definitions.iter().filter(|it| it.kind == DefinitionKind::Namespace || at_top(it));
    let mut names: FxHashSet<_> = others.flat_map(|it| it.name.split('.').chain(it.qualifier.split('.'))).collect();
    for class in definitions.iter().filter(|it| it.kind == DefinitionKind::Class) {
        names.remove(&*class.name);
    }
    names
}

fn last_name(chain: &str) -> &str {
    chain.rsplit('.').next().unwrap_or(chain)
}

fn gather(text: &str, ranges: &[Range<usize>]) -> String {
    let mut own: String = ranges.iter().filter_map(|range| text.get(range.clone())).collect();
    own.truncate(own.trim_end_matches('\n').len());
    own
}

#[derive(Default)]
struct Builder {
    units: Vec<Unit>,
    classes: FxHashMap<String, usize>,
}

impl Builder {
    fn push(&mut self, definition: &Definition, chain: &str, own: Vec<Range<usize>>) -> usize {
        let (kind, id) = (definition.kind, definition.id.to_string());
        self.units.push(Unit {
            identity: Identity { kind, chain: chain.to_owned(), id, text: String::new() },
            name: definition.name.to_string(),
            line: definition.line,
            in_test: definition.traits.has(Traits::TEST),
            is_empty: false,
            span: definition.span.start_byte as usize..definition.span.end_byte as usize,
            own,
            class: None,
            outermost: None,
        });
        self.units.len() - 1
    }

    /// A type that is defined elsewhere stands here through its members.
    fn class_named(&mut self, chain: &str, member: &Definition) -> usize {
        let class = self.classes.get(chain).copied().unwrap_or_else(|| {
            let (name, id) = (last_name(chain).into(), chain.into());
            let class =
                self.push(&Definition { kind: DefinitionKind::Class, name, id, ..member.clone() }, chain, vec![]);
            self.classes.insert(chain.to_owned(), class);
            class
        });
        self.units[class].in_test &= member.traits.has(Traits::TEST);
        class
    }
}
