//! The phases that give definitions their types: first those that are written, then those that must be inferred.

use rustc_hash::FxHashSet;

use crate::base::{Signature, Traits};
use crate::index::resolve::interface::Item;
use crate::index::resolve::program::Program;
use crate::index::resolve::value::{Found, Scope, Symbol, Value, ValueKind};
use crate::index::resolve::view::{Evaluator, FileView};
use crate::syntax::language::ClassScope;

/// Each round follows aliases or inferred types one definition further. A round that finds nothing new is the last.
const ROUNDS: usize = 3;
/// Where written types are computed from others, as `Cart["items"]` is, they wait for inference, and it for them.
const ROUNDS_OF_COMPUTED_TYPES: usize = 6;

#[derive(Default)]
struct Signatures {
    types: Vec<(Symbol, Value)>,
    bounds: Vec<(Symbol, Box<[Value]>)>,
    parameters: Vec<Value>,
}

/// What one round has found in a file.
#[derive(Default)]
struct Inferences {
    types: Vec<(Symbol, Value)>,
    /// Each after its index among the file's parameters.
    parameters: Vec<(usize, Value)>,
    fields: Vec<(Scope, Value)>,
}

impl Program<'_> {
    pub fn resolve_aliases(&mut self) {
        // An alias or a supertype may name a specialization, which is known by its arguments.
        let specializations = self
            .each_file(|view| declared_types(&mut Evaluator::new(view), view.among(&view.own.work.specializations)));
        self.set_types(specializations.into_iter().flatten());
        for _ in 0..ROUNDS {
            let aliases = self.each_file(|view| {
                let mut evaluator = Evaluator::new(view);
                let mut types = declared_types(&mut evaluator, view.among(&view.own.work.aliases));
                let required =
                    view.among(&view.own.work.required).map(|(symbol, _, it)| (symbol, evaluator.value(it.value)));
                types.extend(required.filter(|(_, value)| value.is_known()));
                types
            });
            if !self.set_types(aliases.into_iter().flatten()) {
                break;
            }
        }
    }

    pub fn resolve_signatures(&mut self) {
        for (file, signatures) in self.each_file(signatures).into_iter().enumerate() {
            self.set_types(signatures.types);
            self.bounds.extend(signatures.bounds);
            self.file_infos[file].parameters = signatures.parameters;
        }
    }

    pub fn infer_types(&mut self) {
        // Until a field is entered, its bare name would be taken for something from outside.
        let declared = self.each_file(|view| {
            if view.rules.class_scope == ClassScope::Methods {
                field_types(&mut Evaluator::new(view))
            } else {
                Vec::new()
            }
        });
        self.fields.extend(declared.into_iter().flatten().rev());
        // Whether the last round has found something in each file.
        let mut has_news = vec![true; self.files.len()];
        for round in 0..ROUNDS_OF_COMPUTED_TYPES {
            let inferred = self.each_file(|view| {
                let is_due =
                    if view.rules.computed_types { round < 2 || imports_news(view, &has_news) } else { round < ROUNDS };
                if is_due { inferences(view) } else { Inferences::default() }
            });
            for (file, Inferences { types, parameters, fields }) in inferred.into_iter().enumerate() {
                has_news[file] = self.set_types(types) || !parameters.is_empty();
                for (index, value) in parameters {
                    self.file_infos[file].parameters[index] = value;
                }
                let is_computed = self.rules(file).computed_types;
                for (key, value) in fields {
                    let known = self.fields.get(&key);
                    if known.is_none_or(|known| (!known.is_known() || is_computed) && *known != value) {
                        self.fields.insert(key, value);
                        has_news[file] = true;
                    }
                }
            }
            if !has_news.contains(&true) {
                break;
            }
        }
    }

    /// Tells whether any of them is new.
    fn set_types(&mut self, types: impl IntoIterator<Item = (Symbol, Value)>) -> bool {
        let mut is_new = false;
        for (symbol, value) in types {
            let known = &mut self.types[self.symbols[symbol.index()].type_index as usize];
            is_new |= *known != value;
            *known = value;
        }
        is_new
    }
}

