//! The names that a change brings: those that it defines or lists, and those that it uses without defining them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::edits::{EditedText, Edits};
use super::shapes::{self, LONGEST_LINE, MOST_SIBLINGS};
use super::undefined::{Mentions, UndefinedName};
use crate::analysis::locate::corpus::{Corpus, Holders, file_vertex, is_code, stem_of};
use crate::analysis::locate::terms::{is_compound, plain, words};
use crate::base::{Definition, Role, Traits, folder_of};
use crate::syntax::language::Language;
use crate::syntax::token::Kind;
use crate::syntax::{self, Parsed};

/// A change with more is generated or a sweep, and the rest would say the same.
const MOST_NAMES_IN_A_FILE: usize = 60;
const MOST_NAMES: usize = 1500;
const MOST_SIBLING_FILES: usize = 40;
/// A definition whose name more files hold, such as `toString`, may be used without being named.
const MOST_NAMESAKES: usize = 2;

/// A definition, an entry of a table, a file or a folder that the change adds.
pub struct NewName {
    pub name: String,
    pub path: String,
    pub siblings: Vec<String>,
    /// The class that it is a member of, if the base has that.
    pub owner: Option<String>,
    pub is_file: bool,
    pub is_definition: bool,
    /// Nothing outside the tests names it.
    pub is_unused: bool,
}

pub struct NewNames {
    pub new: Vec<NewName>,
    pub undefined: Vec<UndefinedName>,
    /// Of all these names, and of their siblings and owners.
    pub holders: Holders,
}

