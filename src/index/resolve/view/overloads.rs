//! Chooses among functions of one name: by the number of arguments, and then by their types.

use smallvec::SmallVec;

use super::{FileView, Rank};
use crate::base::{DefinitionKind, Traits, Usage};
use crate::index::resolve::value::{ARRAY, Candidates, Found, Symbol, Value, ValueKind};

/// Past this many namesakes, the rest are not weighed and the call stays unknown.
const MOST_CANDIDATES: usize = 256;

#[derive(Clone, Copy)]
pub struct Overloads<'a>(pub(super) &'a FileView<'a>);

impl Overloads<'_> {
    /// The functions from `first` on, with the inherited overloads that they do not override.
    pub fn candidates(&self, first: Symbol, receiver: Option<Symbol>) -> Candidates {
        // Without overloading the search is shorter than a look at what is remembered.
        if !self.rules.overloads {
            return self.find_candidates(first, receiver);
        }
        let mut known = self.0.overloads.borrow_mut();
        known.entry((first, receiver)).or_insert_with(|| self.find_candidates(first, receiver)).clone()
    }

    fn find_candidates(&self, first: Symbol, receiver: Option<Symbol>) -> Candidates {
        let callable = |first: Symbol| {
            let rank = self.lookup().rank(first, Usage::Call);
            self.program
                .namesakes(first)
                .filter(move |&other| self.lookup().rank(other, Usage::Call) == rank && self.lookup().can_reach(other))
        };
        let mut candidates: Candidates = callable(first).take(MOST_CANDIDATES + 1).collect();
        let info = self.program.info(first);
        if candidates.len() > 1 && self.rules.keeps_static_members_apart {
            candidates.retain(|other| {
                self.program.info(*other).traits.has(Traits::STATIC) == info.traits.has(Traits::STATIC)
            });
        }
        if let Some(receiver) = receiver
            && self.rules.overloads
            && !self.rules.hides_inherited_overloads
        {
            for class in self.program.lineage(receiver).skip_while(|&class| Some(class) != info.owner).skip(1) {
                let Some(Found::Symbol(inherited)) = self.lookup().declared_in(class, info.name, Some(Usage::Call))
                else {
                    continue;
                };
                let nearer = candidates.len();
                for method in
                    callable(inherited).filter(|&method| self.lookup().rank(method, Usage::Call) == Some(Rank::Exact))
                {
                    if !candidates[..nearer].iter().any(|&own| self.has_same_parameters(own, method)) {
                        candidates.push(method);
                    }
                }
            }
        }
        self.add_from_twins_of_owner(first, &mut candidates);
        if candidates.len() > MOST_CANDIDATES { Candidates::new() } else { candidates }
    }

    /// Where build variants define one class in several files, nothing says which variant's method is meant.
    fn add_from_twins_of_owner(&self, method: Symbol, candidates: &mut Candidates) {
        let (program, info) = (self.program, self.program.info(method));
        let Some(owner) = info.owner else { return };
        let arity = |class: Symbol| program.info(class).type_parameters;
        for twin in program.namesakes(owner).skip(1) {
            // The parts of a partial class are one class, and `A<T>` is another than `A`.
            let is_variant = program.info(twin).file != info.file
                && program.info(twin).scope != program.info(owner).scope
                && (!self.rules.generic_overloads || arity(twin) == arity(owner));
            // Where files include each other, the includes have already chosen the class.
            if is_variant && !self.modules.includes_files() {
                candidates
                    .extend(self.lookup().declared_in(twin, info.name, Some(Usage::Call)).and_then(Found::symbol));
            }
        }
    }

    fn has_same_parameters(&self, own: Symbol, other: Symbol) -> bool {
        fn agree(own: &Value, other: &Value) -> bool {
            let same_elements = || own.kind != ValueKind::Outside(ARRAY) || agree(&own.argument(0), &other.argument(0));
            matches!(other.kind, ValueKind::Parameter { .. }) || (own.kind == other.kind && same_elements())
        }
        let (own, other) = (self.program.parameters(own).1, self.program.parameters(other).1);
        own.len() == other.len() && own.iter().zip(other).all(|(own, other)| agree(own, other))
    }

    /// The candidates that fit best. There are none where overloads exist and none takes that many arguments.
    pub fn choose(&self, mut candidates: Candidates, arguments: &[Value]) -> Candidates {
        if let Some(chosen) = self.semantics.choose_overloads(self, &candidates, arguments) {
            return chosen;
        }
        // Where naming calls, a method may be named without its arguments, or be followed by its result's.
        let is_strict = self.rules.overloads && !self.rules.bare_calls;
        if let [only] = candidates[..]
            && (!is_strict || self.takes(only, arguments.len()))
        {
            return candidates;
        }
        let all = candidates.clone();
        if self.rules.later_definition_wins {
            let last_certain = all.iter().rposition(|&function| !self.program.signature(function).is_conditional);
            return all[last_certain.unwrap_or(0)..].into();
        }
        candidates.retain(|function| self.takes(*function, arguments.len()));
        if candidates.is_empty() && !is_strict {
            candidates = all.clone();
        }
        // A macro takes any types, so they cannot speak for a function against it.
        let has_macro = candidates.iter().any(|&it| self.program.info(it).kind == DefinitionKind::Macro);
        if (self.rules.overloads || self.rules.chooses_by_argument_types) && !has_macro {
            keep_least(&mut candidates, |function| std::cmp::Reverse(self.argument_fit().score(function, arguments)));
            self.keep_most_specific(&mut candidates, arguments);
        }
        if candidates.iter().any(|&function| self.program.info(function).kind == DefinitionKind::Declaration) {
            candidates = candidates.iter().flat_map(|&function| self.definitions_of(function, &all)).collect();
            candidates.sort_unstable();
            candidates.dedup();
        }
        keep_least(&mut candidates, |candidate| self.semantics.is_mere_alias(self, candidate, &all));
        keep_least(&mut candidates, |function| self.lookup().distance(function));
        candidates
    }

    /// A null suits a type and its supertypes alike, and the narrowest is meant.
    fn keep_most_specific(&self, candidates: &mut Candidates, arguments: &[Value]) {
        if candidates.len() < 2 || !arguments.iter().any(|argument| argument.kind == ValueKind::Null) {
            return;
        }
        let is_as_narrow = |own: Symbol, other: Symbol| {
            let pairs = self.program.parameters(own).1.iter().zip(self.program.parameters(other).1);
            pairs.zip(arguments).all(|((own, other), argument)| {
                own == other || (argument.kind == ValueKind::Null && self.argument_fit().steps_up(own, other).is_some())
            })
        };
        let all = candidates.clone();
        candidates.retain(|own| !all.iter().any(|&other| is_as_narrow(other, *own) && !is_as_narrow(*own, other)));
    }

    /// The functions that a declaration declares, or else the candidate itself.
    pub fn definitions_of(&self, candidate: Symbol, all: &[Symbol]) -> Candidates {
        let mut bodies = Candidates::new();
        if self.program.info(candidate).kind == DefinitionKind::Declaration {
            bodies
                .extend(all.iter().copied().filter(|&other| self.program.info(other).kind == DefinitionKind::Function));
            if self.rules.overloads {
                self.semantics.keep_definitions(self, candidate, &mut bodies, all);
            }
        }
        if bodies.is_empty() { Candidates::from_elem(candidate, 1) } else { bodies }
    }

    /// A type that is not known may be the same as any other.
    pub fn may_define(&self, body: Symbol, declaration: Symbol) -> bool {
        let (own, declared) = (self.program.parameters(body).1, self.program.parameters(declaration).1);
        let is_open = |(own, declared): (&Value, &Value)| {
            own.kind == declared.kind && own.arguments() == declared.arguments()
                || !own.is_known()
                || !declared.is_known()
        };
        let is_variadic = |function: Symbol| self.program.parameters(function).0.last().is_some_and(|it| it.variadic);
        is_variadic(body) == is_variadic(declaration)
            && (self.has_same_parameters(body, declaration)
                || (own.len() == declared.len() && own.iter().zip(declared).all(is_open)))
    }

    pub fn takes(&self, function: Symbol, count: usize) -> bool {
        let (parameters, _) = self.program.parameters(function);
        let required = parameters.iter().filter(|parameter| !parameter.optional && !parameter.variadic).count();
        let has_room = count <= parameters.len() || parameters.iter().any(|parameter| parameter.variadic);
        (count >= required && has_room) || self.program.info(function).kind == DefinitionKind::Macro
    }

    /// Prefers definitions to declarations, and then near ones to far ones.
    pub fn keep_nearest_bodies(&self, functions: &mut Candidates) {
        let key =
            |function| (self.program.info(function).kind != DefinitionKind::Function, self.lookup().distance(function));
        let least = functions.iter().map(|&function| key(function)).min();
        functions.retain(|function| Some(key(*function)) == least);
    }
}

fn keep_least<K: Ord>(candidates: &mut Candidates, key: impl Fn(Symbol) -> K) {
    if candidates.len() > 1 {
        let keys: SmallVec<[K; 8]> = candidates.iter().map(|&candidate| key(candidate)).collect();
        let least = keys.iter().min();
        *candidates =
            candidates.iter().zip(&keys).filter(|(_, key)| Some(*key) == least).map(|(&kept, _)| kept).collect();
    }
}
