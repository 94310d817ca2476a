//! Asks an index for the names that its files look for in vain.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Built;
use super::snapshot::{FileState, Tables, decode_bodies, names_in_bodies};
use crate::base::{Binding, Name, drop_later, map_in_pool};
use crate::index::graph::Vertex;
use crate::index::resolve::{Absence, Holders, Question, SourceFile};

/// Files are named by their vertices in the index's graph.
pub struct Probe<'p> {
    holders: Holders<'p>,
    sources: &'p [SourceFile],
    states: &'p [&'p FileState],
}

impl Built {
    /// The index must have been built with [`Want::Base`](super::Want::Base), and then the resolver's tables are filled
    /// again on the current pool. The result of [`Self::after_for_probing`] still has them.
    pub fn probe<T>(&self, work: impl FnOnce(&Probe<'_>) -> T) -> T {
        let states: Vec<_> = self.snapshot.files.iter().filter(|file| file.outcome.is_some()).collect();
        let ask = |tables: &Tables| {
            work(&Probe { holders: tables.resolution().holders(), sources: tables.sources(), states: &states })
        };
        if let Some(tables) = &self.snapshot.tables {
            return ask(tables);
        }
        let sources = states.iter().filter_map(|file| file.source()).collect();
        let tables = Tables::of(sources, self.snapshot.manifests.clone());
        let answer = ask(&tables);
        drop_later(tables);
        answer
    }
}

impl Probe<'_> {
    pub fn absences(&self, file: Vertex, questions: &[Question]) -> Vec<Absence> {
        let bodies = decode_bodies(bodies(self.states[file.0 as usize]));
        bodies.map_or_else(Vec::new, |it| self.holders.absences(file.0 as usize, &it, questions))
    }

    pub fn has_errors(&self, file: Vertex) -> bool {
        let read = self.states[file.0 as usize].extracted.as_ref().and_then(|it| it.read.as_ref());
        read.is_none_or(|read| read.has_errors)
    }

    /// The package that the file declares, or the empty text.
    pub fn package(&self, file: Vertex) -> &str {
        &self.sources[file.0 as usize].facts.package
    }

    /// For each of the names, the files that use or import something so named, or import from it.
    pub fn users(&self, names: &FxHashSet<Name>) -> FxHashMap<Name, Vec<Vertex>> {
        let files: Vec<_> = self.sources.iter().zip(self.states).collect();
        let used = map_in_pool(&files, |(source, state)| {
            let mut used = Vec::from_iter(names_in_bodies(bodies(state)));
            for import in &source.facts.imports {
                used.extend(import.module.rsplit(['.', '/']).next().map(Name::of));
                if let Binding::Member { name, .. } = &import.binding {
                    used.push(Name::of(name));
                }
            }
            used.into_iter().filter(|name| names.contains(name)).collect::<FxHashSet<_>>()
        });
        let mut users: FxHashMap<Name, Vec<Vertex>> = FxHashMap::default();
        for (file, used) in (0..).zip(used) {
            used.into_iter().for_each(|name| users.entry(name).or_default().push(Vertex(file)));
        }
        users
    }

    /// The names that the file imports from outside the repository, each after its module. `None` stands for all.
    pub fn outside_imports(&self, file: Vertex) -> Vec<(&str, Option<&str>)> {
        let imports = self.holders.outside_imports(file.0 as usize);
        let named = imports.filter_map(|import| match &import.binding {
            Binding::Member { name, .. } => Some((&*import.module, Some(&**name))),
            Binding::Everything => Some((&*import.module, None)),
            Binding::File | Binding::Module { .. } => None,
        });
        named.collect()
    }
}

fn bodies(state: &FileState) -> &[u8] {
    state.bodies.bytes.as_deref().unwrap_or_default()
}
