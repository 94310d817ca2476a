//! A file's facts, cut into what other files can see and what only its own edges need.
//!
//! The phases that fill the program's tables read only interfaces. A file's bodies are read once, for its edges.

use bitcode::{Decode, Encode};
use rustc_hash::FxHashSet;

use super::bodies::{Bodies, Code};
use super::languages::semantics;
use super::names::static_name;
use crate::base::{
    Conditions, Definition, DefinitionKind, Facts, Field, Import, List, Name, Node, NodeId, Parameter, Prepend,
    Signature, Traits, Visibility,
};
use crate::syntax::language::{ClassScope, Language};

/// Stands for the file itself where a definition's key is expected.
pub const FILE_KEY: u32 = u32::MAX;

/// Definitions, signatures and imports, with the parts of bodies that types are inferred from.
#[derive(Default, Encode, Decode)]
pub struct Interface {
    pub definitions: Vec<Item>,
    /// The first is empty, and serves every definition that has none.
    pub signatures: Vec<Signature>,
    pub imports: Vec<Import>,
    pub package: String,
    pub is_opt_in: bool,
    /// The nodes that signatures, parameters and fields lead to.
    pub code: Code,
    pub parameters: Vec<Parameter>,
    pub fields: Vec<Field>,
    pub prepends: Vec<Prepend>,
    pub conditions: Conditions,
    /// In the order of the definitions.
    pub spellings: Vec<Spelling>,
}

/// The text of one of the few definitions whose names are taken apart.
#[derive(Encode, Decode)]
pub struct Spelling {
    pub definition: u32,
    pub qualifier: Box<str>,
    pub name: Box<str>,
    pub id: Box<str>,
}

/// A definition as resolution sees it, without its text.
#[derive(Clone, Copy, Encode, Decode)]
pub struct Item {
    pub name: Name,
    /// Unique in its file, and the same in another version of the file as long as its id is.
    pub key: u32,
    /// One more than the index of its parent, or zero.
    parent: u32,
    pub line: u32,
    /// Its index among the interface's signatures.
    pub signature: u32,
    pub written_parameters: u32,
    pub traits: Traits,
    pub kind: DefinitionKind,
    pub visibility: Visibility,
    /// Its owner is written at the definition.
    pub is_qualified: bool,
    pub can_be_overridden: bool,
}

impl Item {
    pub fn parent(&self) -> Option<u32> {
        self.parent.checked_sub(1)
    }
}

impl Interface {
    /// Also gives the definitions back, for the graph.
    pub fn split(language: &Language, facts: Facts) -> (Self, Bodies, Vec<Definition>) {
        let Facts { definitions, signatures, imports, package, is_opt_in, nodes, operands, conditions, .. } = facts;
        let (mut parameters, mut fields, all) = (facts.parameters, facts.fields, Code { nodes, operands });
        let mut prepends = facts.prepends;
        let types = parameters.iter_mut().map(|parameter| &mut parameter.declared);
        let values = fields.iter_mut().map(|field| &mut field.value);
        let modules = prepends.iter_mut().flat_map(|prepend| [&mut prepend.class, &mut prepend.module]);
        let mut copier = Copier::new(&all, &signatures, types.chain(values).chain(modules).collect());

        let mut kept = vec![Signature::default()];
        let mut keys = FxHashSet::with_capacity_and_hasher(definitions.len() + 1, Default::default());
        keys.insert(FILE_KEY);
        let mut items = Vec::with_capacity(definitions.len());
        for (definition, signature) in definitions.iter().zip(&signatures) {
            // An enum's member gets a type, which is kept beside its signature.
            let has_signature = !is_empty(signature) || definition.traits.contains(Traits::ENUM_MEMBER);
            if has_signature {
                kept.push(copier.signature(signature));
            }
            let mut key = Name::of(&definition.id).0 as u32 ^ definition.kind as u32;
            // Namespaces and extensions share ids. Their number decides the next try, so that each needs only one.
            while !keys.insert(key) {
                key = key.wrapping_add((keys.len() as u32).wrapping_mul(0x9e37_79b9) | 1);
            }
            items.push(Item {
                name: name_of(language, definition),
                key,
                parent: definition.parent.map_or(0, |parent| parent + 1),
                line: definition.line,
                signature: if has_signature { kept.len() as u32 - 1 } else { 0 },
                written_parameters: definition.written_parameters,
                traits: definition.traits,
                kind: if definition.is_class_or_makes_one() { DefinitionKind::Class } else { definition.kind },
                visibility: definition.visibility,
                is_qualified: !definition.qualifier.is_empty(),
                can_be_overridden: semantics(language).can_be_overridden(definition),
            });
        }
        kept.shrink_to_fit();
        let spellings = spellings(language, &definitions, &imports);
        let code = copier.finish();
        let interface = Self {
            definitions: items,
            signatures: kept,
            imports,
            package,
            is_opt_in,
            code,
            parameters,
            fields,
            prepends,
            conditions,
            spellings,
        };
        let owners = signatures.iter().filter_map(|signature| signature.owner.known()).collect();
        (interface, Bodies { code: all, owners }, definitions)
    }

