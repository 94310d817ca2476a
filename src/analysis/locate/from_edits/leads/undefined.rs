//! Names that the added code uses, that the base never has and the change never defines, and where they may belong.
//!
//! This goes by tokens alone, so it also speaks where no type is known. A name may as well come from a library.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::edits::EditedText;
use super::names::NewNames;
use super::{Lead, Leading, SuggestionKind, quoted};
use crate::analysis::locate::corpus::{Corpus, stem_of};
use crate::analysis::locate::signal::Tally;
use crate::analysis::locate::terms::{is_compound, words};
use crate::base::{Name, Role, Traits};
use crate::syntax::Parsed;
use crate::syntax::token::{Kind, Tokens};

const MOST_COMPANIONS: usize = 12;
/// How many tokens back the bracket around an argument is looked for.
const REACH: usize = 200;

pub struct UndefinedName {
    pub name: String,
    pub path: String,
    pub is_in_test: bool,
    /// What it is taken from or passed to, and the other names that are taken from there.
    companions: BTreeSet<String>,
}

#[derive(Default)]
pub struct Mentions {
    used: BTreeMap<String, UndefinedName>,
    defined: FxHashSet<String>,
}

impl Mentions {
    pub fn add(&mut self, text: &EditedText, parsed: &Parsed<'_>) {
        let tokens = &parsed.tokens;
        self.defined.extend(parsed.definitions.iter().map(|it| it.name.to_string()));
        self.defined.extend(text.path.split('/').map(|module| stem_of(module).to_owned()));
        let parameters = parsed.shapes.iter().flat_map(|shape| shape.parameters.clone());
        let parameters: FxHashSet<usize> = parameters.filter(|&at| !starts_upper(tokens.text(at))).collect();
        let mut members = FxHashMap::<&str, BTreeSet<&str>>::default();
        for at in (2..tokens.len()).filter(|&at| is_member(tokens, at)) {
            members.entry(tokens.text(at - 2)).or_default().insert(tokens.text(at));
        }
        for at in (0..tokens.len()).filter(|&at| tokens.kind(at) == Kind::Name && text.adds(tokens.line(at))) {
            let name = tokens.text(at);
            if !is_compound(name) {
                continue;
            } else if parameters.contains(&at) || is_bound(tokens, at) {
                self.defined.insert(name.to_owned());
            } else if let Some(source) = source_of(tokens, at, parsed) {
                let used = self.used.entry(name.to_owned()).or_insert_with(|| UndefinedName {
                    name: name.to_owned(),
                    path: text.path.clone(),
                    is_in_test: true,
                    companions: BTreeSet::new(),
                });
                used.is_in_test &= text.role == Role::Test;
                let others = source.iter().flat_map(|it| members.get(it)).flatten().copied().take(MOST_COMPANIONS);
                let room = (2 * MOST_COMPANIONS).saturating_sub(used.companions.len());
                used.companions.extend(source.iter().copied().chain(others).take(room).map(str::to_owned));
            }
        }
    }

    pub fn undefined(self) -> Vec<UndefinedName> {
        self.used.into_values().filter(|used| !self.defined.contains(&used.name)).collect()
    }
}

