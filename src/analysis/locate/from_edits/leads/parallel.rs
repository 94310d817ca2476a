//! Implementations of one thing, of which the change edits some and not others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::Edits;
use super::{Lead, Leading, SuggestionKind};
use crate::analysis::locate::question::Knowledge;
use crate::analysis::locate::signal::Tally;
use crate::analysis::locate::terms::words;
use crate::base::{DefinitionKind, Name, Role, Traits};
use crate::index::graph::{Direction, EdgeKind, Vertex};

/// Among more, a few edits say nothing of the rest.
const LARGEST_FAMILY: usize = 16;

/// `is_copy` tells whether a file has some of the very lines at which the change edits.
pub fn leads(known: Knowledge<'_>, edits: &Edits, is_copy: impl Fn(usize) -> bool) -> Vec<(&'static str, Leading)> {
    let (corpus, graph) = (known.corpus, known.corpus.graph);
    let file_of = |vertex| corpus.home(vertex).filter(|&file| corpus.files[file].role != Role::Test);
    let [mut alike, mut alone] = [(); 2].map(|()| Tally::new(corpus.files.len()));
    for mut family in families(known, edits) {
        family.retain(|&member| file_of(member).is_some());
        let edited: Vec<_> = family.iter().copied().filter(|member| edits.hunks_in.contains_key(member)).collect();
        let files_of = |members: &[Vertex]| members.iter().filter_map(|&it| file_of(it)).collect::<BTreeSet<_>>().len();
        let (all, done) = (files_of(&family), files_of(&edited));
        let (Some(&first), true) = (edited.first(), done < all && all <= LARGEST_FAMILY) else { continue };
        let name = graph.vertex(first).1.map_or("", |definition| &definition.name);
        let (tally, sentence, value) = if done > 1 {
            let sentence = format!("has one of {all} implementations like `{name}`, and {done} of them were edited");
            (&mut alike, sentence, done as f32 / (all - 1) as f32 * (0.5 + 0.5 * likeness(edits, &edited)))
        } else {
            (&mut alone, format!("has another implementation like `{name}`, which was edited"), 1.0 / (all - 1) as f32)
        };
        for member in family {
            let (Some(file), Some(definition)) = (file_of(member), graph.vertex(member).1) else { continue };
            let (cause, sentence, landmarks) = (graph.id(first), sentence.clone(), vec![definition.name.to_string()]);
            tally.add(file, value, Arc::new(Lead { kind: SuggestionKind::Parallel, cause, sentence, landmarks }));
        }
    }
    let mut of_copies = Tally::new(corpus.files.len());
    for file in (0..corpus.files.len()).filter(|&file| is_copy(file)) {
        alike.greatest(file).into_iter().for_each(|(value, lead)| of_copies.add(file, value, lead.clone()));
    }
    vec![
        ("parallel_edits", alike.greatest_only()),
        ("parallel_copies", of_copies),
        ("parallel_to_one", alone.greatest_only()),
    ]
}

/// Around each edited definition: all that override or extend what it does, and the functions of its name.
fn families(known: Knowledge<'_>, edits: &Edits) -> BTreeSet<Vec<Vertex>> {
    let graph = known.corpus.graph;
    let is_kin = |kind| matches!(kind, EdgeKind::Overrides | EdgeKind::Inherits);
    let mut parents: Vec<_> =
        known.links.steps(&edits.definitions, Direction::Forward, is_kin).iter().map(|it| it.to).collect();
    parents.extend(edits.hunks_in.keys());
    let parents: Vec<_> = BTreeSet::from_iter(parents).into_iter().map(|parent| (parent, 1.0)).collect();
    let mut by_parent = BTreeMap::<Vertex, Vec<Vertex>>::new();
    for step in known.links.steps(&parents, Direction::Backward, is_kin) {
        // An edited parent is one of the family. One that is left alone is seldom an implementation.
        let own = || Vec::from_iter(edits.hunks_in.contains_key(&step.from).then_some(step.from));
        by_parent.entry(step.from).or_insert_with(own).push(step.to);
    }
    let name_of = |vertex| {
        let definition = graph.vertex(vertex).1.filter(|it| it.kind == DefinitionKind::Function);
        definition.filter(|it| !it.traits.has(Traits::LOCAL | Traits::CONSTRUCTOR)).map(|it| &*it.name)
    };
    let mut by_name: FxHashMap<_, _> =
        edits.hunks_in.keys().filter_map(|&it| Some((name_of(it)?, Vec::new()))).collect();
    for (name, family) in &mut by_name {
        family.extend(graph.named(Name::of(name)).map(|it| it.0).filter(|&vertex| name_of(vertex).is_some()));
    }
    by_parent.into_values().chain(by_name.into_values()).collect()
}

/// How far the first and the last of these definitions gained the same words, from 0 to 1.
fn likeness(edits: &Edits, edited: &[Vertex]) -> f32 {
    let [one, other] = [edited[0], edited[edited.len() - 1]].map(|vertex| -> FxHashSet<&str> {
        edits.hunks_in[&vertex].iter().flat_map(|&hunk| words(&edits.hunks[hunk][1]).take(500)).collect()
    });
    one.intersection(&other).count() as f32 / one.union(&other).count().max(1) as f32
}
