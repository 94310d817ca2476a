//! C#: every expression has a type, and the types choose among overloads and extension methods as the compiler does.
//!
//! | File | Question |
//! |---|---|
//! | [`projects`], [`build_files`] | Which project is a file in, and which `using` directives does that give it? |
//! | [`scopes`], [`extensions`], [`names`], [`aliases`] | Which types and extension methods are in sight, and what does a name mean? |
//! | [`library`], [`types`] | What is a type, and which types lie above it? |
//! | [`members`], [`operations`] | What does a value have, and what does an operator make of it? |
//! | [`conversions`], [`inference`], [`methods`] | Does a method fit these arguments? |
//! | [`overloads`], [`lambdas`], [`binding`], [`calls`] | Which of those that fit does a call run? |

mod aliases;
mod binding;
pub mod build_files;
mod calls;
mod conversions;
mod extensions;
mod inference;
mod lambdas;
mod library;
mod members;
mod methods;
mod names;
mod operations;
mod overloads;
mod projects;
mod scopes;
mod types;

use crate::base::{Constant, DefinitionKind, Expression, Node, Traits, Usage};
use crate::index::resolve::interface::Item;
use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::{Value, ValueKind};
use crate::index::resolve::view::{Evaluator, FileView};
pub use extensions::is_dotnet_extension;
use library::Sort;
pub use projects::Projects;

/// A place in a file's code, from which types and members are looked at.
#[derive(Clone, Copy)]
struct Site<'a> {
    view: &'a FileView<'a>,
    /// The innermost definition around it.
    scope: u32,
}

impl<'a> Site<'a> {
    fn of(evaluator: &Evaluator<'a>, node: &Node) -> Self {
        Self { view: evaluator.view, scope: node.scope }
    }

    /// What `base` is.
    fn base(&self) -> Value {
        let ancestors = self.members().this(self.scope).defined().map_or(&[][..], |it| self.program.ancestors(it));
        let class = ancestors.iter().find(|ancestor| self.sort(ancestor) != Some(Sort::Interface));
        class.cloned().unwrap_or(types::outside(types::OBJECT))
    }
}

impl<'a> std::ops::Deref for Site<'a> {
    type Target = FileView<'a>;

    fn deref(&self) -> &Self::Target {
        self.view
    }
}

pub struct CSharp;

impl Semantics for CSharp {
    /// An explicit implementation is called only through its interface.
    fn is_block_scoped(&self, definition: &Item, parent: Option<DefinitionKind>) -> bool {
        definition.traits.has(Traits::EXPLICIT_IMPLEMENTATION)
            || (parent.is_none() && definition.traits.has(Traits::ENCLOSED))
    }

    fn evaluate<'a>(&self, evaluator: &mut Evaluator<'a>, node: &'a Node) -> Option<Value> {
        let site = Site::of(evaluator, node);
        Some(match node.expression {
            Expression::Name(_, Usage::Call) | Expression::Member(_, _, Usage::Call) => return None,
            Expression::Name(name, usage) => names::name(evaluator, node, name, usage),
            Expression::Member(owner, name, usage) => names::member(evaluator, node, owner, name, usage)?,
            Expression::Apply(generic, arguments) => names::apply(evaluator, node, generic, arguments),
            Expression::Call(callee, arguments) | Expression::New(callee, arguments) => {
                calls::call(evaluator, node, callee, arguments)
            }
            Expression::Literal(name) => types::constant(types::outside(Constant::named(name)?.type_name()), true),
            Expression::Array(element) => Value::array(types::constant(evaluator.value(element), false)),
            Expression::Super => site.base(),
            Expression::Either(one, other) => site.common_type(evaluator.value(one), evaluator.value(other)),
            Expression::Index(container, key) => site.indexed(&evaluator.value(container), evaluator.value(key)),
            Expression::Element(sequence) => site.iterated(&evaluator.value(sequence)),
            Expression::Unwrap(task) => site.awaited(&evaluator.value(task)),
            Expression::Part(tuple, position) => match evaluator.value(tuple) {
                tuple if tuple.kind == ValueKind::Tuple => types::unnamed(&tuple.argument(position as usize)).clone(),
                _ => Value::UNKNOWN,
            },
            Expression::Operation(operation, operands) => site.operation(operation, &evaluator.values(operands)),
            Expression::LambdaParameter { callee: delegate, argument: Expression::ASSIGNED, position } => {
                let mut parts = site.signature_of(&evaluator.value(delegate)).unwrap_or_default();
                let result = parts.pop();
                if position == Expression::RESULT { result } else { parts.get(usize::from(position)).cloned() }
                    .unwrap_or_default()
            }
            Expression::LambdaParameter { callee, argument, .. } => calls::expected(evaluator, callee, argument.into()),
            _ => return None,
        })
    }
}
