//! Chooses among the overloads of a C++ function. Where the types that are known do not decide, several are kept.

use std::cmp::{Ordering, Reverse};

use smallvec::SmallVec;

use super::conversions::{Conversion, Conversions};
use super::passing::Passing;
use super::results::generic_outer_class;
use super::signatures::{have_same_parameters, have_same_signature, is_template, lacks_body};
use super::types::Types;
use crate::base::{Name, Reference, Traits};
use crate::index::resolve::value::{Candidates, Symbol, Value, ValueKind, keep_if_any};
use crate::index::resolve::view::{Bindings, Distance, FileView};

/// Past this many, overloads are not compared in pairs.
const MOST_COMPARED_IN_PAIRS: usize = 12;

/// One overload with the way in which it takes each argument.
struct Contender {
    function: Symbol,
    passings: SmallVec<[Passing; 4]>,
}

impl Contender {
    /// How many arguments it cannot take, and how many only by dropping their `const`.
    fn faults(&self) -> [usize; 2] {
        let count = |fault| self.passings.iter().filter(|passing| passing.conversion == Some(fault)).count();
        [Conversion::Impossible, Conversion::DropsConst].map(count)
    }

    fn is_certain(&self) -> bool {
        self.passings.iter().all(|passing| passing.conversion.is_some_and(|it| it < Conversion::Doubtful))
    }

    fn is_doubtful(&self) -> bool {
        self.passings.iter().any(|passing| passing.conversion == Some(Conversion::Doubtful))
    }
}

/// A call, by what chooses among overloads.
#[derive(Clone, Copy)]
pub struct Overloading<'a> {
    pub view: &'a FileView<'a>,
    /// The object that a method is called on. Its `reference` says whether it is a temporary.
    pub receiver: &'a Value,
    pub type_arguments: &'a [Value],
    pub arguments: &'a [Value],
}

impl<'a> Overloading<'a> {
    pub fn new(view: &'a FileView<'a>, arguments: &'a [Value]) -> Self {
        Self { view, receiver: const { &Value::UNKNOWN }, type_arguments: &[], arguments }
    }

    /// The best overloads, as they are declared. A type may have been misjudged, so some are given even if none fits.
    pub fn best(&self, all: &[Symbol]) -> Candidates {
        let mut declared = self.callable(all);
        let is_like_first = |&it: &Symbol| {
            have_same_signature(self.view, it, declared[0])
                && is_template(self.view, it) == is_template(self.view, declared[0])
        };
        if declared.len() > 1 && !declared.iter().all(is_like_first) {
            declared = self.unbeaten(declared.iter().map(|&function| self.contender(function)).collect());
        }
        declared
    }

    /// The best of the overloads that are known to take the arguments.
    pub fn best_fitting(&self, all: &[Symbol]) -> Candidates {
        let contenders = self.callable(all).into_iter().map(|function| self.contender(function));
        self.unbeaten(contenders.filter(Contender::is_certain).collect())
    }

    /// The constructors whose `initializer_list` may hold the arguments. After braces, they come before all others.
    pub fn list_constructors(&self, all: &[Symbol]) -> Candidates {
        const LIST: ValueKind = ValueKind::Outside(Name::constant("initializer_list"));
        let (view, types) = (self.view, Types(self.view));
        let holds_all = |&constructor: &Symbol| match view.program.parameters(constructor).1 {
            [list, ..] if list.kind == LIST && view.overloads().takes(constructor, 1) => {
                let element = types.plain(&list.argument(0));
                let conversion = |argument| Conversions(view).between(&types.plain(argument), &element);
                self.arguments.iter().all(|argument| conversion(argument) != Some(Conversion::Impossible))
            }
            _ => false,
        };
        all.iter().copied().filter(holds_all).collect()
    }

    /// Whether these are constructors, and the call runs the copy constructor that the compiler adds to them.
    pub fn is_implicit_copy(&self, all: &[Symbol]) -> bool {
        let program = self.view.program;
        let ([original], Some(&first)) = (self.arguments, all.first()) else { return false };
        let Some(class) = original.defined().filter(|_| original.pointers == 0) else { return false };
        program.is_constructor(first)
            && program.lineage(class).any(|it| Some(it) == program.info(first).owner)
            && self.best_fitting(all).is_empty()
    }

    /// What the receiver and the written type arguments say about the type parameters that the function sees.
    pub fn bindings(&self, function: Symbol) -> Bindings {
        let mut bindings = match self.receiver.defined() {
            Some(class) if let Some(outer) = generic_outer_class(self.view, class) => {
                Bindings::positional(outer, self.receiver.arguments())
            }
            Some(_) => self.view.generics().bindings_for_member(self.receiver, function),
            None => Bindings::default(),
        };
        for (position, argument) in (0..).zip(self.type_arguments) {
            bindings.learn(&Value::of(ValueKind::Parameter { owner: function, position }), argument);
        }
        bindings
    }

