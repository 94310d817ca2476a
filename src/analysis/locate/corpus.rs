//! The files of a base that can be ranked or can point at others, each with its words.

use bitcode::{Decode, Encode};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::bm25::{Field, Vocabulary};
use super::terms::{Bag, Term, whole_term};
use crate::base::text::decode;
use crate::base::{ChangedFile, Diagnostic, Role, Traits, drop_later, file_name};
use crate::index::Resources;
use crate::index::derived::derive_each;
use crate::index::graph::{Graph, Vertex};
use crate::syntax::language::{is_parsed, is_unparsed_code, role_of};
use crate::tree::source::{Entry, Source};

/// How much of a file is read. What is no code and longer than this is data, whose start tells enough.
const MOST_CODE_BYTES: usize = 4 << 20;
const MOST_DATA_BYTES: usize = 128 << 10;

#[derive(Encode, Decode)]
pub struct FileWords {
    /// An index into [`Role::ALL`].
    role: u8,
    /// With comments and strings.
    pub body: Bag,
    /// Of its definitions.
    pub names: Bag,
    pub path: Bag,
}

pub struct File {
    pub entry: Entry,
    pub words: FileWords,
    pub role: Role,
    /// `None` in a language that is not parsed.
    pub vertex: Option<Vertex>,
    /// Its role is wanted.
    pub is_wanted: bool,
    /// It is wanted, and the change does not touch it.
    pub is_ranked: bool,
    /// It is among the files that set the standard for how rare a word is, and how strong a match. Those are the wanted
    /// files of code, if there are any, as a thousand translations of one message would make all of its words common.
    pub is_standard: bool,
}

pub struct Corpus<'c> {
    pub graph: &'c Graph,
    /// Sorted by path. Tests in a parsed language are here even if they are not wanted, as they point at their subjects.
    pub files: Vec<File>,
    /// For each file of the graph, its index here.
    homes: Vec<Option<u32>>,
    /// Of the wanted files that cannot be read.
    pub faults: Vec<Diagnostic>,
    pub cache_warning: Option<String>,
}

impl<'c> Corpus<'c> {
    /// The files of a listing that may have one of these roles, or point at one that has.
    pub fn choose(files: &[Entry], roles: &[Role]) -> Vec<Entry> {
        // A file's text can only change its role from source to another, or from docs to source.
        let is_chosen = |entry: &&Entry| match role_of(&entry.path, b"") {
            Role::Test => roles.contains(&Role::Test) || is_parsed(&entry.path),
            role @ (Role::Docs | Role::Vendored) => roles.contains(&role),
            _ => true,
        };
        files.par_iter().filter(is_chosen).cloned().collect()
    }

    /// `entries` come from [`Self::choose`], and `changed` is sorted by path.
    pub fn read(
        source: &Source,
        entries: Vec<Entry>,
        graph: &'c Graph,
        roles: &[Role],
        changed: &[ChangedFile],
        resources: &Resources,
    ) -> Self {
        let derived = derive_each(source, &entries, resources, "words", |path, bytes| words_of(graph, path, bytes));
        let (mut files, mut faults) = (Vec::new(), Vec::new());
        for (entry, words) in entries.into_iter().zip(derived.files) {
            match words {
                Ok(Some(words)) => {
                    let (role, vertex) = (Role::ALL[usize::from(words.role)], file_vertex(graph, &entry.path));
                    let is_wanted = roles.contains(&role);
                    let is_touched = changed.binary_search_by_key(&&entry.path, |file| &file.path).is_ok();
                    let (is_ranked, is_standard) = (is_wanted && !is_touched, is_wanted && is_code(&entry.path));
                    files.push(File { entry, words, role, vertex, is_wanted, is_ranked, is_standard });
                }
                Err(fault) if is_code(&entry.path) => faults.push(fault),
                // Binary files and large data have no words to rank them by.
                _ => {}
            }
        }
        if !files.iter().any(|file| file.is_standard) {
            files.iter_mut().for_each(|file| file.is_standard = file.is_wanted);
        }
        let mut homes = vec![None; graph.paths.len()];
        for (at, file) in (0..).zip(&files) {
            file.vertex.iter().for_each(|vertex| homes[vertex.0 as usize] = Some(at));
        }
        Self { graph, files, homes, faults, cache_warning: derived.cache_warning }
    }

