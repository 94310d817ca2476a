//! The functions of the files that the first round ranked best, each with its words.

use std::collections::BTreeSet;

use bitcode::{Decode, Encode};
use rustc_hash::FxHashMap;

use super::bm25::{Field, Vocabulary};
use super::corpus::{Corpus, file_vertex};
use super::terms::{Bag, Term, each_phrase, hash, words};
use crate::base::text::decode;
use crate::base::{Definition, DefinitionKind, Role, Traits};
use crate::index::Resources;
use crate::index::derived::derive_each;
use crate::index::graph::{Graph, Vertex};
use crate::tree::source::Source;

const LONGEST_SIGNATURE: usize = 160;
const SHORTEST_LINE: usize = 12;
/// In some language, each begins a condition or a loop.
const BRANCH_WORDS: [&str; 15] = [
    "case", "catch", "elif", "else", "elseif", "elsif", "except", "for", "foreach", "if", "match", "switch", "unless",
    "when", "while",
];
/// A comment directly above a function belongs to it. These begin a line of one in some language.
const COMMENT_MARKS: [&str; 5] = ["//", "/*", "*", "# ", "#["];

#[derive(Default, Encode, Decode)]
pub struct FunctionWords {
    /// Its position among the definitions of its file.
    position: u32,
    pub signature: String,
    /// Its own lines, without those of the functions inside it.
    pub body: Bag,
    pub name: Bag,
    /// Of the classes and functions around it.
    pub owner: Bag,
    /// Of neighbouring words.
    pub pairs: Bag,
    /// Sorted.
    pub phrases: Vec<Term>,
    /// Each of its distinct lines. See [`line_term`].
    pub lines: Vec<Term>,
    /// How many of its lines open a condition or a loop.
    pub branches: u16,
    /// The share of its lines that read as sentences, such as those of a docstring.
    pub prose_share: f32,
}

#[derive(Default, Encode, Decode)]
struct Examined {
    functions: Vec<FunctionWords>,
    /// Of the whole file, sorted.
    phrases: Vec<Term>,
}

pub struct Function<'g> {
    pub file: usize,
    pub vertex: Vertex,
    pub definition: &'g Definition,
    pub words: FunctionWords,
}

pub struct Functions<'g> {
    /// By file, and then in source order.
    pub list: Vec<Function<'g>>,
    /// Each file that was examined, with its phrases.
    pub files: Vec<(usize, Vec<Term>)>,
    /// The same files, the best first.
    pub best_files: Vec<usize>,
}

impl<'g> Functions<'g> {
    /// A function that is marked as a test is left out, unless tests are wanted.
    pub fn of(
        source: &Source,
        corpus: &Corpus<'g>,
        mut files: Vec<usize>,
        roles: &[Role],
        resources: &Resources,
    ) -> Self {
        let (graph, mut functions) =
            (corpus.graph, Self { list: Vec::new(), files: Vec::new(), best_files: files.clone() });
        files.sort_unstable();
        let entries: Vec<_> = files.iter().map(|&file| corpus.files[file].entry.clone()).collect();
        let derived = derive_each(source, &entries, resources, "functions", |path, bytes| examine(graph, path, bytes));
        for (file, examined) in files.into_iter().zip(derived.files) {
            let examined = examined.unwrap_or_default();
            let vertices: Vec<_> = corpus.files[file].vertex.iter().flat_map(|&it| graph.definitions_in(it)).collect();
            for words in examined.functions {
                let Some(&vertex) = vertices.get(words.position as usize) else { continue };
                let is_wanted = |it: &&Definition| !it.traits.has(Traits::TEST) || roles.contains(&Role::Test);
                let definition = graph.vertex(vertex).1.filter(is_wanted);
                functions.list.extend(definition.map(|definition| Function { file, vertex, definition, words }));
            }
            functions.files.push((file, examined.phrases));
        }
        functions
    }

    pub fn field<'v>(&self, vocabulary: &'v Vocabulary, part: fn(&FunctionWords) -> &Bag) -> Field<'v> {
        let bags: Vec<_> = self.list.iter().map(|function| part(&function.words)).collect();
        Field::new(vocabulary, &bags, |_| true)
    }

    pub fn find(&self, vertex: Vertex) -> Option<usize> {
        self.list.binary_search_by_key(&vertex, |function| function.vertex).ok()
    }

    pub fn each(&self, value: impl Fn(&Function<'g>) -> f32) -> Vec<f32> {
        self.list.iter().map(value).collect()
    }
}

