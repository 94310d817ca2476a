//! Lists all that resolution can read of a symbol of another file.
//!
//! One description serves both to take a digest and to follow mentions, so the two cannot drift apart. It holds no line
//! and no number of a symbol, as those change with every edit above them.

use crate::base::{DefinitionKind, Traits};
use crate::index::resolve::program::{Program, SymbolInfo};
use crate::index::resolve::value::{Found, Scope, Symbol, Value, ValueKind};

pub trait Listener {
    /// Whether plain facts are wanted, and not only symbols.
    const WANTS_FACTS: bool;

    fn fact(&mut self, fact: u64);

    fn symbol(&mut self, symbol: Symbol);

    fn optional(&mut self, symbol: Option<Symbol>) {
        match symbol {
            Some(symbol) => self.symbol(symbol),
            None => self.fact(0),
        }
    }

    fn value(&mut self, value: &Value) {
        let (tag, fact, symbols) = match value.kind {
            ValueKind::Unknown => (0, 0, [None, None]),
            ValueKind::Null => (1, 0, [None, None]),
            ValueKind::Outside(name) => (2, name.0, [None, None]),
            ValueKind::OutsideMethod(name) => (3, name.0, [None, None]),
            ValueKind::Module(scope) => (4, scope.bits(), [None, None]),
            ValueKind::Defined(symbol) => (5, 0, [Some(symbol), None]),
            ValueKind::Function { first, receiver } => (6, receiver.is_some().into(), [Some(first), receiver]),
            ValueKind::Signature => (7, 0, [None, None]),
            ValueKind::Tuple => (8, 0, [None, None]),
            ValueKind::Intersection => (9, 0, [None, None]),
            ValueKind::Union => (12, 0, [None, None]),
            ValueKind::Field(name) => (10, name.0, [None, None]),
            ValueKind::Parameter { owner, position } => (11, position.into(), [Some(owner), None]),
        };
        self.fact(
            tag | u64::from(value.is_type) << 8
                | u64::from(value.is_reference) << 9
                | u64::from(value.is_const) << 10
                | (value.reference as u64) << 11
                | u64::from(value.pointers) << 32
                | u64::from(value.wrappers) << 40
                | u64::from(value.is_optional) << 14
                | u64::from(value.is_class_object) << 15
                | (value.arguments().len() as u64) << 16,
        );
        self.fact(fact);
        symbols.into_iter().flatten().for_each(|symbol| self.symbol(symbol));
        value.arguments().iter().for_each(|argument| self.value(argument));
    }

    fn values(&mut self, values: &[Value]) {
        self.fact(values.len() as u64);
        values.iter().for_each(|value| self.value(value));
    }

    fn found(&mut self, found: Found) {
        match found {
            Found::Symbol(symbol) => self.symbol(symbol),
            Found::Module(scope) => self.fact(scope.bits()),
            Found::Outside(name) => self.fact(!name.0),
            Found::Unknown => self.fact(0),
        }
    }
}

/// Some files, as a Bloom filter: it may hold more, but never less.
#[derive(Clone, Copy, Default)]
pub struct FileSet([u64; 8]);

impl FileSet {
    #[inline]
    pub fn add(&mut self, file: u32) {
        self.0[(file / u64::BITS) as usize % self.0.len()] |= 1 << (file % u64::BITS);
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }
}

/// Hashes what it is told. A symbol counts by its file's path and its own key.
pub struct Digest<'d> {
    program: &'d Program<'d>,
    hash: u64,
    /// The files of the symbols that it was told of, since it was made.
    pub mentioned: FileSet,
}

impl<'d> Digest<'d> {
    pub fn new(program: &'d Program<'d>) -> Self {
        Self { program, hash: 0, mentioned: FileSet::default() }
    }

    /// The hash of one description.
    #[inline]
    pub fn of(&mut self, seed: u64, describe: impl FnOnce(&mut Self)) -> u64 {
        self.hash = seed;
        describe(self);
        self.hash
    }
}

