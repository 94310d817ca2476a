//! Gathers the matches of `definitions.scm` into one candidate for each name.

use std::collections::BTreeMap;
use std::ops::Range;

use super::captures::DefinitionCapture as Capture;
use super::matches::{Matched, Source};
use crate::base::{DefinitionKind, Traits, Visibility};
use crate::syntax::Shape;

/// Something that is a definition if it stands in the right place.
pub struct Candidate {
    pub kind: DefinitionKind,
    pub traits: Traits,
    pub name: String,
    /// Dotted, or empty. Its tokens are the shape's `receiver`.
    pub owner: String,
    pub visibility: Option<Visibility>,
    pub shape: Shape,
}

/// In the order of their names.
pub fn gather(source: Source, matches: &[Matched<Capture>]) -> Vec<Candidate> {
    let mut by_name = BTreeMap::new();
    for matched in matches {
        let definition = matched.captures.iter().find_map(|&(capture, _)| match capture {
            Capture::Definition(kind, traits) => Some((kind, traits)),
            _ => None,
        });
        let (Some((kind, traits)), Some(name)) = (definition, matched.node(Capture::Name)) else { continue };
        // The parser invented the name, or the definition stands in a string.
        if source.tokens_of(name).is_empty() {
            continue;
        }
        let candidate = by_name.entry(name).or_insert_with(|| Candidate {
            kind,
            traits,
            name: if kind == DefinitionKind::Namespace { source.dotted(name) } else { source.name(name).to_owned() },
            owner: String::new(),
            visibility: None,
            shape: Shape::default(),
        });
        for &(capture, node) in &matched.captures {
            candidate.add(source, capture, node);
        }
    }
    let mut candidates: Vec<Candidate> = by_name.into_values().collect();
    extend_namespaces_without_bodies(&mut candidates, source.tokens.len());
    candidates
}

pub fn visibility_of(source: Source, word: usize) -> Option<Visibility> {
    source.language.grammar().visibility.words.get(source.text(word)).copied()
}

impl Candidate {
    pub fn add(&mut self, source: Source, capture: Capture, node: usize) {
        let part = match capture {
            Capture::Definition(..) | Capture::Prefix => &mut self.shape.whole,
            Capture::Name => &mut self.shape.name,
            Capture::Parameters => &mut self.shape.parameters,
            Capture::Type => &mut self.shape.declared_type,
            Capture::Supertypes => &mut self.shape.supertypes,
            Capture::Body => &mut self.shape.body,
            Capture::Owner => {
                self.owner = source.dotted(node).trim_start_matches('.').to_owned();
                &mut self.shape.receiver
            }
            Capture::Trait(traits) => return self.traits |= traits,
            Capture::Visibility => return self.visibility = visibility_of(source, node).or(self.visibility),
            _ => return,
        };
        widen(part, source.tokens_of(node));
    }
}

fn widen(range: &mut Range<usize>, more: Range<usize>) {
    if range.start == range.end {
        *range = if more.is_empty() { 0..0 } else { more };
    } else if !more.is_empty() {
        *range = range.start.min(more.start)..range.end.max(more.end);
    }
}

/// `namespace A;` holds all that follows it, as far as the next namespace.
fn extend_namespaces_without_bodies(candidates: &mut [Candidate], mut end: usize) {
    for Candidate { shape, .. } in candidates.iter_mut().rev().filter(|it| it.kind == DefinitionKind::Namespace) {
        if shape.body.is_empty() && shape.whole.end < end {
            shape.body = shape.whole.end..end;
            shape.whole.end = end;
        }
        end = shape.whole.start;
    }
}