/// How often the added code names each word, and in which file it first does.
#[derive(Default)]
struct Uses<'t>(FxHashMap<&'t str, (usize, &'t str, bool)>);

impl<'t> Uses<'t> {
    fn add(&mut self, word: &'t str, path: &'t str) {
        let (count, first, is_in_several) = self.0.entry(word).or_insert((0, path, false));
        *count += 1;
        *is_in_several |= *first != path;
    }

    fn count(&self, word: &str) -> usize {
        self.0.get(word).map_or(0, |uses| uses.0)
    }

    fn is_outside(&self, word: &str, path: &str) -> bool {
        self.0.get(word).is_some_and(|&(_, first, is_in_several)| is_in_several || first != path)
    }
}

impl NewNames {
    pub fn of(corpus: &Corpus<'_>, edits: &Edits) -> Self {
        let (mut new, mut mentions, mut uses) = (Vec::new(), Mentions::default(), Uses::default());
        let (mut new_files, mut told) = (Vec::new(), Vec::new());
        for text in edits.texts.iter().filter(|text| !matches!(text.role, Role::Generated | Role::Vendored)) {
            if text.role != Role::Test && !text.is_new && !is_code(&text.path) {
                told.extend(entries(text, &[]).into_iter().take(MOST_NAMES_IN_A_FILE).map(|it| (it, text.role)));
                continue;
            } else if text.role == Role::Docs {
                continue;
            }
            let parsed = Language::of_file(&text.path, &text.after).and_then(|it| syntax::parse(it, &text.after).ok());
            parsed.iter().for_each(|parsed| mentions.add(text, parsed));
            if text.role == Role::Test {
                continue;
            }
            note_uses(text, parsed.as_ref(), &mut uses);
            let mut own = parsed.as_ref().map(|parsed| definitions(corpus, text, parsed)).unwrap_or_default();
            if text.is_new {
                let outermost = parsed.iter().flat_map(|it| &it.definitions).filter(|it| it.parent.is_none());
                new_files.push((text, outermost.map(|it| it.name.to_string()).collect::<Vec<_>>()));
            } else {
                own.extend(entries(text, &own));
            }
            new.extend(own.into_iter().take(MOST_NAMES_IN_A_FILE));
        }
        for name in new.iter_mut().filter(|name| name.is_definition) {
            name.is_unused = uses.count(&name.name) <= 1;
        }
        // Settings and docs may tell of something that the code does not have yet.
        let in_code: FxHashSet<_> = uses.0.keys().map(|word| plain(word)).collect();
        for (entry, role) in told {
            let is_unused = !in_code.contains(&plain(&entry.name));
            if role != Role::Docs || is_unused && is_compound(&entry.name) {
                new.push(NewName { is_unused, ..entry });
            }
        }
        let neighbourhood = Neighbourhood::of(corpus);
        for (text, defined) in new_files.into_iter().take(MOST_NAMES_IN_A_FILE) {
            let mut names = defined.iter().map(String::as_str).chain([stem_of(&text.path)]);
            let is_unused = !defined.is_empty() && !names.any(|name| uses.is_outside(name, &text.path));
            new.extend(neighbourhood.of_file(&text.path, is_unused));
        }
        new.truncate(MOST_NAMES);

        let mut undefined = mentions.undefined();
        undefined.truncate(MOST_NAMES);
        let of_new = new.iter().flat_map(|it| it.siblings.iter().chain(&it.owner).chain([&it.name]));
        let holders = corpus.holders(of_new.chain(undefined.iter().map(|it| &it.name)).map(String::as_str));
        undefined.retain(|it| holders.of(&it.name).is_empty());
        for name in new.iter_mut().filter(|name| !name.is_file) {
            let most_namesakes = if name.is_definition { MOST_NAMESAKES } else { 0 };
            name.is_unused &= is_compound(&name.name) && holders.of(&name.name).len() <= most_namesakes;
        }
        Self { new, undefined, holders }
    }
}

/// A comment uses nothing, so parsed code is read by its tokens.
fn note_uses<'t>(text: &'t EditedText, parsed: Option<&Parsed<'t>>, uses: &mut Uses<'t>) {
    let Some(Parsed { tokens, .. }) = parsed else {
        let added = text.after.lines().zip(&text.is_added).filter(|(_, is_added)| **is_added);
        return added.flat_map(|(line, _)| words(line)).for_each(|word| uses.add(word, &text.path));
    };
    for at in (0..tokens.len()).filter(|&at| text.adds(tokens.line(at))) {
        match tokens.kind(at) {
            Kind::Name => uses.add(tokens.text(at), &text.path),
            Kind::String if tokens.text(at).len() < 100 => {
                words(tokens.text(at)).for_each(|it| uses.add(it, &text.path))
            }
            _ => {}
        }
    }
}

/// The siblings of a new definition are the nearest old ones of its kind and parent.
fn definitions(corpus: &Corpus<'_>, text: &EditedText, parsed: &Parsed<'_>) -> Vec<NewName> {
    let (graph, all) = (corpus.graph, &parsed.definitions);
    let in_base = file_vertex(graph, &text.path).into_iter().flat_map(|file| graph.definitions_in(file));
    let old_ids: FxHashSet<&str> = in_base.filter_map(|it| Some(without_parameters(graph.vertex(it).1?))).collect();
    let is_old = |definition: &Definition| old_ids.contains(without_parameters(definition));
    let is_named =
        |it: &&Definition| it.kind.is_symbol() && !it.traits.has(Traits::LOCAL | Traits::TEST | Traits::CONSTRUCTOR);
    let describe = |own: &Definition| {
        let is_sibling =
            |it: &&Definition| (it.parent, it.kind, &it.qualifier) == (own.parent, own.kind, &own.qualifier);
        let mut siblings: Vec<_> = all.iter().filter(is_sibling).filter(is_named).filter(|it| is_old(it)).collect();
        siblings.sort_by_key(|sibling| sibling.line.abs_diff(own.line));
        let parent = own.parent.map(|parent| &all[parent as usize]).filter(|parent| is_old(parent));
        NewName {
            name: own.name.to_string(),
            path: text.path.clone(),
            siblings: siblings.iter().take(MOST_SIBLINGS).map(|sibling| sibling.name.to_string()).collect(),
            owner: parent.map(|parent| parent.name.to_string()),
            is_file: false,
            is_definition: true,
            is_unused: false,
        }
    };
    let added = all.iter().filter(is_named).filter(|it| text.adds(it.line) && !is_old(it));
    added.take(MOST_NAMES_IN_A_FILE).map(describe).collect()
}