    pub fn path(&self, file: usize) -> &str {
        &self.files[file].entry.path
    }

    pub fn find(&self, path: &str) -> Option<usize> {
        self.files.binary_search_by_key(&path, |file| &file.entry.path).ok()
    }

    /// The file that a vertex is, or stands in.
    pub fn home(&self, vertex: Vertex) -> Option<usize> {
        self.homes[self.graph.file_of(vertex).0 as usize].map(|file| file as usize)
    }

    pub fn field<'v>(&self, vocabulary: &'v Vocabulary, part: fn(&FileWords) -> &Bag) -> Field<'v> {
        let bags: Vec<_> = self.files.iter().map(|file| part(&file.words)).collect();
        Field::new(vocabulary, &bags, |file| self.files[file].is_standard)
    }

    pub fn holders<'n>(&self, names: impl Iterator<Item = &'n str>) -> Holders {
        let mut holders: FxHashMap<_, _> = names.filter_map(|name| Some((whole_term(name)?, Vec::new()))).collect();
        let held = |file: &File| file.words.body.terms.iter().copied().filter(|it| holders.contains_key(it)).collect();
        for (file, terms) in self.files.par_iter().map(held).collect::<Vec<Vec<_>>>().into_iter().enumerate() {
            terms.into_iter().for_each(|term| holders.entry(term).or_default().push(file));
        }
        Holders(holders)
    }

    pub fn each(&self, value: impl Fn(&File) -> f32) -> Vec<f32> {
        self.files.iter().map(value).collect()
    }
}

impl Drop for Corpus<'_> {
    fn drop(&mut self) {
        drop_later(std::mem::take(&mut self.files));
    }
}

/// The files whose text has each of some names, in any spelling.
pub struct Holders(FxHashMap<Term, Vec<usize>>);

impl Holders {
    pub fn of(&self, name: &str) -> &[usize] {
        whole_term(name).and_then(|term| self.0.get(&term)).map_or(&[], Vec::as_slice)
    }
}

/// A file's name up to its first dot.
pub fn stem_of(path: &str) -> &str {
    let name = file_name(path);
    name.split('.').find(|part| !part.is_empty()).unwrap_or(name)
}

pub fn is_code(path: &str) -> bool {
    is_parsed(path) || is_unparsed_code(path)
}

pub fn file_vertex(graph: &Graph, path: &str) -> Option<Vertex> {
    graph.paths.binary_search_by(|other| other.as_str().cmp(path)).ok().map(|file| Vertex(file as u32))
}

/// The path without the extension of its file.
pub fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(rest, _)| rest)
}

/// `None` for a binary file.
fn words_of(graph: &Graph, path: &str, bytes: &[u8]) -> Option<FileWords> {
    let text = decode(bytes)?.text;
    let read = text.floor_char_boundary(if is_code(path) { MOST_CODE_BYTES } else { MOST_DATA_BYTES });
    let definitions = file_vertex(graph, path).into_iter().flat_map(|file| graph.definitions_in(file));
    let definitions = definitions.filter_map(|vertex| graph.vertex(vertex).1);
    let names = definitions.filter(|it| it.kind.is_symbol() && !it.traits.has(Traits::LOCAL)).map(|it| &*it.name);
    let role = role_of(path, bytes);
    Some(FileWords {
        role: Role::ALL.iter().position(|&other| other == role)? as u8,
        body: Bag::of([&text[..read]]),
        names: Bag::of(names),
        path: Bag::of([without_extension(path)]),
    })
}