    /// The qualifier and the name of a namespace, a singleton, a partial class, a member outside its owner, or a
    /// definition around an import.
    pub fn spelling(&self, definition: u32) -> (&str, &str) {
        let found = self.spellings.binary_search_by_key(&definition, |spelling| spelling.definition);
        found.map_or(("", ""), |at| (&self.spellings[at].qualifier, &self.spellings[at].name))
    }
}

/// The name by which the definition is looked up.
fn name_of(language: &Language, definition: &Definition) -> Name {
    let name = Name::of(&definition.name);
    let is_static_method = definition.kind == DefinitionKind::Function && definition.traits.contains(Traits::STATIC);
    if is_static_method && language.grammar().resolution.separate_static_methods { static_name(name) } else { name }
}

fn is_empty(signature: &Signature) -> bool {
    let Signature { parameters, bounds, supertypes, owner, declared, value, is_conditional } = *signature;
    parameters.length + bounds.length + supertypes.length == 0
        && [owner, declared, value] == [NodeId::UNKNOWN; 3]
        && !is_conditional
}

fn spellings(language: &Language, definitions: &[Definition], imports: &[Import]) -> Vec<Spelling> {
    let is_module = |it: &Definition| {
        it.kind == DefinitionKind::Namespace || it.traits.intersects(Traits::SINGLETON | Traits::PARTIAL)
    };
    // C++'s `void a::f() {}` sees the names in `a`.
    let sees_owner = language.grammar().resolution.class_scope == ClassScope::Methods;
    let is_wanted = |it: &Definition| is_module(it) || sees_owner && !it.qualifier.is_empty();
    let mut wanted: Vec<u32> = (0..).zip(definitions).filter(|(_, it)| is_wanted(it)).map(|(at, _)| at).collect();
    for import in imports {
        wanted.extend(std::iter::successors(import.scope, |&inner| definitions[inner as usize].parent));
    }
    wanted.sort_unstable();
    wanted.dedup();
    let spelled = |definition: u32| {
        let Definition { qualifier, name, id, .. } = definitions[definition as usize].clone();
        Spelling { definition, qualifier, name, id }
    };
    wanted.into_iter().map(spelled).collect()
}

/// Copies the nodes that an interface needs, in their order.
struct Copier<'c> {
    all: &'c Code,
    /// For each node that is copied, its place in the copy.
    places: Vec<u32>,
    copy: Code,
}

impl<'c> Copier<'c> {
    /// Points each of the `others` at its copy.
    fn new(all: &'c Code, signatures: &[Signature], others: Vec<&mut NodeId>) -> Self {
        const WANTED: u32 = 1;
        let mut places = vec![0; all.nodes.len()];
        let mut pending: Vec<NodeId> = vec![NodeId::UNKNOWN];
        pending.extend(others.iter().map(|node| **node));
        for signature in signatures {
            pending.extend([signature.owner, signature.declared, inferred_from(signature)]);
            pending.extend(signature.bounds.of(&all.operands).iter().chain(signature.supertypes.of(&all.operands)));
        }
        let mut wanted = Vec::new();
        while let Some(NodeId(node)) = pending.pop() {
            if places.get_mut(node as usize).is_some_and(|place| std::mem::replace(place, WANTED) != WANTED) {
                wanted.push(node);
                let mut expression = all.nodes[node as usize].expression;
                let (operands, list) = expression.operands_mut();
                pending.extend(operands.into_iter().flatten().map(|operand| *operand));
                pending.extend(list.map_or(&[][..], |list| list.of(&all.operands)));
            }
        }
        wanted.sort_unstable();
        let mut copier =
            Self { all, places, copy: Code { nodes: Vec::with_capacity(wanted.len()), operands: Vec::new() } };
        wanted.iter().zip(0..).for_each(|(&node, place)| copier.places[node as usize] = place);
        for node in wanted {
            let mut copied: Node = all.nodes[node as usize];
            let (operands, list) = copied.expression.operands_mut();
            operands.into_iter().flatten().for_each(|operand| *operand = copier.node(*operand));
            list.into_iter().for_each(|list| *list = copier.list(*list));
            copier.copy.nodes.push(copied);
        }
        others.into_iter().for_each(|node| *node = copier.node(*node));
        copier
    }

    fn node(&self, node: NodeId) -> NodeId {
        NodeId(self.places.get(node.0 as usize).copied().unwrap_or(0))
    }

    fn list(&mut self, list: List) -> List {
        let start = if list.length == 0 { 0 } else { self.copy.operands.len() as u32 };
        for &operand in list.of(&self.all.operands) {
            self.copy.operands.push(self.node(operand));
        }
        List { start, length: list.length }
    }

    fn signature(&mut self, signature: &Signature) -> Signature {
        Signature {
            bounds: self.list(signature.bounds),
            supertypes: self.list(signature.supertypes),
            owner: self.node(signature.owner),
            declared: self.node(signature.declared),
            value: self.node(inferred_from(signature)),
            ..*signature
        }
    }

    fn finish(mut self) -> Code {
        self.copy.operands.shrink_to_fit();
        self.copy
    }
}

/// A value tells others nothing where the type is written.
fn inferred_from(signature: &Signature) -> NodeId {
    if signature.declared.known().is_some() { NodeId::UNKNOWN } else { signature.value }
}
