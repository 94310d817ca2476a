//! Finds a file or symbol by a tail of its id.

use super::{Graph, Vertex};
use crate::base::{Definition, DefinitionKind, Id, file_name};

impl Graph {
    /// The one vertex whose id is `name`, else all whose ids end in it, with or without their parameter types.
    pub fn find(&self, name: &str) -> Vec<Vertex> {
        let name = name.strip_prefix("./").unwrap_or(name);
        let mut found = Vec::new();
        // What follows the last `::` is part of the id, whether or not a path comes before it.
        for vertex in self.files().chain(self.definitions_spelling(name.rsplit("::").next().unwrap_or(name))) {
            let (is_whole, is_tail) = match self.vertex(vertex) {
                (path, None) => (path == name, ends_in(path, name, '/')),
                (_, Some(definition)) if !definition.kind.is_symbol() => continue,
                (path, Some(definition)) => {
                    let is_tail = |id: &str| {
                        ends_in(id, name, '.') || Id::path_before(name, id).is_some_and(|tail| ends_in(path, tail, '/'))
                    };
                    let is_whole = Id::path_before(name, &definition.id) == Some(path);
                    (is_whole, is_tail(&definition.id) || is_tail(bare_id(definition)))
                }
            };
            if is_whole {
                return vec![vertex];
            }
            found.extend(is_tail.then_some(vertex));
        }
        self.without_stand_ins(found)
    }

    /// The name of a file or symbol that is spelled most like the last part of this one, if any is close.
    pub fn suggest(&self, name: &str) -> Option<&str> {
        let is_path = name.contains('/') && !name.contains("::");
        let last = if is_path { file_name(name) } else { name.split('(').next()?.rsplit(['.', ':']).next()? };
        let files = self.paths.iter().map(|path| file_name(path));
        let definitions = self.definitions_spelling("").into_iter().filter_map(|vertex| self.vertex(vertex).1);
        let symbols = definitions.filter(|it| it.kind.is_symbol()).map(|it| &*it.name);
        let (last, whole) = (last.to_lowercase(), file_name(name).to_lowercase());
        let distance = |wanted: &str, other: &str| {
            let most = (wanted.len() / 3).min(3);
            let is_near = wanted.len().abs_diff(other.len()) <= most;
            is_near.then(|| strsim::osa_distance(wanted, &other.to_lowercase())).filter(|&distance| distance <= most)
        };
        let files = files.filter_map(|file| Some((distance(&whole, file)?, file)));
        files.chain(symbols.filter_map(|symbol| Some((distance(&last, symbol)?, symbol)))).min().map(|(_, name)| name)
    }

    /// A name means a definition rather than its prototype, and a class rather than its constructors.
    fn without_stand_ins(&self, mut found: Vec<Vertex>) -> Vec<Vertex> {
        let definition = |vertex| self.vertex(vertex).1;
        let has = |kind| found.iter().filter_map(|&vertex| definition(vertex)).any(|other| other.kind == kind);
        let (has_class, has_function) = (has(DefinitionKind::Class), has(DefinitionKind::Function));
        let is_stand_in = |definition: &Definition| {
            let is_constructor = ends_in(bare_id(definition), &format!("{0}.{0}", definition.name), '.');
            (has_class && is_constructor && definition.kind != DefinitionKind::Class)
                || (has_function && definition.kind == DefinitionKind::Declaration)
        };
        found.retain(|&vertex| !definition(vertex).is_some_and(is_stand_in));
        found
    }
}

/// Whether `tail` is all of `text`, or all that follows one of its separators.
fn ends_in(text: &str, tail: &str, separator: char) -> bool {
    text.strip_suffix(tail).is_some_and(|head| head.is_empty() || head.ends_with(separator))
}

/// The id up to the end of the name: without parameter types, or the suffix of a twin.
fn bare_id(definition: &Definition) -> &str {
    let Definition { id, name, .. } = definition;
    if id.strip_suffix(&**name).is_some_and(|head| head.is_empty() || head.ends_with('.')) {
        return id;
    }
    let starts_segment = |&at: &usize| {
        let head = &id[..at];
        (head.is_empty() || head.ends_with('.')) && head.matches('(').count() == head.matches(')').count()
    };
    id.rmatch_indices(&**name).map(|(at, _)| at).find(starts_segment).map_or(id, |at| &id[..at + name.len()])
}
