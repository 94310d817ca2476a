//! Finds the methods that a name stands for in a call, and lets the arguments choose among them.

use super::Site;
use super::library::{self, Sort};
use super::members::{Reach, Tiers};
use super::methods::{Argument, Arguments, Call, Fit, Method};
use super::overloads::Choice;
use super::types::{ENUMERABLE, OBJECT, applied, is, not_null, outside};
use crate::base::{DefinitionKind, Name};
use crate::index::resolve::limits::MOST_OVERLOADS;
use crate::index::resolve::names::EXTENSIONS;
use crate::index::resolve::value::{Symbol, Value, ValueKind};

const INVOKE: Name = Name::constant("Invoke");

/// What is asked about a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// What it runs, and what that gives.
    Callee,
    /// Which types its arguments are to have.
    Parameters,
}

/// What a call turns out to be.
pub enum Binding<'a> {
    /// The methods that it may run. An extension method's first argument is the receiver.
    Methods(Vec<Fit<'a>>),
    /// A method that was found without weighing the arguments, if it is the repository's, and what it gives.
    Plain(Option<Symbol>, Value),
    /// The extension methods that it runs if the receiver has their type, which is another library's. That gives no
    /// edge, but tells what the call gives and what its lambdas take.
    Presumed(Vec<Fit<'a>>),
    Delegate(Value),
    /// Nothing was found on a value or in a class of this type.
    Missing(Value),
}

impl<'a> Site<'a> {
    pub fn name_of(&self, value: &Value) -> Option<Name> {
        match value.kind {
            ValueKind::Defined(class) => Some(self.program.info(class).name),
            ValueKind::Outside(name) => Some(name),
            _ => None,
        }
    }

    /// Code that compiles calls something. So where no other method can exist, one that only seems not to fit is meant.
    fn decide(&self, mut choice: Choice<'a>, owner: &Value, is_complete: bool) -> Binding<'a> {
        if choice.best.is_empty() {
            choice.best = choice.doubted;
        }
        if choice.best.is_empty() && is_complete && choice.misfits.iter().all(|fit| fit.method.symbol.is_some()) {
            choice.best = choice.misfits;
        }
        if choice.best.is_empty() { Binding::Missing(owner.clone()) } else { Binding::Methods(choice.best) }
    }

    pub fn bind_among(
        &self,
        tiers: &[Vec<Method<'a>>],
        owner: &Value,
        call: Call<'_>,
        question: Question,
        is_complete: bool,
    ) -> Binding<'a> {
        let plain = self.without_weighing(tiers, call, question, || is_complete);
        plain.unwrap_or_else(|| self.decide(self.choose(tiers, call), owner, is_complete))
    }

    /// Most calls need no look at their arguments: only one method takes so many, or all that do are the library's and
    /// give one type.
    fn without_weighing(
        &self,
        tiers: &[Vec<Method<'a>>],
        call: Call<'_>,
        question: Question,
        is_complete: impl FnOnce() -> bool,
    ) -> Option<Binding<'a>> {
        if question == Question::Parameters
            || !call.type_arguments.is_empty()
            || tiers.iter().any(|tier| tier.len() > MOST_OVERLOADS)
        {
            return None;
        }
        let mut methods = tiers.iter().flatten().filter(|method| method.takes(call.arguments.len()));
        let first = methods.next().filter(|first| first.variables.is_empty())?;
        let is_plain = match first.symbol {
            Some(_) => methods.next().is_none() && is_complete(),
            None => methods.all(|other| other.symbol.is_none() && other.result == first.result),
        };
        is_plain.then(|| Binding::Plain(first.symbol, self.substitute(first.result, &first.outer)))
    }

    /// `plain` is what the name means to the search that all languages share.
    pub fn bind_name(
        &self,
        name: Name,
        call: Call<'_>,
        question: Question,
        plain: impl FnOnce() -> Value,
    ) -> Binding<'a> {
        for outer in self.enclosing(self.scope) {
            match self.program.info(outer).kind {
                DefinitionKind::Namespace => break,
                DefinitionKind::Class => {
                    let own = self.program.own_value(outer);
                    let tiers = self.methods(&own, name, Reach::Both);
                    if !tiers.is_empty() {
                        return self.bind_among(&tiers, &own, call, question, !self.is_open(&own));
                    } else if let Some(delegate) = self.delegate_member(&own, name) {
                        return Binding::Delegate(delegate);
                    }
                }
                _ if let Some(first) = self.local_function(outer, name) => {
                    return self.decide(self.choose(&[self.functions_from(first)], call), &Value::UNKNOWN, true);
                }
                _ => {}
            }
        }
        let plain = plain();
        let methods = match plain.kind {
            ValueKind::Function { first, .. } if self.program.info(first).owner.is_none() => self.functions_from(first),
            _ if self.signature_of(&plain).is_some() => return Binding::Delegate(plain),
            _ => self.static_methods(name),
        };
        self.decide(self.choose(&[methods], call), &Value::EXTERNAL, false)
    }

    /// A field or property that can be called. Any other is passed over.
    fn delegate_member(&self, owner: &Value, name: Name) -> Option<Value> {
        let member = self.property(owner, name)?;
        let may_be_delegate = self.is_foreign(&member) && member.arguments().is_empty();
        (self.sort(&member) == Some(Sort::Delegate) || (may_be_delegate && !self.has_extensions(name)))
            .then_some(member)
    }

    pub fn bind_member(
        &self,
        owner: &Value,
        name: Name,
        reach: Reach,
        call: Call<'_>,
        question: Question,
    ) -> Binding<'a> {
        if self.is_blind(owner) {
            // Even so, what `ToString()` gives is known.
            let choice = self.choose(&self.methods(&outside(OBJECT), name, Reach::Instance), call);
            return if choice.best.is_empty() {
                self.presume(owner, name, call)
            } else {
                Binding::Methods(choice.best)
            };
        } else if name == INVOKE && self.signature_of(owner).is_some() {
            return Binding::Delegate(owner.clone());
        } else if name == const { Name::constant("GetValueOrDefault") } && self.is_nullable(owner) {
            return Binding::Delegate(Value::generic(ValueKind::Signature, [not_null(owner.clone())]));
        }
        let tiers = self.methods(owner, name, reach);
        if tiers.is_empty()
            && let Some(delegate) = self.delegate_member(owner, name)
        {
            return Binding::Delegate(delegate);
        }
        let is_extended = self.entry(EXTENSIONS, name).is_some();
        let is_alone = || (reach == Reach::Static || library::extensions(name).is_empty()) && !self.is_open(owner);
        if !is_extended && let Some(plain) = self.without_weighing(&tiers, call, question, is_alone) {
            return plain;
        }
        let mut choice = self.choose(&tiers, call);
        if !choice.is_settled {
            self.weigh_extensions(&mut choice, owner, &self.extensions(name, owner), call);
        }
        let is_complete =
            choice.best.is_empty() && !choice.misfits.is_empty() && owner.defined().is_some() && !self.is_open(owner);
        match self.decide(choice, owner, is_complete) {
            Binding::Missing(_) if is_extended && self.is_open(owner) => self.presume(owner, name, call),
            binding => binding,
        }
    }

    /// For `services.AddLogging().AddShop()`, where nothing tells that the receiver is an `IServiceCollection`.
    fn presume(&self, owner: &Value, name: Name, call: Call<'_>) -> Binding<'a> {
        let mut choice = Choice::default();
        if !owner.is_type
            && let Some(receiver) = self.sole_extended_type(name).filter(|it| self.is_foreign(it))
            && library::extensions(name).is_empty()
        {
            let receiver = receiver.clone().instance();
            self.weigh_extensions(&mut choice, &receiver, &self.extensions(name, &receiver), call);
        }
        if choice.best.is_empty() { Binding::Missing(owner.clone()) } else { Binding::Presumed(choice.best) }
    }

    pub fn weigh_extensions(&self, choice: &mut Choice<'a>, owner: &Value, tiers: &Tiers<'a>, call: Call<'_>) {
        let weigh = |choice: &mut Choice<'a>, receiver: &Value, tiers: &[Vec<_>]| {
            let receiver = Argument { is_receiver: true, ..Argument::of(receiver.clone().instance()) };
            let arguments: Arguments = std::iter::once(receiver).chain(call.arguments.iter().cloned()).collect();
            let first = choice.misfits.len();
            tiers.iter().for_each(|tier| self.weigh(choice, tier, Call { arguments: &arguments, ..call }));
            let misfits = choice.misfits.split_off(first);
            choice.misfits.extend(misfits.into_iter().filter(Fit::takes_receiver));
        };
        weigh(choice, owner, tiers);
        // A generic type of another library that LINQ's methods are called on, such as `DbSet<T>`, holds its argument.
        if let ([element], [], ValueKind::Outside(_)) = (owner.arguments(), &choice.best[..], owner.kind)
            && let Some(last) = tiers.last()
            && !is(owner, ENUMERABLE)
        {
            let of_library: Vec<_> = last.iter().filter(|method| method.symbol.is_none()).cloned().collect();
            weigh(choice, &applied(ENUMERABLE, std::slice::from_ref(element)), &[of_library]);
        }
    }
}
