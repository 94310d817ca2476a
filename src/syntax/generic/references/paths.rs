//! Makes paths absolute, in a language where a file's imports and namespace alone decide what a path means.

use rustc_hash::FxHashMap;

use crate::base::{Binding, DefinitionKind, Name};
use crate::syntax::Parsed;

/// The name by which facts refer to a namespace from anywhere. `path` is dotted, and empty for the top level. No
/// identifier is spelled like it, so only a family's module rules can answer for it.
pub fn name_of_namespace(path: &str) -> Name {
    Name::of(&[".", path].concat())
}

pub struct Paths<'p> {
    parsed: &'p Parsed<'p>,
    /// The absolute path of each import, by the namespace that it stands in and its alias.
    aliases: FxHashMap<(Option<u32>, &'p str), String>,
}

impl<'p> Paths<'p> {
    pub fn of(parsed: &'p Parsed<'p>) -> Self {
        let namespaces: Vec<_> =
            (0..).zip(&parsed.definitions).filter(|(_, it)| it.kind == DefinitionKind::Namespace).collect();
        let mut aliases = FxHashMap::default();
        for import in &parsed.imports {
            let Binding::Member { name, alias } = &import.binding else { continue };
            let earlier = &namespaces[..namespaces.partition_point(|(_, it)| it.span.start_line <= import.line)];
            let namespace = earlier.last().filter(|(_, it)| import.line <= it.span.end_line).map(|&(index, _)| index);
            aliases.insert((namespace, &**alias), [&*import.module, name].join("."));
        }
        Self { parsed, aliases }
    }

    pub fn is_imported(&self, namespace: Option<u32>, name: &str) -> bool {
        self.aliases.contains_key(&(namespace, name))
    }

    /// The namespace that a dotted path leads to, and the last name.
    pub fn resolve(&self, namespace: Option<u32>, path: &str) -> (Name, Name) {
        let (first, rest) = path.split_at(path.find('.').unwrap_or(path.len()));
        let word = &self.parsed.language.grammar().tree.own_namespace;
        let is_own = word.as_ref().is_some_and(|word| word.eq_ignore_ascii_case(first));
        let id = |namespace: u32| &*self.parsed.definitions[namespace as usize].id;
        let absolute = match (self.aliases.get(&(namespace, first)), namespace) {
            _ if is_own => [namespace.map_or("", id), rest].concat(),
            (Some(imported), _) => [imported, rest].concat(),
            (None, Some(namespace)) if !first.is_empty() => [id(namespace), path].join("."),
            _ => path.to_owned(),
        };
        let (namespace, name) = absolute.rsplit_once('.').unwrap_or(("", &absolute));
        (name_of_namespace(namespace.trim_matches('.')), Name::of(name))
    }
}
