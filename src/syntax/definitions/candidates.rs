//! Gathers a query's matches into one candidate for each name.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::CandidateHooks;
use crate::syntax::Shape;
use crate::syntax::outline::Part;
use crate::syntax::query::{Capture, Entity, Match, Reading};
use crate::syntax::token::{Kind, Tokens};

/// Something that is a definition if it stands in the right place.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub entity: Entity,
    pub shape: Shape,
    pub owner: Range<usize>,
    /// What tells it from a twin, as a specialization from its template.
    pub variant: Range<usize>,
    /// The body, less any brackets and casts around an initializer.
    pub core: Range<usize>,
    /// A function that is a definition only outside other functions. Inside one, it is a lambda passed along.
    pub is_callback: bool,
    /// The function literal that the initializer's calls wrap. It makes a top-level name or a field a function.
    pub wrapped: Option<Box<Shape>>,
    /// The earliest pattern that matched, which decides the entity.
    pattern: usize,
}

/// A range of tokens that a query marked.
pub type Region = (Capture, Range<usize>);

#[derive(Default)]
pub struct Matched {
    pub candidates: Vec<Candidate>,
    pub regions: Vec<Region>,
    pub packages: Vec<Range<usize>>,
    /// The candidate whose name starts at each token.
    pub by_name: FxHashMap<usize, usize>,
    /// The start of the prefix that ends at each index.
    prefixes: FxHashMap<usize, usize>,
    pub values: Values,
}

impl Candidate {
    pub fn bare(entity: Entity) -> Self {
        Self {
            entity,
            shape: Shape::default(),
            owner: 0..0,
            variant: 0..0,
            core: 0..0,
            is_callback: false,
            wrapped: None,
            pattern: 0,
        }
    }

    /// Whether its value decides what it is.
    pub fn can_be_bound(&self) -> bool {
        matches!(self.entity, Entity::Variable | Entity::Group)
    }

    /// Takes the kind and parts of a literal, and keeps its own name and extent.
    pub fn bind(&mut self, entity: Entity, literal: &Shape) {
        self.shape = Shape { whole: self.shape.whole.clone(), name: self.shape.name.clone(), ..literal.clone() };
        (self.entity, self.core) = (entity, literal.body.clone());
    }
}

impl Matched {
    pub fn with_capacity(candidates: usize) -> Self {
        let mut matched = Self::default();
        matched.candidates.reserve(candidates);
        matched.by_name.reserve(candidates);
        matched
    }

    /// Joins the candidates with their values and prefixes, once all matches are added.
    pub fn complete(&mut self, hooks: &dyn CandidateHooks, tokens: &Tokens) {
        for candidate in &mut self.candidates {
            candidate.core = candidate.shape.body.clone();
        }
        hooks.bind_values(tokens, self);
        for candidate in &mut self.candidates {
            while let Some(&start) = self.prefixes.get(&candidate.shape.whole.start) {
                candidate.shape.whole.start = start;
            }
        }
    }

    pub fn add(&mut self, hooks: &dyn CandidateHooks, reading: &Reading, part: &Part, tokens: &Tokens) {
        reading.matches_from(part.frame).for_each(|found| self.add_match(hooks, &found, part, tokens));
    }

