//! Turns each reference into the expression that the resolver reads.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::bindings::{Bindings, Bound, field_name};
use super::context::{Context, Contexts, Receiver};
use super::paths::{Paths, name_of_namespace};
use super::signatures::Supertypes;
use super::{Capture, Matched, Reference, Source};
use crate::base::{DefinitionKind, Expression, Facts, List, Name, Node, NodeId, Prepend, Usage};
use crate::syntax::Parsed;
use crate::syntax::generic::captures::Supertype;

pub struct Expressions<'e> {
    pub parsed: &'e Parsed<'e>,
    pub source: Source<'e>,
    pub contexts: &'e Contexts,
    pub bindings: &'e Bindings<'e>,
    pub supertypes: &'e Supertypes,
    pub paths: Paths<'e>,
    /// The names of the functions that stand in no other definition.
    pub top_level_functions: rustc_hash::FxHashSet<&'e str>,
    /// The offset of each `\n`.
    pub line_ends: Vec<usize>,
    /// How many of them stand before the latest expression.
    pub lines_before: usize,
    /// For each node of the tree, its expression once that is made.
    pub values: Vec<NodeId>,
    pub facts: &'e mut Facts,
}

impl Expressions<'_> {
    /// The references inside the node must have been evaluated.
    pub fn evaluate(&mut self, node: usize, reference: Reference, matched: &Matched<Capture>) -> NodeId {
        let (source, context) = (self.source, self.contexts[node]);
        // In a chain of calls over several lines, each stands on the line of its name.
        let at = matched.node(Capture::Name).unwrap_or(node);
        let name = source.name(at);
        let receiver = matched.node(Capture::Receiver).map(|receiver| self.values[receiver]);
        let callee = match reference {
            Reference::Unknown => return NodeId::UNKNOWN,
            Reference::Same => return matched.node(Capture::Value).map_or(NodeId::UNKNOWN, |inner| self.values[inner]),
            Reference::Local => return self.local(at).unwrap_or_default(),
            Reference::Name => return self.push(at, Expression::Name(Name::of(name), Usage::Type)),
            Reference::Global => return self.in_namespace(at, (name_of_namespace(""), Name::of(name)), Usage::Type),
            Reference::Path => {
                return self.in_namespace(at, self.paths.resolve(context.namespace, &source.dotted(at)), Usage::Type);
            }
            Reference::Member => return self.member(at, receiver.unwrap_or_default(), Name::of(name), Usage::Value),
            Reference::Field => return self.field(at, receiver),
            Reference::This => return self.this(at),
            Reference::OwnType => return self.own_type(at),
            Reference::Superclass => return self.superclass(context),
            Reference::New => {
                let class = receiver.unwrap_or_else(|| self.own_class_or_unknown(at));
                let arguments = self.arguments(matched);
                return self.push(at, Expression::New(class, arguments));
            }
            Reference::LocalOrCall => match self.local(at) {
                Some(local) => return local,
                None => self.method(at, None, name),
            },
            Reference::Call if matched.node(Capture::Name).is_none() => NodeId::UNKNOWN,
            Reference::Call => self.method(at, receiver, name),
            Reference::Setter => self.method(at, receiver, &format!("{name}{}", source.rules().setter_suffix)),
            Reference::FunctionCall => self.function(at),
            Reference::SuperCall => self.overridden_method(at),
        };
        let arguments = self.arguments(matched);
        self.push(at, Expression::Call(callee, arguments))
    }

    /// The modules that the file prepends to classes, in the order of that. All references must have been evaluated.
    pub fn prepends(&mut self, matches: &[Matched<Capture>]) -> Vec<Prepend> {
        let mut all = Vec::new();
        for matched in matches {
            for &(capture, node) in &matched.captures {
                let Capture::Prepended { is_static } = capture else { continue };
                let receiver = matched.node(Capture::Receiver).map(|receiver| self.values[receiver]);
                let class = receiver.unwrap_or_else(|| self.own_class_or_unknown(node));
                let line = self.source.tokens.line(self.source.tokens_of(node).start);
                // Of the modules of one statement, the first is prepended last.
                all.push(((line, Reverse(node)), Prepend { class, module: self.values[node], is_static }));
            }
        }
        all.sort_by_key(|&(order, _)| order);
        all.into_iter().map(|(_, prepend)| prepend).collect()
    }

    /// Adds an expression that stands where the node `at` does.
    fn push(&mut self, at: usize, expression: Expression) -> NodeId {
        let start = self.source.tree.nodes[at].bytes.start as usize;
        let line = self.line_at(start);
        self.facts.nodes.push(Node {
            expression,
            line,
            scope: self.contexts[at].definition.unwrap_or(Node::TOP_LEVEL),
        });
        NodeId(self.facts.nodes.len() as u32 - 1)
    }

    /// Most expressions stand on the line of the one before them, or a few lines on.
    fn line_at(&mut self, offset: usize) -> u32 {
        const NEAR: usize = 8;
        let (earlier, later) = self.line_ends.split_at(self.lines_before);
        let steps = later.iter().take(NEAR).take_while(|&&end| end < offset).count();
        if steps < NEAR && earlier.last().is_none_or(|&end| end < offset) {
            self.lines_before += steps;
        } else {
            self.lines_before = self.line_ends.partition_point(|&end| end < offset);
        }
        self.lines_before as u32 + 1
    }

    fn arguments(&mut self, matched: &Matched<Capture>) -> List {
        let tree = self.source.tree;
        let children = matched.node(Capture::Arguments).into_iter().flat_map(|list| tree.children(list));
        let arguments: SmallVec<[NodeId; 8]> = children
            .filter(|&child| tree.nodes[child].is_named)
            .chain(matched.node(Capture::Argument))
            .map(|it| self.values[it])
            .collect();
        List::append(&mut self.facts.operands, &arguments)
    }

    fn local(&mut self, at: usize) -> Option<NodeId> {
        Some(match self.bindings.local(self.contexts[at], self.source.name(at))? {
            Bound::Value(value) => self.values[value],
            Bound::Type(declared) => self.push(at, Expression::Instance(self.values[declared])),
            Bound::Unknown => NodeId::UNKNOWN,
        })
    }

    fn member(&mut self, at: usize, owner: NodeId, name: Name, usage: Usage) -> NodeId {
        owner.known().map_or(NodeId::UNKNOWN, |owner| self.push(at, Expression::Member(owner, name, usage)))
    }

    fn in_namespace(&mut self, at: usize, (namespace, name): (Name, Name), usage: Usage) -> NodeId {
        let namespace = self.push(at, Expression::Name(namespace, Usage::Value));
        self.member(at, namespace, name, usage)
    }

    fn field(&mut self, at: usize, receiver: Option<NodeId>) -> NodeId {
        // A class's own variables are other ones than its instances' of the same name.
        if receiver.is_none() && self.contexts[at].receiver != Receiver::Instance {
            return NodeId::UNKNOWN;
        }
        let owner = receiver.unwrap_or_else(|| self.this(at));
        self.member(at, owner, field_name(self.source, at), Usage::Value)
    }

    fn this(&mut self, at: usize) -> NodeId {
        match self.contexts[at].receiver {
            Receiver::Instance => self.push(at, Expression::This),
            _ => self.own_class_or_unknown(at),
        }
    }

    fn own_class_or_unknown(&mut self, at: usize) -> NodeId {
        if self.contexts[at].receiver == Receiver::Class { self.own_type(at) } else { NodeId::UNKNOWN }
    }

    fn own_type(&mut self, at: usize) -> NodeId {
        match self.contexts[at].receiver {
            Receiver::Instance | Receiver::Class => self.push(at, Expression::OwnType),
            Receiver::TopLevel | Receiver::Unknown => NodeId::UNKNOWN,
        }
    }

    fn superclass(&self, context: Context) -> NodeId {
        if context.receiver == Receiver::Unknown {
            return NodeId::UNKNOWN;
        }
        let supertypes = context.class.and_then(|class| self.supertypes.get(&class));
        let superclass = supertypes.into_iter().flatten().find(|(sort, _)| *sort == Supertype::Class);
        superclass.map_or(NodeId::UNKNOWN, |&(_, node)| self.values[node])
    }

    fn method(&mut self, at: usize, receiver: Option<NodeId>, name: &str) -> NodeId {
        // A top-level function of another file may belong to a script that is never loaded with this one.
        let is_at_top_level = receiver.is_none() && self.contexts[at].receiver == Receiver::TopLevel;
        if is_at_top_level && self.top_level_functions.contains(name) {
            return self.push(at, Expression::Name(Name::of(name), Usage::Call));
        }
        let owner = receiver.unwrap_or_else(|| self.this(at));
        self.member(at, owner, Name::of(name), Usage::Call)
    }

    /// A function's bare name, unlike a class's, is also looked for at the top level.
    fn function(&mut self, at: usize) -> NodeId {
        let (namespace, path) = (self.contexts[at].namespace, self.source.dotted(at));
        if path.contains('.') || self.paths.is_imported(namespace, &path) {
            self.in_namespace(at, self.paths.resolve(namespace, &path), Usage::Call)
        } else {
            self.push(at, Expression::Name(Name::of(&path), Usage::Call))
        }
    }

    fn overridden_method(&mut self, at: usize) -> NodeId {
        let context = self.contexts[at];
        let definition = context.definition.map(|definition| &self.parsed.definitions[definition as usize]);
        let Some(method) = definition.filter(|it| it.kind == DefinitionKind::Function && it.qualifier.is_empty())
        else {
            return NodeId::UNKNOWN;
        };
        let ancestors = match context.receiver {
            Receiver::Instance => self.push(at, Expression::Super),
            _ => self.superclass(context),
        };
        self.member(at, ancestors, Name::of(&method.name), Usage::Call)
    }
}