fn declared_types<'e>(
    evaluator: &mut Evaluator<'_>,
    of: impl Iterator<Item = (Symbol, &'e Item, &'e Signature)>,
) -> Vec<(Symbol, Value)> {
    let typed = of.filter(|(_, _, signature)| signature.declared.known().is_some());
    typed.map(|(symbol, _, signature)| (symbol, evaluator.value(signature.declared).instance())).collect()
}

fn signatures(view: &FileView<'_>) -> Signatures {
    let mut evaluator = Evaluator::new(view);
    let facts = view.facts;
    let mut signatures =
        Signatures { types: declared_types(&mut evaluator, view.definitions()), ..Signatures::default() };
    signatures.parameters =
        facts.parameters.iter().map(|parameter| evaluator.value(parameter.declared).instance()).collect();
    for (symbol, definition, signature) in view.definitions() {
        if signature.bounds.length > 0 {
            signatures
                .bounds
                .push((symbol, evaluator.values(signature.bounds).into_iter().map(Value::instance).collect()));
        }
        if definition.traits.has(Traits::ENUM_MEMBER) {
            let owner = view.program.info(symbol).owner;
            signatures.types.extend(owner.map(|owner| (symbol, Value::of(ValueKind::Defined(owner)))));
        }
    }
    signatures
}

/// Whether the file has news, or imports from one that has. The late rounds are spent on those files alone.
fn imports_news(view: &FileView<'_>, has_news: &[bool]) -> bool {
    let program = view.program;
    let mut imports = program.imports[view.own.first_import as usize..].iter().take(view.facts.imports.len());
    has_news[view.file]
        || imports.any(|found| match *found {
            Found::Symbol(symbol) => has_news[program.info(symbol).file as usize],
            Found::Module(module) => program.module_files.get(&module).is_some_and(|files| has_news[files[0] as usize]),
            _ => false,
        })
}

fn inferences(view: &FileView<'_>) -> Inferences {
    let mut evaluator = Evaluator::new(view);
    let (types, fields) = (inferred_types(&mut evaluator), field_types(&mut evaluator));
    let mut found = Inferences { types, fields, ..Inferences::default() };
    if !view.rules.computed_types {
        return found;
    }
    let unfinished = view.definitions().filter(|&(symbol, ..)| view.program.type_of(symbol).has_gaps());
    found.types.extend(declared_types(&mut evaluator, unfinished));
    for (index, (parameter, known)) in view.facts.parameters.iter().zip(&view.own.parameters).enumerate() {
        if parameter.declared.known().is_some() && known.has_gaps() {
            let value = evaluator.value(parameter.declared).instance();
            found.parameters.extend((value != *known).then_some((index, value)));
        }
    }
    // Of the values that a field is given, the first that is known counts.
    let mut seen = FxHashSet::default();
    found.fields.sort_by_key(|(_, value)| !value.is_known());
    found.fields.retain(|(key, _)| seen.insert(*key));
    found
}

/// Whether a type that has been found so far is worth another look.
fn is_open(view: &FileView<'_>, known: &Value) -> bool {
    if view.rules.computed_types { known.has_gaps() } else { !known.is_known() }
}

fn inferred_types(evaluator: &mut Evaluator<'_>) -> Vec<(Symbol, Value)> {
    let view = evaluator.view;
    let program = view.program;
    let untyped = view.among(&view.own.work.untyped).filter(|&(symbol, ..)| is_open(view, program.type_of(symbol)));
    let inferred = untyped.map(|(symbol, _, signature)| (symbol, evaluator.value(signature.value)));
    inferred.filter(|(_, value)| !matches!(value.kind, ValueKind::Unknown | ValueKind::Null)).collect()
}

fn field_types(evaluator: &mut Evaluator<'_>) -> Vec<(Scope, Value)> {
    let view = evaluator.view;
    let scoped = view.facts.fields.iter().map(|field| (view.field_scope(field), field));
    let untyped = scoped.filter(|(scope, field)| view.field(*scope, field.name).is_none_or(|it| is_open(view, it)));
    untyped.map(|(scope, field)| (scope.child(field.name), evaluator.value(field.value))).collect()
}