fn without_parameters(definition: &Definition) -> &str {
    definition.id.split('(').next().unwrap_or_default()
}

/// The words that are new to the file and stand in a row of like lines, apart from those that are `defined`.
fn entries(text: &EditedText, defined: &[NewName]) -> Vec<NewName> {
    let mut known: FxHashSet<&str> = words(&text.before).chain(defined.iter().map(|it| it.name.as_str())).collect();
    let lines: Vec<_> = text.after.lines().collect();
    let added = (0..lines.len()).filter(|&at| text.is_added.get(at) == Some(&true) && lines[at].len() <= LONGEST_LINE);
    let new = added.flat_map(|at| words(lines[at]).map(move |word| (at, word)));
    let new = new.filter(|&(_, word)| word.starts_with(char::is_alphabetic) && known.insert(word));
    let with_siblings = new.take(10 * MOST_NAMES_IN_A_FILE).filter_map(|(at, word)| {
        let siblings = shapes::siblings(&lines, at, word, |other| text.is_added.get(other) == Some(&false));
        (siblings.len() > 1).then(|| listed(word, &text.path, siblings))
    });
    with_siblings.collect()
}

fn listed<'s>(name: &str, path: &str, siblings: impl IntoIterator<Item = &'s str>) -> NewName {
    let (name, path, siblings) = (name.to_owned(), path.to_owned(), siblings.into_iter().map(str::to_owned).collect());
    NewName { name, path, siblings, owner: None, is_file: false, is_definition: false, is_unused: false }
}

/// The base's files by their folders.
struct Neighbourhood<'c>(FxHashMap<&'c str, Vec<&'c str>>);

impl<'c> Neighbourhood<'c> {
    fn of(corpus: &'c Corpus<'_>) -> Self {
        let mut folders = FxHashMap::<_, Vec<_>>::default();
        for file in corpus.files.iter().filter(|file| file.role != Role::Test) {
            folders.entry(folder_of(&file.entry.path)).or_default().push(file.entry.path.as_str());
        }
        Self(folders)
    }

    /// A file's siblings are those of its kind beside it. In a new folder, the folder is what is new.
    fn of_file(&self, path: &str, is_unused: bool) -> Option<NewName> {
        let (folder, last) = (folder_of(path), |path: &'_ str| path.rsplit(['/', '.']).next().map(str::to_owned));
        let (name, mut siblings): (_, Vec<_>) = match self.0.get(folder) {
            Some(files) => {
                (stem_of(path), files.iter().filter(|it| last(it) == last(path)).map(|it| stem_of(it)).collect())
            }
            None => {
                let beside = self.0.keys().filter(|other| folder_of(other) == folder_of(folder) && **other != ".");
                (stem_of(folder), beside.map(|other| stem_of(other)).collect())
            }
        };
        // In a large folder, those that are named alike say most.
        let shared = |a: &mut dyn Iterator<Item = (u8, u8)>| a.take_while(|(one, other)| one == other).count();
        let likeness = |other: &str| {
            shared(&mut name.bytes().zip(other.bytes())) + shared(&mut name.bytes().rev().zip(other.bytes().rev()))
        };
        siblings.sort_by_key(|&other| (std::cmp::Reverse(likeness(other)), other));
        siblings.dedup();
        siblings.truncate(if siblings.len() > MOST_SIBLING_FILES { MOST_SIBLINGS } else { MOST_SIBLING_FILES });
        Some(NewName { is_file: true, is_unused, ..listed(name, path, siblings) })
    }
}
