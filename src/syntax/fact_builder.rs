//! Builds one file's [`Facts`]. It knows no language and no token, so any front end can use it.

use crate::base::{Definition, DefinitionKind, Expression, Facts, Field, Import, List, Name, Node, NodeId};
use crate::base::{Parameter, Signature, Usage};

pub struct FactBuilder {
    facts: Facts,
    /// The index of the definition that new nodes belong to, or [`Node::TOP_LEVEL`].
    pub scope: u32,
    /// Recent literals and built-in types, by their hash. They mean the same anywhere, so one node serves all uses.
    built_ins: [NodeId; 127],
}

impl FactBuilder {
    /// Starts the facts of `text`, with an empty signature for each of its definitions.
    pub fn new(text: &str, definitions: usize, imports: Vec<Import>, expected_nodes: usize) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let has_open_line = !text.is_empty() && !text.ends_with('\n');
        let mut facts = Facts {
            signatures: vec![Signature::default(); definitions],
            imports,
            nodes: Vec::with_capacity(expected_nodes),
            lines: (breaks + usize::from(has_open_line)) as u32,
            ..Facts::default()
        };
        facts.nodes.push(Node { expression: Expression::Unknown, line: 0, scope: Node::TOP_LEVEL });
        Self { facts, scope: Node::TOP_LEVEL, built_ins: [NodeId::UNKNOWN; 127] }
    }

    /// The caller adds what it found by itself: the definitions, the package, the route and so on.
    pub fn finish(self) -> Facts {
        // The parameters stay in memory. The copy frees their spare room, as an allocator may decline to shrink a block.
        Facts { parameters: self.facts.parameters.clone(), ..self.facts }
    }

    /// Adds a node to the current scope.
    #[inline]
    pub fn add(&mut self, line: u32, expression: Expression) -> NodeId {
        let slot = match expression {
            Expression::Literal(name) | Expression::Primitive(name) => name.0 as usize % self.built_ins.len(),
            Expression::Null => 0,
            _ => return self.push(line, expression),
        };
        if self.expression(self.built_ins[slot]) != expression {
            self.built_ins[slot] = self.push(line, expression);
        }
        self.built_ins[slot]
    }

    #[inline]
    fn push(&mut self, line: u32, expression: Expression) -> NodeId {
        self.facts.nodes.push(Node { expression, line, scope: self.scope });
        NodeId(self.facts.nodes.len() as u32 - 1)
    }

    pub fn add_list(&mut self, nodes: &[NodeId]) -> List {
        List::append(&mut self.facts.operands, nodes)
    }

    pub fn list(&self, list: List) -> &[NodeId] {
        list.of(&self.facts.operands)
    }

    pub fn add_parameters(&mut self, parameters: &[Parameter]) -> List {
        List::append(&mut self.facts.parameters, parameters)
    }

    /// Gives the import's index, which [`Expression::Module`] takes.
    pub fn add_import(&mut self, import: Import) -> u32 {
        self.facts.imports.push(import);
        self.facts.imports.len() as u32 - 1
    }

    /// Records a field of the innermost class around the current scope, if there is one.
    pub fn add_field(&mut self, definitions: &[Definition], name: Name, value: NodeId) {
        let mut enclosing = std::iter::successors(self.definition(), |&index| definitions[index as usize].parent);
        if let Some(class) = enclosing.find(|&index| definitions[index as usize].kind == DefinitionKind::Class) {
            self.facts.fields.push(Field { class, name, value });
        }
    }

    /// Records a field of the definition being read, whatever its kind.
    pub fn add_own_field(&mut self, name: Name, value: NodeId) {
        if let (Some(class), Some(value)) = (self.definition(), value.known()) {
            self.facts.fields.push(Field { class, name, value });
        }
    }

    pub fn signature(&mut self, definition: usize) -> &mut Signature {
        &mut self.facts.signatures[definition]
    }

    /// The current scope, or `None` at the top level.
    pub fn definition(&self) -> Option<u32> {
        (self.scope != Node::TOP_LEVEL).then_some(self.scope)
    }

    #[inline]
    pub fn expression(&self, node: NodeId) -> Expression {
        self.facts.nodes[node.0 as usize].expression
    }

    /// The id that the next node will get.
    pub fn next_node(&self) -> NodeId {
        NodeId(self.facts.nodes.len() as u32)
    }

    /// Makes unknown each name of a value, from the node `first` on, that turns out to mean a local.
    pub fn forget_names(&mut self, first: NodeId, mut is_local: impl FnMut(Name) -> bool) {
        for node in &mut self.facts.nodes[first.0 as usize..] {
            if matches!(node.expression, Expression::Name(name, Usage::Value | Usage::Call) if is_local(name)) {
                node.expression = Expression::Unknown;
            }
        }
    }

    /// Whether the node can tell a type.
    pub fn is_informative(&self, node: NodeId) -> bool {
        !matches!(self.expression(node), Expression::Unknown | Expression::Null)
    }

    pub fn first_informative(&self, first: NodeId, second: NodeId) -> NodeId {
        if self.is_informative(first) { first } else { second }
    }
}
