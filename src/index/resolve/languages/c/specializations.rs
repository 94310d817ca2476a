//! Which of a class template's specializations some type arguments choose.

use super::types::Types;
use crate::base::{DefinitionKind, Reference};
use crate::index::resolve::value::{Symbol, Value, ValueKind};
use crate::index::resolve::view::{Bindings, FileView};

/// How many classes of one name are searched.
const MOST_SPECIALIZATIONS: usize = 32;

/// `class<arguments>`, if the class has namesakes. A specialization counts only where it surely fits, and no other does.
pub fn applied(view: &FileView<'_>, class: Symbol, arguments: impl FnOnce() -> Vec<Value>) -> Option<Value> {
    let program = view.program;
    let is_specialization = |it: Symbol| program.type_of(it).kind == ValueKind::Tuple;
    if program.info(class).next.is_none() && !is_specialization(class) {
        return None;
    }
    let namesakes = program.namesakes(view.lookup().first_namesake(class)).take(MOST_SPECIALIZATIONS);
    let classes: Vec<_> = namesakes.filter(|&it| program.info(it).kind == DefinitionKind::Class).collect();
    let arguments = arguments();
    let mut fitting = classes.iter().filter(|&&it| is_specialization(it)).filter_map(|&it| fit(view, it, &arguments));
    let object = match (fitting.next(), fitting.next()) {
        (Some(only), None) => only,
        _ if is_specialization(class) => {
            let primary = classes.iter().find(|&&it| !is_specialization(it))?;
            Value::generic(ValueKind::Defined(*primary), arguments.iter().cloned())
        }
        _ => return None,
    };
    Some(object.into_type())
}

/// The specialization with its own type arguments, if each of `arguments` is a type that it names or takes.
fn fit(view: &FileView<'_>, specialization: Symbol, arguments: &[Value]) -> Option<Value> {
    let (types, patterns) = (Types(view), view.program.type_of(specialization).arguments());
    let mut bindings = Bindings::default();
    let mut taken = Vec::new();
    for (pattern, argument) in patterns.iter().zip(arguments) {
        let is_bare = pattern.pointers == 0 && pattern.reference == Reference::None && !pattern.is_const;
        if matches!(pattern.kind, ValueKind::Parameter { .. }) && is_bare && !taken.contains(&pattern.kind) {
            taken.push(pattern.kind);
            bindings.learn(pattern, argument);
        } else if !types.is_certain(&types.plain(pattern)) || !types.is_same_parameter(pattern, argument) {
            return None;
        }
    }
    (patterns.len() == arguments.len()).then(|| bindings.apply(&view.program.own_value(specialization)))
}
