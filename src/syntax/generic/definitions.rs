//! Decides which candidates are definitions, and gives each its parent, traits and visibility by where it stands.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::candidates::{self, Candidate, visibility_of};
use super::captures::{DefinitionCapture as Capture, Region};
use super::ids;
use super::matches::{Matched, Source};
use crate::base::{Definition, DefinitionKind, Traits, Visibility};
use crate::syntax::{Refusal, Shape, limits};

/// Something that a query found at a range of tokens.
enum Event<'s> {
    Candidate(Box<Candidate>),
    Region { region: Region, owner: Option<usize> },
    Section(Visibility),
    ClassTrait(Traits),
    Target { name: &'s str, is_static: bool, visibility: Visibility },
}

/// What holds inside a definition or a region.
#[derive(Clone, Default)]
struct Frame {
    tokens: Range<usize>,
    parent: Option<u32>,
    /// How many definitions stand around it.
    depth: usize,
    region: Option<Region>,
    /// The node that names the class of its methods.
    owner: Option<usize>,
    is_local: bool,
    section: Option<Visibility>,
}

struct Nesting<'s> {
    source: Source<'s>,
    frames: Vec<Frame>,
    definitions: Vec<Definition>,
    shapes: Vec<Shape>,
    /// The latest definition with each parent and name, static or not.
    members: FxHashMap<(Option<u32>, Box<str>, bool), usize>,
}

pub fn find(source: Source, matches: &[Matched<Capture>]) -> Result<(Vec<Definition>, Vec<Shape>), Refusal> {
    let (frames, definitions, shapes) = (Vec::new(), Vec::new(), Vec::new());
    let mut nesting = Nesting { source, frames, definitions, shapes, members: FxHashMap::default() };
    for (tokens, event) in events(source, matches) {
        nesting.take(tokens, event)?;
    }
    ids::assign(&mut nesting.definitions);
    Ok((nesting.definitions, nesting.shapes))
}

/// In source order, each after those that enclose it.
fn events<'s>(source: Source<'s>, matches: &[Matched<Capture>]) -> Vec<(Range<usize>, Event<'s>)> {
    let candidates = candidates::gather(source, matches).into_iter();
    let mut events: Vec<_> = candidates.map(|it| (it.shape.whole.clone(), Event::Candidate(Box::new(it)))).collect();
    for matched in matches {
        for &(capture, node) in &matched.captures {
            let event = match capture {
                Capture::Region(Region::Static) => {
                    Some(Event::Region { region: Region::Static, owner: matched.node(Capture::Owner) })
                }
                Capture::Region(region) => Some(Event::Region { region, owner: None }),
                Capture::ClassTrait(traits) => Some(Event::ClassTrait(traits)),
                Capture::Section => visibility_of(source, node).map(Event::Section),
                Capture::Target => {
                    let is_static = matched.node(Capture::Trait(Traits::STATIC)).is_some();
                    let visibility = matched.node(Capture::Visibility).and_then(|word| visibility_of(source, word));
                    visibility.map(|visibility| Event::Target { name: source.name(node), is_static, visibility })
                }
                _ => None,
            };
            events.extend(event.map(|event| (source.tokens_of(node), event)));
        }
    }
    events.retain(|(tokens, _)| !tokens.is_empty());
    events.sort_by_key(|(tokens, _)| (tokens.start, Reverse(tokens.end)));
    events
}