fn starts_upper(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

fn is_member(tokens: &Tokens<'_>, at: usize) -> bool {
    tokens.kind(at) == Kind::Name && matches!(tokens.kind_before(at), Kind::Dot | Kind::Scope | Kind::Arrow)
}

/// Whether the name is given its meaning here, as a local or by `self.name = ...`.
fn is_bound(tokens: &Tokens<'_>, at: usize) -> bool {
    let is_assigned = matches!(tokens.kind(at + 1), Kind::Assign | Kind::Define);
    if is_member(tokens, at) {
        return is_assigned && at >= 2 && ["self", "this", "$this", "cls"].contains(&tokens.text(at - 2));
    }
    let follows_word = tokens.kind_before(at).is_word() && !tokens.starts_line(at);
    tokens.kind(at + 1) == Kind::Define
        || is_assigned && follows_word
        || tokens.kind_before(at) == Kind::Name
            && follows_word
            && tokens.kind(at + 1) != Kind::OpenParen
            && !starts_upper(tokens.text(at))
}

/// The names that tell where this one comes from. `None` if it may well be a local.
fn source_of<'t>(tokens: &Tokens<'t>, at: usize, parsed: &Parsed<'_>) -> Option<Vec<&'t str>> {
    let statements = &parsed.import_statements;
    if let Some(import) = statements.get(statements.partition_point(|it| it.end <= at)).filter(|it| it.contains(&at)) {
        // A path's last word names the module.
        let others = import.clone().take(REACH).filter(|&it| it != at && !matches!(tokens.kind(it), Kind::Keyword(_)));
        return Some(others.filter_map(|it| words(stem_of(tokens.text(it))).last()).collect());
    }
    if is_member(tokens, at) && at >= 2 {
        // The result of a call is known by the function's name.
        let owner = if tokens.kind(at - 2).is_closer() { tokens.mate(at - 2).checked_sub(1)? } else { at - 2 };
        return Some(vec![tokens.text(owner)]);
    }
    let starts_item = matches!(tokens.kind_before(at), Kind::OpenParen | Kind::OpenBrace | Kind::Comma);
    if starts_item && matches!(tokens.kind(at + 1), Kind::Assign | Kind::Colon) {
        return Some(keys_beside(tokens, at));
    }
    (tokens.kind(at + 1) == Kind::OpenParen || starts_upper(tokens.text(at))).then(Vec::new)
}

/// For a keyword argument or a field of a literal: the keys before it, and the name before its bracket.
fn keys_beside<'t>(tokens: &Tokens<'t>, at: usize) -> Vec<&'t str> {
    let (mut names, mut back) = (Vec::new(), at);
    while back > 1 && at - back < REACH {
        back -= 1;
        match tokens.kind(back) {
            kind if kind.is_opener() => {
                names.push(tokens.text(back - 1));
                break;
            }
            kind if kind.is_closer() => back = tokens.mate(back),
            Kind::Name if tokens.kind(back + 1) == tokens.kind(at + 1) => names.push(tokens.text(back)),
            _ => {}
        }
    }
    names.reverse();
    names
}

pub fn leads(corpus: &Corpus<'_>, names: &NewNames) -> Vec<(&'static str, Leading)> {
    let homes = homes_of(corpus, names.undefined.iter().flat_map(|it| &it.companions));
    let [mut in_code, mut in_tests] = [(); 2].map(|()| Tally::new(corpus.files.len()));
    for undefined in &names.undefined {
        let mut votes = BTreeMap::<usize, (f32, Vec<&str>)>::new();
        let placed: Vec<_> =
            undefined.companions.iter().filter_map(|it| Some((it.as_str(), homes.get(it.as_str())?))).collect();
        for &(companion, files) in &placed {
            for &file in files.iter().filter(|&&file| corpus.files[file].is_ranked && files.len() <= 20) {
                let (sum, defined) = votes.entry(file).or_default();
                *sum += 1.0 / files.len() as f32;
                defined.push(companion);
            }
        }
        for (file, (sum, defined)) in votes {
            let UndefinedName { name, path, .. } = undefined;
            let sentence = format!("has {}, but not `{name}`, which {path} now uses with them", quoted(&defined));
            let landmarks = defined.into_iter().map(str::to_owned).collect();
            let lead = Arc::new(Lead { kind: SuggestionKind::Undefined, cause: name.clone(), sentence, landmarks });
            let tally = if undefined.is_in_test { &mut in_tests } else { &mut in_code };
            tally.add(file, (sum / (placed.len() as f32).sqrt()).min(1.0), lead);
        }
    }
    vec![("home_of_undefined", in_code.saturated()), ("home_of_tested", in_tests.saturated())]
}

/// The files outside the tests that define each name, or are called by it.
fn homes_of<'n>(corpus: &Corpus<'_>, names: impl Iterator<Item = &'n String>) -> FxHashMap<&'n str, BTreeSet<usize>> {
    let mut homes: FxHashMap<&str, BTreeSet<usize>> = names.map(|name| (name.as_str(), BTreeSet::new())).collect();
    let definitions: Vec<_> = homes.keys().flat_map(|name| corpus.graph.named(Name::of(name))).collect();
    let definitions = definitions.into_iter().filter(|(_, it)| !it.traits.has(Traits::LOCAL));
    let defined = definitions.filter_map(|(vertex, it)| Some((&*it.name, corpus.home(vertex)?)));
    let parsed = (0..corpus.files.len()).filter(|&file| corpus.files[file].vertex.is_some());
    for (name, file) in defined.chain(parsed.map(|file| (stem_of(corpus.path(file)), file))) {
        if let (Some(files), false) = (homes.get_mut(name), corpus.files[file].role == Role::Test) {
            files.insert(file);
        }
    }
    homes.retain(|_, files| !files.is_empty());
    homes
}
