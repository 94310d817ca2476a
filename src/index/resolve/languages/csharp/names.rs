//! The values of names and paths that are not called, where C# knows more than the shared search does.

use super::Site;
use super::library;
use super::types::{DYNAMIC, OBJECT, applied, is, outside};
use crate::base::{DefinitionKind, Expression, List, Name, Node, NodeId, Usage};
use crate::index::resolve::value::{Scope, Value, ValueKind};
use crate::index::resolve::view::Evaluator;

const SYSTEM: Name = Name::constant("System");

/// The built-in types, each after the name that the library gives it.
const KEYWORDS: [(Name, Name); 15] = {
    const fn pair(name: &str, keyword: &str) -> (Name, Name) {
        (Name::constant(name), Name::constant(keyword))
    }
    [
        pair("Object", "object"),
        pair("String", "string"),
        pair("Boolean", "bool"),
        pair("Char", "char"),
        pair("Byte", "byte"),
        pair("SByte", "sbyte"),
        pair("Int16", "short"),
        pair("UInt16", "ushort"),
        pair("Int32", "int"),
        pair("UInt32", "uint"),
        pair("Int64", "long"),
        pair("UInt64", "ulong"),
        pair("Single", "float"),
        pair("Double", "double"),
        pair("Decimal", "decimal"),
    ]
};

pub fn is_keyword(name: Name) -> bool {
    KEYWORDS.iter().any(|(_, keyword)| *keyword == name)
}

pub fn outside_type(name: Name) -> Value {
    outside(KEYWORDS.iter().find(|(long, _)| *long == name).map_or(name, |(_, keyword)| *keyword)).into_type()
}

/// The library's type of this name, or else its outermost namespace.
fn library_type(name: Name) -> Option<Value> {
    Some(outside_type(name)).filter(|it| name == SYSTEM || library::type_of(it).is_some())
}

pub fn name(evaluator: &mut Evaluator<'_>, node: &Node, name: Name, usage: Usage) -> Value {
    let site = Site::of(evaluator, node);
    let found = evaluator.name_by(node.scope, name, usage, |scope| Site { scope, ..site }.meaning(name, usage));
    // A generic type does not hide a plain one.
    let is_generic = |class| site.program.info(class).type_parameters > 0 && site.program.info(class).name == name;
    if found.is_type && found.defined().is_some_and(is_generic) && !is_applied(evaluator, node) {
        return site.type_named(name, 0);
    }
    found
}

impl Site<'_> {
    fn meaning(&self, name: Name, usage: Usage) -> Value {
        let plain = self.members().bare_name(self.scope, name, usage);
        match plain.kind {
            ValueKind::Outside(found) if let Some(text) = self.modules.spelled_type(found) => self.spelled(text),
            ValueKind::Outside(found) if plain.is_type => {
                self.implied_name(name, usage).unwrap_or_else(|| outside_type(found))
            }
            // An alias of an outside type, before a member.
            ValueKind::Outside(_) if usage == Usage::Value && plain == Value::EXTERNAL && is_alias(self, name) => {
                self.meaning(name, Usage::Type)
            }
            ValueKind::Outside(_) if plain == Value::EXTERNAL => {
                let mut classes =
                    self.enclosing(self.scope).filter(|&it| self.program.info(it).kind == DefinitionKind::Class);
                let inherited =
                    classes.find_map(|class| self.property_of_library(&self.program.own_value(class), name));
                inherited.or_else(|| self.implied_name(name, usage)).or_else(|| library_type(name)).unwrap_or(plain)
            }
            // A `using` does not bring in the namespaces inside its own.
            ValueKind::Module(_) if !is_alias(self, name) => self.type_named(name, 0),
            _ => plain,
        }
    }
}

fn is_applied(evaluator: &Evaluator<'_>, name: &Node) -> bool {
    let user = evaluator.code.nodes.element_offset(name).and_then(|index| evaluator.user_of(NodeId(index as u32)));
    user.is_some_and(|user| matches!(user.expression, Expression::Apply(..)))
}

fn is_alias(site: &Site<'_>, name: Name) -> bool {
    let is_import = |scope| site.entry(scope, name).is_some_and(|entry| entry.import.is_some());
    site.modules.root(site.source, name).is_some()
        || is_import(Scope::of_file(site.source.key))
        || site.own.surroundings.iter().copied().any(is_import)
}

/// `None` leaves the member to the shared search.
pub fn member(evaluator: &mut Evaluator<'_>, node: &Node, owner: NodeId, name: Name, usage: Usage) -> Option<Value> {
    let (site, owner) = (Site::of(evaluator, node), evaluator.value(owner));
    match owner.kind {
        _ if is(&owner, SYSTEM) && usage == Usage::Value => Some(library_type(name).unwrap_or(owner)),
        ValueKind::Outside(DYNAMIC) if usage == Usage::Value => Some(owner),
        // `List<T>.Enumerator`
        ValueKind::Outside(_) if usage == Usage::Type && name == const { Name::constant("Enumerator") } => {
            Some(applied(const { Name::constant("IEnumerator") }, &[site.element(&owner)]).into_type())
        }
        ValueKind::Outside(_) if usage == Usage::Type => Some(outside_type(name)),
        ValueKind::Module(module) => match site.members().member(&owner, name, usage) {
            // The repository may add to one of the library's namespaces.
            found if found == Value::EXTERNAL && module == site.own.home.child(SYSTEM) => {
                library_type(name).or_else(|| library_type(SYSTEM))
            }
            found if found == Value::EXTERNAL => library_type(name),
            found if is(&found, name) => Some(outside_type(name)),
            found => Some(found),
        },
        _ if usage == Usage::Type => None,
        _ => Some(site.property(&owner, name).unwrap_or_else(|| {
            if matches!(owner.kind, ValueKind::Outside(_)) || site.is_open(&owner) && owner.is_known() {
                Value::EXTERNAL
            } else {
                Value::UNKNOWN
            }
        })),
    }
}

/// `generic<arguments>`
pub fn apply(evaluator: &mut Evaluator<'_>, node: &Node, generic: NodeId, arguments: List) -> Value {
    let (site, mut arguments) = (Site::of(evaluator, node), evaluator.values(arguments));
    arguments.iter_mut().filter(|argument| is(argument, DYNAMIC)).for_each(|argument| *argument = outside(OBJECT));
    let (mut found, expression) = (evaluator.value(generic), evaluator.node(generic).expression);
    let arity = |value: &Value| value.defined().map(|class| usize::from(site.program.info(class).type_parameters));
    match expression {
        Expression::Name(name, Usage::Type)
            if !matches!(found.kind, ValueKind::Outside(_)) && arity(&found) != Some(arguments.len()) =>
        {
            found = site.type_named(name, arguments.len());
        }
        Expression::Member(_, name, Usage::Type) if let Some(class) = found.defined() => {
            let holder = site
                .program
                .info(class)
                .owner
                .map_or(site.program.outer_scope(class), |it| site.program.info(it).scope);
            found = site.type_in(holder, name, arguments.len()).unwrap_or_else(|| outside_type(name));
        }
        Expression::Name(_, Usage::Type) | Expression::Member(_, _, Usage::Type) | Expression::Primitive(_) => {}
        _ => return found,
    }
    match found.kind {
        ValueKind::Outside(name) => applied(name, &arguments).into_type(),
        ValueKind::Defined(_) => Value::generic(found.kind, arguments).into_type(),
        _ => Value::UNKNOWN,
    }
}
