//! Decides which candidates are definitions by where they stand, and gives each its parent.

use std::cmp::Reverse;
use std::ops::Range;

use super::CandidateHooks;
use super::candidates::{Candidate, Matched};
use crate::syntax::language::DefinitionRules;
use crate::syntax::query::{Capture, Entity};
use crate::syntax::scan::Scan;

pub struct Placed {
    pub candidate: Candidate,
    pub parent: Option<u32>,
    pub is_local: bool,
    pub is_enclosed: bool,
    pub is_hidden: bool,
    /// The token of the latest label, such as `private:`, in its class.
    pub section: Option<usize>,
    /// For a macro of the preprocessor, its index among the file's.
    pub directive: Option<usize>,
}

pub struct Nested {
    pub placed: Vec<Placed>,
    pub imports: Vec<(Range<usize>, Option<u32>)>,
}

/// Among events with the same tokens, earlier kinds enclose later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// The initializer or body of a candidate whose other tokens hold no members.
    OpenBody(usize),
    Region(usize),
    Candidate(usize, usize),
    OpenWhole(usize),
    Directive(usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Admits {
    #[default]
    Everything,
    FunctionsAndClasses,
    Classes,
}

#[derive(Clone, Default)]
struct Frame {
    end: usize,
    owner: Option<u32>,
    admits: Admits,
    is_local: bool,
    is_enclosed: bool,
    is_hidden: bool,
    section: Option<usize>,
}

pub fn nest(matched: Matched, rules: &DefinitionRules, hooks: &dyn CandidateHooks, scan: &Scan) -> Nested {
    let placed = Vec::with_capacity(matched.candidates.len() + scan.directives.macros.len());
    let mut nester = Nester { rules, hooks, scan, frames: Vec::new(), nested: Nested { placed, imports: Vec::new() } };
    let mut places = vec![None; matched.candidates.len()];
    for (start, Reverse(end), event) in events(&matched, scan) {
        while nester.frames.pop_if(|frame| frame.end <= start).is_some() {}
        match event {
            Event::Candidate(_, index) => places[index] = nester.place(&matched.candidates[index]),
            Event::OpenBody(index) | Event::OpenWhole(index) => {
                if let Some(owner) = places[index] {
                    nester.open(owner, end);
                }
            }
            Event::Region(index) => nester.region(matched.regions[index].0, start..end),
            Event::Directive(index) => nester.push(Candidate::bare(Entity::Macro), &Frame::default(), Some(index)),
        }
    }
    without_empty_groups(nester.nested)
}

fn events(matched: &Matched, scan: &Scan) -> Vec<(usize, Reverse<usize>, Event)> {
    let mut events = Vec::with_capacity(matched.candidates.len() * 2 + matched.regions.len());
    let mut add = |range: &Range<usize>, event| events.push((range.start, Reverse(range.end), event));
    for (index, Candidate { entity, shape, .. }) in matched.candidates.iter().enumerate() {
        add(&shape.whole, Event::Candidate(shape.name.start, index));
        match entity {
            Entity::Variable | Entity::EnumMember | Entity::Type | Entity::Group if !shape.body.is_empty() => {
                add(&shape.body, Event::OpenBody(index))
            }
            Entity::Variable | Entity::EnumMember | Entity::Type | Entity::Group | Entity::Embedded => {}
            _ => add(&shape.whole, Event::OpenWhole(index)),
        }
    }
    for (index, (_, range)) in matched.regions.iter().enumerate() {
        add(range, Event::Region(index));
    }
    for (index, (_, span)) in scan.directives.macros.iter().enumerate() {
        add(
            &(scan.tokens.list.partition_point(|token| token.start < span.start_byte)..usize::MAX),
            Event::Directive(index),
        );
    }
    events.sort_unstable();
    events
}

struct Nester<'a> {
    rules: &'a DefinitionRules,
    hooks: &'a dyn CandidateHooks,
    scan: &'a Scan<'a>,
    frames: Vec<Frame>,
    nested: Nested,
}