    /// Those that take so many arguments. A method's declaration stands for it, as only that is in terms of its class.
    fn callable(&self, all: &[Symbol]) -> Candidates {
        let (view, program) = (self.view, self.view.program);
        let mut callable: Candidates =
            all.iter().copied().filter(|&it| view.overloads().takes(it, self.arguments.len())).collect();
        let stands_apart = |it: Symbol| program.info(it).owner.is_some() && program.definition(it).is_qualified;
        let declarations = || all.iter().copied().filter(|&it| !stands_apart(it) && lacks_body(view, it));
        // There are more definitions than declarations where a macro declares some, or a template is specialized.
        let are_all_declared = all.iter().filter(|&&it| stands_apart(it)).count() <= declarations().count();
        keep_if_any(&mut callable, |it| {
            !stands_apart(it) || !are_all_declared && !declarations().any(|other| have_same_signature(view, it, other))
        });
        if !self.type_arguments.is_empty() {
            keep_if_any(&mut callable, |it| program.info(it).type_parameters > 0);
        }
        keep_if_any(&mut callable, |it| stands_apart(it) || view.lookup().distance(it) <= Distance::Included);
        callable
    }

    fn contender(&self, function: Symbol) -> Contender {
        let (view, bindings) = (self.view, self.bindings(function));
        let (parameters, types) = view.program.parameters(function);
        let mut deduced: SmallVec<[(ValueKind, Value); 2]> = SmallVec::new();
        let passings = self.arguments.iter().enumerate().map(|(position, argument)| {
            let position = position.min(types.len().saturating_sub(1));
            let Some(declared) = types.get(position).filter(|it| it.is_known() || !parameters[position].variadic)
            else {
                return Passing::ELLIPSIS;
            };
            let mut passing = Passing::new(view, function, declared, &bindings, argument);
            // Two arguments must not give one type parameter two types.
            if passing.is_deduced && !parameters[position].variadic {
                let given = Types(view).plain(argument);
                let differs = |earlier: &Value| Types(view).have_same_base(earlier, &given) == Some(false);
                if deduced.iter().any(|(parameter, earlier)| *parameter == declared.kind && differs(earlier)) {
                    passing.conversion = Some(Conversion::Impossible);
                }
                deduced.push((declared.kind, given));
            }
            passing
        });
        Contender { function, passings: passings.collect() }
    }

    fn unbeaten(&self, mut contenders: Vec<Contender>) -> Candidates {
        let fewest = contenders.iter().map(Contender::faults).min();
        contenders.retain(|it| Some(it.faults()) == fewest);
        let mut rivals = &contenders[..];
        if rivals.len() > MOST_COMPARED_IN_PAIRS {
            // One that beats all others wins this knockout, and is then the only rival that counts.
            let winner = (1..rivals.len())
                .fold(0, |winner, at| if self.beats(&rivals[at], &rivals[winner]) { at } else { winner });
            rivals = &rivals[winner..=winner];
        }
        let is_beaten =
            |it: &&Contender| rivals.iter().any(|other| other.function != it.function && self.beats(other, it));
        let mut best: Candidates = contenders.iter().filter(|it| !is_beaten(it)).map(|it| it.function).collect();
        if self.receiver.is_known() {
            keep_for_receiver(self.view, &mut best, self.receiver);
        }
        best
    }

    /// It takes some argument better and none worse. Of two that take all alike, the less generic one wins.
    fn beats(&self, one: &Contender, other: &Contender) -> bool {
        let orders = one.passings.iter().zip(&other.passings).map(|(own, theirs)| own.compare(theirs, self.view));
        let orders: SmallVec<[_; 4]> = orders.collect();
        if orders.contains(&Some(Ordering::Greater)) {
            // If each took one argument better, the call would not compile. So the doubtful one cannot take them.
            return orders.contains(&Some(Ordering::Less)) && one.is_certain() && other.is_doubtful();
        }
        orders.contains(&Some(Ordering::Less))
            || !orders.contains(&None) && self.generality(one) < self.generality(other)
    }

    fn generality(&self, contender: &Contender) -> impl Ord {
        let program = self.view.program;
        let (info, (parameters, _)) = (program.info(contender.function), program.parameters(contender.function));
        (
            info.type_parameters > 0,
            parameters.iter().any(|parameter| parameter.variadic),
            contender.passings.iter().filter(|passing| passing.takes_anything()).count(),
            contender.passings.iter().filter(|passing| passing.deduces_const).count(),
            // Type parameters that nothing gives a type to make a template unfit.
            if info.traits.has(Traits::CONSTRAINED) { 0 } else { info.type_parameters },
            // An overload that a `using` brings in yields to the class's own.
            info.owner.map(|class| Reverse(program.ancestors(class).len())),
        )
    }
}

/// Of a method and its twins, the one whose `const`, `&` or `&&` suits the receiver.
pub fn keep_for_receiver(view: &FileView<'_>, methods: &mut Candidates, receiver: &Value) {
    let has = |method: Symbol, mark: Traits| view.program.info(method).traits.has(mark);
    match receiver.reference {
        Reference::Lvalue => keep_if_any(methods, |it| !has(it, Traits::RVALUE_METHOD)),
        Reference::Rvalue if !receiver.is_const => keep_if_any(methods, |it| has(it, Traits::RVALUE_METHOD)),
        _ => {}
    }
    let is_const = |method: Symbol| has(method, Traits::CONST_METHOD);
    let all = methods.clone();
    // Where the parameters differ, a `const` method may still be the only one that takes the arguments.
    keep_if_any(methods, |it| {
        is_const(it) == receiver.is_const
            || has(it, Traits::STATIC)
            || is_const(it) && !all.iter().any(|&twin| !is_const(twin) && have_same_parameters(view, it, twin))
    });
}