impl Nesting<'_> {
    fn take(&mut self, tokens: Range<usize>, event: Event) -> Result<(), Refusal> {
        while self.frames.pop_if(|frame| frame.tokens.end <= tokens.start).is_some() {}
        // The variables of one statement share its tokens, and none stands in another's initializer.
        if matches!(event, Event::Candidate(_)) {
            while self.frames.pop_if(|frame| tokens.start < frame.tokens.start).is_some() {}
        }
        let frame = self.frames.last().cloned().unwrap_or_default();
        match event {
            Event::Candidate(candidate) => return self.place(*candidate, &frame),
            Event::Region { .. } if frame.region == Some(Region::Anonymous) => {}
            // A block of members is a block too.
            Event::Region { .. } if frame.region == Some(Region::Members) && frame.tokens == tokens => {}
            Event::Region { region, owner } => {
                self.frames.push(Frame { tokens, region: Some(region), owner, section: None, ..frame });
            }
            Event::Section(visibility) => {
                if let Some(frame) = self.frames.last_mut() {
                    frame.section = Some(visibility);
                }
            }
            Event::ClassTrait(traits) => {
                let parent = frame.parent.map(|parent| &mut self.definitions[parent as usize]);
                if let Some(class) = parent.filter(|parent| parent.is_class_or_makes_one()) {
                    class.traits |= traits;
                }
            }
            Event::Target { name, is_static, visibility } => {
                let is_static = is_static || frame.region == Some(Region::Static);
                if let Some(&member) = self.members.get(&(frame.parent, name.into(), is_static)) {
                    self.definitions[member].visibility = visibility;
                }
            }
        }
        Ok(())
    }

    fn place(&mut self, mut candidate: Candidate, frame: &Frame) -> Result<(), Refusal> {
        let is_variable = candidate.kind == DefinitionKind::Variable;
        // Constants and classes belong to where they are written.
        let is_method = candidate.kind != DefinitionKind::Class && !candidate.traits.contains(Traits::STATIC);
        if let (Some(owner), true) = (frame.owner, is_method) {
            candidate.add(self.source, Capture::Owner, owner);
        }
        if frame.region == Some(Region::Anonymous) || (is_variable && frame.is_local) {
            return Ok(());
        }
        if frame.depth == limits::DEEPEST {
            return Err(Refusal::Definitions);
        }
        let (index, definition) = (self.definitions.len(), self.describe(&candidate, frame));
        let inside = if is_variable { &candidate.shape.body } else { &candidate.shape.whole };
        if !inside.is_empty() {
            self.frames.push(Frame {
                tokens: inside.clone(),
                parent: Some(index as u32),
                depth: frame.depth + 1,
                is_local: frame.is_local || candidate.kind == DefinitionKind::Function,
                ..Frame::default()
            });
        }
        // A nested class is a constant of the class around it, and so a static member.
        let is_static = definition.traits.contains(Traits::STATIC) || definition.kind == DefinitionKind::Class;
        self.members.insert((frame.parent, definition.name.clone(), is_static), index);
        self.definitions.push(definition);
        self.shapes.push(candidate.shape);
        Ok(())
    }

    fn describe(&self, candidate: &Candidate, frame: &Frame) -> Definition {
        let (tokens, shape) = (self.source.tokens, &candidate.shape);
        let parent = frame.parent.map(|parent| &self.definitions[parent as usize]);
        let class = parent.filter(|parent| parent.is_class_or_makes_one());
        // Inside its class, `def Shop.open` is `def self.open`.
        let names_own_class = class.is_some_and(|class| *class.name == candidate.owner);
        Definition {
            kind: candidate.kind,
            name: candidate.name.as_str().into(),
            id: Box::default(),
            written_parameters: 0,
            qualifier: if names_own_class { "" } else { &candidate.owner }.into(),
            parent: frame.parent,
            line: tokens.line(shape.name.start),
            span: shape.span(tokens),
            visibility: self.visibility(candidate, frame, class.is_some()),
            traits: self.traits(candidate, frame, class.is_some()),
        }
    }

    fn traits(&self, candidate: &Candidate, frame: &Frame, is_member: bool) -> Traits {
        let mut traits = candidate.traits;
        if frame.is_local {
            traits |= Traits::LOCAL;
        }
        if frame.region == Some(Region::Static) && candidate.kind != DefinitionKind::Class {
            traits |= Traits::STATIC;
        }
        if candidate.kind == DefinitionKind::Function {
            let constructors = &self.source.language.grammar().definitions.constructors;
            traits.set(Traits::CONSTRUCTOR, is_member && constructors.contains(&candidate.name));
            traits.set(Traits::ABSTRACT, candidate.shape.body.is_empty());
            if frame.region == Some(Region::Block) {
                traits |= Traits::ENCLOSED;
            }
        }
        traits
    }

    fn visibility(&self, candidate: &Candidate, frame: &Frame, is_member: bool) -> Visibility {
        if frame.is_local {
            return Visibility::Private;
        }
        let rules = &self.source.language.grammar().visibility;
        let follows_section = candidate.kind != DefinitionKind::Class && !candidate.traits.contains(Traits::STATIC);
        let section = if follows_section { frame.section } else { None };
        candidate.visibility.or(section).unwrap_or(if is_member { rules.member } else { rules.top_level })
    }
}