fn examine(graph: &Graph, path: &str, bytes: &[u8]) -> Examined {
    let Some(decoded) = decode(bytes) else { return Examined::default() };
    let lines: Vec<_> = decoded.text.lines().collect();
    let definitions = file_vertex(graph, path).into_iter().flat_map(|file| graph.definitions_in(file));
    let functions: Vec<_> = (0..)
        .zip(definitions.filter_map(|vertex| graph.vertex(vertex).1))
        .filter(|(_, definition)| definition.kind == DefinitionKind::Function)
        .collect();
    // A function stands after those around it, so it takes its lines from them.
    let mut owners = vec![None; lines.len()];
    for (position, function) in &functions {
        let (start, end) = (function.span.start_line as usize - 1, function.span.end_line as usize);
        let is_comment = |line: &&&str| COMMENT_MARKS.iter().any(|mark| line.trim_start().starts_with(mark));
        let above = lines.get(..start).unwrap_or_default().iter().rev().take_while(is_comment).count();
        owners.iter_mut().take(end).skip(start - above).for_each(|owner| *owner = Some(*position));
    }
    let mut own_lines = FxHashMap::<u32, Vec<&str>>::default();
    for (owner, line) in owners.iter().zip(&lines) {
        owner.iter().for_each(|&owner| own_lines.entry(owner).or_default().push(line));
    }
    let words_of = |(position, function): (u32, &Definition)| {
        let own = own_lines.remove(&position).unwrap_or_default();
        let chain = function.id.split('(').next().unwrap_or_default();
        FunctionWords {
            position,
            signature: signature(lines.get(function.line as usize - 1..).unwrap_or_default()),
            body: Bag::of(own.iter().copied()),
            name: Bag::of([&*function.name]),
            owner: Bag::of(chain.rsplit_once('.').map(|(owner, _)| owner)),
            pairs: Bag::of_pairs(own.iter().copied()),
            phrases: phrases(&own),
            lines: own.iter().filter_map(|line| line_term(line)).collect::<BTreeSet<_>>().into_iter().collect(),
            branches: own.iter().filter(|line| opens_branch(line)).count().try_into().unwrap_or(u16::MAX),
            prose_share: own.iter().filter(|line| is_prose(line)).count() as f32 / own.len().max(1) as f32,
        }
    };
    Examined { functions: functions.into_iter().map(words_of).collect(), phrases: phrases(&lines) }
}

/// `None` for a line too short to be known again.
pub fn line_term(line: &str) -> Option<Term> {
    Some(line.trim()).filter(|line| line.len() >= SHORTEST_LINE).map(hash)
}

fn opens_branch(line: &str) -> bool {
    words(line).next().is_some_and(|word| BRANCH_WORDS.contains(&word))
}

fn is_prose(line: &str) -> bool {
    let is_word = |chunk: &&str| chunk.trim_end_matches(['.', ',']).chars().all(char::is_alphabetic);
    line.split_whitespace().filter(is_word).count() >= 5
}

fn phrases(lines: &[&str]) -> Vec<Term> {
    let mut phrases = Vec::new();
    each_phrase(lines.iter().copied(), |phrase, _| phrases.push(phrase));
    phrases.sort_unstable();
    phrases.dedup();
    phrases
}

/// The line of a function's name, and those that its parameters go on in, as one line.
fn signature(lines: &[&str]) -> String {
    let mut text = String::new();
    for line in lines {
        let line = line.trim();
        let is_tight = text.is_empty() || text.ends_with('(') || line.starts_with(')');
        text += if is_tight { "" } else { " " };
        text += &line[..line.floor_char_boundary(2 * LONGEST_SIGNATURE)];
        if text.len() > LONGEST_SIGNATURE || text.matches('(').count() <= text.matches(')').count() {
            break;
        }
    }
    let text = text.replace(",)", ")");
    let header = text.trim_end_matches(['{', ':', ' ']);
    let end = header.floor_char_boundary(LONGEST_SIGNATURE);
    if end < header.len() { format!("{}…", &header[..end]) } else { header.to_owned() }
}
