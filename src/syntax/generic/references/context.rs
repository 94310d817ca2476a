//! Where each node of the tree stands: in which definition, among which locals, and with what for `self`.

use std::ops::Index;

use super::{Capture, Matched, Source};
use crate::base::{DefinitionKind, Traits};
use crate::syntax::Parsed;

/// What `self` is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Receiver {
    /// The code stands in no class.
    #[default]
    TopLevel,
    Instance,
    Class,
    Unknown,
}

#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The innermost definition of each sort around the node.
    pub definition: Option<u32>,
    pub class: Option<u32>,
    pub namespace: Option<u32>,
    /// The node whose locals are in force.
    pub locals: u32,
    pub receiver: Receiver,
}

/// The context of each node. Most nodes share their parent's.
pub struct Contexts {
    distinct: Vec<Context>,
    of_node: Vec<u32>,
}

impl Index<usize> for Contexts {
    type Output = Context;

    fn index(&self, node: usize) -> &Context {
        &self.distinct[self.of_node[node] as usize]
    }
}

pub fn of_each_node(parsed: &Parsed, source: Source, matches: &[Matched<Capture>]) -> Contexts {
    let is_scope = |capture| matches!(capture, Capture::LocalScope | Capture::BlockScope | Capture::ForeignScope);
    let mut scopes: Vec<_> = matches.iter().flat_map(|it| &it.captures).filter(|it| is_scope(it.0)).collect();
    scopes.sort_by_key(|&&(_, node)| node);
    let mut scopes = scopes.into_iter().peekable();
    let (of_definitions, definition_at) = (of_each_definition(parsed), definition_at_each_token(parsed));
    let (mut distinct, mut of_node) = (vec![Context::default()], Vec::with_capacity(source.tree.nodes.len()));
    // The ancestors that have a context of their own: where each ends, and that context.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let (tokens, mut first_token) = (&source.tokens.list, 0);
    for (index, node) in source.tree.nodes.iter().enumerate() {
        while open.pop_if(|(end, _)| *end <= index).is_some() {}
        let mut current = open.last().map_or(0, |&(_, context)| context);
        while tokens.get(first_token).is_some_and(|token| token.end <= node.bytes.start) {
            first_token += 1;
        }
        // A list of members starts at its first member, but does not stand in it.
        let entered = definition_at.get(first_token).copied().flatten().filter(|&definition| {
            Some(definition) != distinct[current].definition
                && node.bytes.end <= parsed.definitions[definition as usize].span.end_byte
                && !source.kind(index).is_statement_list
        });
        if entered.is_some() || scopes.peek().is_some_and(|scope| scope.1 == index) {
            let mut context = distinct[current];
            if let Some(definition) = entered {
                context = Context { locals: context.locals, ..of_definitions[definition as usize] };
            }
            while let Some(&(scope, _)) = scopes.next_if(|scope| scope.1 == index) {
                context.enter(parsed, scope, index);
            }
            current = distinct.len();
            distinct.push(context);
            open.push((node.end as usize, current));
        }
        of_node.push(current as u32);
    }
    Contexts { distinct, of_node }
}

impl Context {
    fn enter(&mut self, parsed: &Parsed, scope: Capture, node: usize) {
        let kind = self.definition.map(|definition| parsed.definitions[definition as usize].kind);
        match scope {
            Capture::LocalScope => self.locals = node as u32,
            Capture::BlockScope if kind == Some(DefinitionKind::Function) || self.receiver == Receiver::TopLevel => {}
            _ => self.receiver = Receiver::Unknown,
        }
    }
}

/// The context of the code directly in each definition.
fn of_each_definition(parsed: &Parsed) -> Vec<Context> {
    let mut contexts: Vec<Context> = Vec::with_capacity(parsed.definitions.len());
    for (index, definition) in (0..).zip(&parsed.definitions) {
        let outer = definition.parent.map(|parent| contexts[parent as usize]).unwrap_or_default();
        let mut context = Context { definition: Some(index), ..outer };
        match definition.kind {
            DefinitionKind::Class => (context.class, context.receiver) = (Some(index), Receiver::Class),
            // The arguments from which the class is made stand outside it.
            _ if definition.is_class_or_makes_one() => {
                (context.class, context.receiver) = (Some(index), Receiver::Unknown)
            }
            DefinitionKind::Namespace => context.namespace = Some(index),
            DefinitionKind::Function => {
                let is_member = definition.parent.is_some() && definition.parent == outer.class;
                context.receiver = if definition.traits.contains(Traits::ENCLOSED) {
                    Receiver::Unknown
                } else if is_member || !definition.qualifier.is_empty() {
                    if definition.traits.contains(Traits::STATIC) { Receiver::Class } else { Receiver::Instance }
                } else if outer.receiver == Receiver::TopLevel {
                    Receiver::TopLevel
                } else {
                    Receiver::Unknown
                };
            }
            _ => {}
        }
        contexts.push(context);
    }
    contexts
}

/// The innermost definition that holds each token. A variable holds only its name and initializer, as several may
/// share one statement.
fn definition_at_each_token(parsed: &Parsed) -> Vec<Option<u32>> {
    let extents = (0..).zip(parsed.definitions.iter().zip(&parsed.shapes)).map(|(index, (definition, shape))| {
        let is_variable = definition.kind == DefinitionKind::Variable;
        (index, if is_variable { shape.name.start..shape.name.end.max(shape.body.end) } else { shape.whole.clone() })
    });
    let mut extents: Vec<(u32, std::ops::Range<usize>)> = extents.collect();
    extents.sort_by_key(|(_, extent)| extent.start);
    let (mut waiting, mut open) = (extents.into_iter().peekable(), Vec::new());
    let mut innermost = Vec::with_capacity(parsed.tokens.len());
    while innermost.len() < parsed.tokens.len() {
        let at = innermost.len();
        open.extend(std::iter::from_fn(|| waiting.next_if(|(_, extent)| extent.start <= at)));
        while open.pop_if(|(_, extent)| extent.end <= at).is_some() {}
        let next_start = waiting.peek().map_or(parsed.tokens.len(), |(_, extent)| extent.start);
        let next_change = open.last().map_or(next_start, |(_, extent)| extent.end.min(next_start));
        innermost.resize(next_change, open.last().map(|(index, _)| *index));
    }
    innermost
}