    fn add_match(&mut self, hooks: &dyn CandidateHooks, found: &Match, part: &Part, tokens: &Tokens) {
        let mut candidate = Candidate { pattern: found.pattern, ..Candidate::bare(Entity::Group) };
        let (mut is_definition, mut value, mut declarator) = (false, None, None);
        let mut name_start = None;
        for (capture, bytes) in found.captures {
            let range = part.tokens_at(bytes);
            let shape = &mut candidate.shape;
            match *capture {
                _ if range.is_empty() => {}
                Capture::Definition(entity) => (is_definition, candidate.entity, shape.whole) = (true, entity, range),
                Capture::FunctionValue | Capture::ClassValue | Capture::Wrapper | Capture::Call => {
                    value = Some((*capture, range))
                }
                Capture::Name => shape.name = range,
                Capture::NameStart => name_start = Some(range.start),
                Capture::Variant => widen(&mut candidate.variant, &range),
                Capture::Assignment => {
                    let sign = tokens.top_level(range.clone()).find(|&at| tokens.kind(at) == Kind::Assign);
                    shape.body = sign.map_or(0..0, |sign| sign + 1..range.end);
                }
                Capture::Declarator => declarator = Some(range),
                Capture::Owner => candidate.owner = range,
                Capture::Receiver => shape.receiver = range,
                Capture::TypeParameters => shape.type_parameters = range,
                Capture::Parameters => widen(&mut shape.parameters, &range),
                Capture::Type => shape.declared_type = range,
                Capture::Supertypes => widen(&mut shape.supertypes, &range),
                Capture::Body => widen(&mut shape.body, &range),
                Capture::Prefix => drop(self.prefixes.insert(range.end, range.start)),
                Capture::Package => self.packages.push(range),
                Capture::Literal | Capture::Text => {}
                Capture::Anonymous | Capture::Enclosure | Capture::Section | Capture::Hidden | Capture::Import => {
                    self.regions.push((*capture, range));
                }
            }
        }
        candidate.shape.name.start = name_start.unwrap_or(candidate.shape.name.start);
        hooks.complete_match(tokens, &mut candidate, declarator);
        if let Some((capture, range)) = value {
            if capture == Capture::FunctionValue && !candidate.shape.body.is_empty() {
                self.regions.push((capture, candidate.shape.body.clone()));
            }
            merge(&mut self.values.0.entry(range).or_insert((capture, Shape::default())).1, &candidate.shape);
        } else if is_definition && !candidate.shape.name.is_empty() {
            self.add_candidate(candidate);
        }
    }

    fn add_candidate(&mut self, candidate: Candidate) {
        let index = *self.by_name.entry(candidate.shape.name.start).or_insert(self.candidates.len());
        let Some(known) = self.candidates.get_mut(index) else { return self.candidates.push(candidate) };
        if candidate.pattern < known.pattern {
            (known.entity, known.pattern) = (candidate.entity, candidate.pattern);
        }
        merge(&mut known.shape, &candidate.shape);
    }

    /// Gives each variable whose value is a function or class literal the kind and parts of that literal.
    pub fn bind_literals(&mut self) {
        for candidate in self.candidates.iter_mut().filter(|candidate| candidate.can_be_bound()) {
            candidate.core = self.values.unwrapped(candidate.core.clone());
            if let Some((entity, literal)) = self.values.literal(&candidate.core) {
                candidate.bind(entity, literal);
            }
        }
    }
}

fn widen(range: &mut Range<usize>, more: &Range<usize>) {
    if !more.is_empty() {
        *range =
            if range.start >= range.end { more.clone() } else { range.start.min(more.start)..range.end.max(more.end) };
    }
}

fn merge(shape: &mut Shape, more: &Shape) {
    widen(&mut shape.type_parameters, &more.type_parameters);
    widen(&mut shape.parameters, &more.parameters);
    widen(&mut shape.declared_type, &more.declared_type);
    widen(&mut shape.supertypes, &more.supertypes);
    widen(&mut shape.body, &more.body);
}

/// What a query said of each expression, by its tokens.
#[derive(Default)]
pub struct Values(pub FxHashMap<Range<usize>, (Capture, Shape)>);

impl Values {
    /// The expression without the brackets and casts around it.
    pub fn unwrapped(&self, mut value: Range<usize>) -> Range<usize> {
        while let Some((Capture::Wrapper, wrapper)) = self.0.get(&value)
            && wrapper.body.len() < value.len()
        {
            value = wrapper.body.clone();
        }
        value
    }

    /// What the expression would make a name, and its parts, if it is a function or class literal.
    pub fn literal(&self, value: &Range<usize>) -> Option<(Entity, &Shape)> {
        match self.0.get(value)? {
            (Capture::Call, _) => None,
            (Capture::ClassValue, shape) => Some((Entity::Class, shape)),
            (_, shape) => Some((Entity::Function, shape)),
        }
    }
}