impl Nester<'_> {
    fn frame(&self) -> Frame {
        self.frames.last().cloned().unwrap_or_default()
    }

    fn place(&mut self, candidate: &Candidate) -> Option<u32> {
        let frame = self.frame();
        let mut candidate = candidate.clone();
        let owner = frame.owner.map(|owner| &self.nested.placed[owner as usize].candidate);
        // In `const Knob = memo(function Knob() {})`, the variable is the function.
        if owner.and_then(|owner| owner.wrapped.as_ref()).is_some_and(|literal| literal.whole == candidate.shape.whole)
        {
            return None;
        }
        if let Some(literal) = candidate.wrapped.take()
            && frame.admits == Admits::Everything
        {
            candidate.bind(Entity::Function, &literal);
            candidate.wrapped = Some(literal);
        }
        match (frame.admits, candidate.entity) {
            (_, Entity::Variable) if self.scan.tokens.text(candidate.shape.name.start) == "_" => return None,
            _ if candidate.is_callback && frame.is_local => return None,
            (Admits::Everything, _) | (_, Entity::Class | Entity::Interface | Entity::Singleton) => {}
            (Admits::FunctionsAndClasses, Entity::Function | Entity::Extension | Entity::Namespace | Entity::Group) => {
            }
            (Admits::FunctionsAndClasses, Entity::Variable) if self.rules.locals_name_functions => {
                candidate.entity = Entity::Group
            }
            _ => return None,
        }
        self.hooks.complete_definition(&self.scan.tokens, &mut candidate);
        self.push(candidate, &frame, None);
        Some(self.nested.placed.len() as u32 - 1)
    }

    fn push(&mut self, candidate: Candidate, frame: &Frame, directive: Option<usize>) {
        let Frame { owner: parent, is_local, is_enclosed, is_hidden, section, .. } = *frame;
        self.nested.placed.push(Placed { candidate, parent, is_local, is_enclosed, is_hidden, section, directive });
    }

    fn open(&mut self, owner: u32, end: usize) {
        let placed = &self.nested.placed[owner as usize];
        let entity = placed.candidate.entity;
        let holds_code = matches!(
            entity,
            Entity::Function
                | Entity::Property
                | Entity::Declaration
                | Entity::Variable
                | Entity::EnumMember
                | Entity::Group
        );
        self.frames.push(Frame {
            end,
            owner: Some(owner),
            admits: if holds_code { Admits::FunctionsAndClasses } else { Admits::Everything },
            is_local: placed.is_local || matches!(entity, Entity::Function | Entity::Property),
            is_hidden: placed.is_hidden,
            ..Frame::default()
        });
    }

    fn region(&mut self, capture: Capture, range: Range<usize>) {
        let outer = Frame { end: range.end, ..self.frame() };
        let owner = outer.owner.map(|owner| &self.nested.placed[owner as usize].candidate);
        let own_body_of = owner.filter(|owner| owner.core == range).map(|owner| owner.entity);
        match capture {
            Capture::Import => self.nested.imports.push((range, outer.owner)),
            Capture::Section => {
                if let Some(frame) = self.frames.last_mut() {
                    frame.section = Some(range.start);
                }
            }
            Capture::FunctionValue => self.frames.push(Frame { is_local: true, ..outer }),
            Capture::Hidden => self.frames.push(Frame { is_hidden: true, ..outer }),
            Capture::Anonymous if own_body_of != Some(Entity::Class) => {
                self.frames.push(Frame { admits: Admits::Classes, is_enclosed: true, ..outer });
            }
            Capture::Enclosure if own_body_of.is_none() => {
                self.frames.push(Frame { admits: Admits::FunctionsAndClasses, is_enclosed: true, ..outer });
            }
            _ => {}
        }
    }
}

fn without_empty_groups(mut nested: Nested) -> Nested {
    let mut is_kept: Vec<bool> = nested.placed.iter().map(|placed| placed.candidate.entity != Entity::Group).collect();
    if is_kept.iter().all(|&kept| kept) {
        return nested;
    }
    for (index, placed) in nested.placed.iter().enumerate().rev() {
        if let Some(parent) = placed.parent {
            is_kept[parent as usize] |= is_kept[index];
        }
    }
    // The new index of each, or of its nearest kept ancestor.
    let mut new_index: Vec<Option<u32>> = Vec::with_capacity(is_kept.len());
    let mut kept = Vec::new();
    for (mut placed, is_kept) in nested.placed.into_iter().zip(is_kept) {
        placed.parent = placed.parent.and_then(|parent| new_index[parent as usize]);
        new_index.push(if is_kept { Some(kept.len() as u32) } else { placed.parent });
        kept.extend(is_kept.then_some(placed));
    }
    for (_, scope) in &mut nested.imports {
        *scope = scope.and_then(|scope| new_index[scope as usize]);
    }
    Nested { placed: kept, imports: nested.imports }
}