impl Listener for Digest<'_> {
    const WANTS_FACTS: bool = true;

    #[inline]
    fn fact(&mut self, fact: u64) {
        self.hash = crate::index::resolve::value::mix(self.hash.wrapping_add(1), fact);
    }

    #[inline]
    fn symbol(&mut self, symbol: Symbol) {
        let info = self.program.info(symbol);
        self.mentioned.add(info.file);
        self.fact(Scope::of_symbol(self.program.files[info.file as usize].key, info.key).bits());
    }
}

/// Looks out for a changed symbol.
pub struct Mentions<'m> {
    pub is_changed: &'m [bool],
    pub has_found: bool,
}

impl Listener for Mentions<'_> {
    const WANTS_FACTS: bool = false;

    #[inline]
    fn fact(&mut self, _: u64) {}

    #[inline]
    fn symbol(&mut self, symbol: Symbol) {
        self.has_found |= self.is_changed[symbol.index()];
    }
}

pub fn describe_symbol<L: Listener>(program: &Program<'_>, symbol: Symbol, listener: &mut L) {
    let info = program.info(symbol);
    if L::WANTS_FACTS {
        describe_declaration(program, symbol, listener);
    }
    listener.optional(program.parent(symbol));
    listener.optional(info.owner);
    listener.optional(info.next);
    if info.type_index != 0 {
        listener.value(program.type_of(symbol));
        listener.values(program.parameters(symbol).1);
        if program.signature(symbol).bounds.length > 0 {
            listener.values(program.bounds(symbol));
        }
    }
    // Whatever has members of its own can have been given supertypes by an extension.
    if info.kind == DefinitionKind::Class || info.holds_names {
        listener.values(program.ancestors(symbol));
    }
    if info.kind == DefinitionKind::Class {
        listener.optional(program.blankets.get(&symbol).copied());
        for is_static in [false, true] {
            for module in program.prepended(symbol, is_static) {
                listener.fact(is_static.into());
                listener.symbol(module);
            }
        }
    }
    if info.traits.contains(Traits::INTERFACE) {
        listener.optional(program.own_abstract_method(symbol));
    }
}

fn describe_declaration(program: &Program<'_>, symbol: Symbol, listener: &mut impl Listener) {
    // Naming every field makes the compiler ask for a decision about a new one.
    let SymbolInfo {
        file,
        key,
        name,
        kind,
        traits,
        scope,
        holds_names,
        is_file_bound,
        is_adopted,
        entered_in,
        next,
        owner: _,
        type_index: _,
        first_parameter: _,
        parameters: _,
        type_parameters: _,
    } = *program.info(symbol);
    let (definition, signature) = (program.definition(symbol), program.signature(symbol));
    let next_in_file = next.filter(|&next| program.info(next).file == file).map(|next| program.definition(next));
    let flags = [
        holds_names,
        is_file_bound,
        is_adopted,
        definition.can_be_overridden,
        definition.is_qualified,
        signature.is_conditional,
        signature.declared.known().is_some(),
        signature.supertypes.length > 0,
        next.is_some_and(|next| next > symbol),
        next_in_file.is_some_and(|next| next.line > definition.line),
    ];
    let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag));
    listener.fact(u64::from(key) << 32 | u64::from(entered_in));
    listener.fact(name.0);
    listener.fact(scope.bits());
    listener.fact(u64::from(traits.bits()) << 32 | u64::from(definition.written_parameters));
    listener.fact(
        u64::from(signature.bounds.length) << 32 | flags << 16 | (definition.visibility as u64) << 8 | kind as u64,
    );
    for parameter in program.parameters(symbol).0 {
        let flags = [parameter.optional, parameter.variadic, parameter.is_reference];
        listener.fact(
            flags.into_iter().fold(u64::from(parameter.label) << 1 | 1, |bits, flag| bits << 1 | u64::from(flag)),
        );
    }
    for assumption in program.files[file as usize].facts.conditions.at(definition.line) {
        listener.fact(assumption.condition.0 ^ u64::from(assumption.holds));
    }
}
