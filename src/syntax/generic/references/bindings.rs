//! What locals and fields hold. The order of statements is not followed, so a name has a value only where all that
//! bind it agree.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::context::{Context, Contexts, Receiver};
use super::{Capture, Matched, Source};
use crate::base::{Field, Name, NodeId};

/// What a name is bound to, by the node of the tree that says so.
#[derive(Clone, Copy)]
pub enum Bound {
    Value(usize),
    Type(usize),
    Unknown,
}

#[derive(Default)]
pub struct Bindings<'s> {
    /// By the node whose locals they are.
    locals: FxHashMap<(u32, &'s str), Bound>,
    /// By their class.
    fields: BTreeMap<(u32, Name), Bound>,
}

impl<'s> Bindings<'s> {
    pub fn gather(source: Source<'s>, contexts: &Contexts, matches: &[Matched<Capture>]) -> Self {
        let mut bindings = Self::default();
        let binds = |capture| matches!(capture, Capture::Binding | Capture::FieldBinding | Capture::OpaqueMember);
        for matched in matches.iter().filter(|matched| matched.captures.iter().any(|&(capture, _)| binds(capture))) {
            let bound = match (matched.node(Capture::Type), matched.node(Capture::Value)) {
                (Some(declared), _) => Bound::Type(declared),
                (_, Some(value)) => Bound::Value(value),
                _ => Bound::Unknown,
            };
            for &(capture, node) in &matched.captures {
                let context = contexts[node];
                let known = match (capture, context.class) {
                    (Capture::Binding, _) => {
                        bindings.locals.entry((context.locals, source.name(node))).or_insert(bound)
                    }
                    (Capture::FieldBinding, Some(class)) if context.receiver == Receiver::Instance => {
                        bindings.fields.entry((class, field_name(source, node))).or_insert(bound)
                    }
                    (Capture::OpaqueMember, Some(class)) => {
                        bindings.fields.entry((class, Name::of(source.name(node)))).or_insert(Bound::Unknown)
                    }
                    _ => continue,
                };
                if !agree(source, *known, bound) {
                    *known = Bound::Unknown;
                }
            }
        }
        bindings
    }

    /// `None` where no local has the name.
    pub fn local(&self, context: Context, name: &str) -> Option<Bound> {
        self.locals.get(&(context.locals, name)).copied()
    }

    /// `values` has the expression of each node of the tree.
    pub fn fields(&self, values: &[NodeId]) -> Vec<Field> {
        let field = |(&(class, name), &bound): (&(u32, Name), &Bound)| match bound {
            Bound::Value(node) | Bound::Type(node) => Field { class, name, value: values[node] },
            Bound::Unknown => Field { class, name, value: NodeId::UNKNOWN },
        };
        self.fields.iter().map(field).collect()
    }
}

/// The name under which a field is declared.
pub fn field_name(source: Source, node: usize) -> Name {
    let (prefix, name) = (source.rules().field_prefix.as_str(), source.name(node));
    if name.starts_with(prefix) { Name::of(name) } else { Name::of(&[prefix, name].concat()) }
}

/// Two types agree if they are spelled alike. Two values may differ however they are spelled.
fn agree(source: Source, one: Bound, other: Bound) -> bool {
    match (one, other) {
        (Bound::Type(one), Bound::Type(other)) => source.text(one) == source.text(other),
        (Bound::Value(one), Bound::Value(other)) => one == other,
        _ => false,
    }
}
