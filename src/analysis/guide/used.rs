//! Finds the declarations that a task's tests refer to. The graph decides wherever it can, and `mentions` elsewhere.

use rustc_hash::FxHashSet;

use super::mentions::Mentions;
use super::options::GuideOptions;
use super::tested;
use super::types::Guide;
use crate::analysis::footprint::{Edit, renames};
use crate::base::{ChangedFile, Role, Traits, map_in_pool};
use crate::index::graph::{EdgeKind, Graph, Link, Vertex};
use crate::syntax::language::role_of;

/// A change and its tests.
pub struct Tests<'t> {
    /// The files of the change.
    pub changed: &'t [ChangedFile],
    /// The files of a patch of tests, laid over the change. `None` if the patch does not apply.
    pub patched: Option<&'t [ChangedFile]>,
    /// Of the tree with both.
    pub graph: &'t Graph,
}

impl Guide {
    /// Drops the declarations that are not public, unless the tests refer to them or `options` ask for them all.
    pub(crate) fn keep_public_and_tested(&mut self, tests: &Tests, options: &GuideOptions) {
        let graph = tests.graph;
        let test_files = tests.whole_test_files(options);
        let is_from_test = |link: &&Link| {
            let is_marked = graph.vertex(link.from).1.is_some_and(|from| from.traits.has(Traits::TEST));
            link.kind != EdgeKind::Contains && (is_marked || test_files[link.file as usize])
        };
        graph.decode_definitions();
        let links: Vec<_> = graph.links().filter(is_from_test).collect();
        let mut targets: FxHashSet<_> = links.iter().map(|link| link.to).collect();
        // A call leads to a function, and needs its prototype too.
        let declares_target = |link: &&Link| link.kind == EdgeKind::Declares && targets.contains(&link.to);
        let prototypes: Vec<_> = graph.links().filter(declares_target).map(|link| link.from).collect();
        targets.extend(prototypes);

        let files = [tests.changed, tests.patched.unwrap_or_default()].map(renames::follow);
        let files: Vec<_> = files.into_iter().flatten().collect();
        let mentions = map_in_pool(&files, |file| Mentions::of(file, graph, &test_files, &links));
        let unplaced_names =
            if tests.patched.is_none() { tested::names(&[], &options.tests) } else { FxHashSet::default() };

        let generated: FxHashSet<_> =
            self.tree.iter().filter(|file| file.role == Role::Generated).map(|file| file.path.as_str()).collect();
        let mut needed = FxHashSet::default();
        for api in self.apis.iter_mut().filter(|api| api.status != Edit::Deleted) {
            // Generated types all have members such as `String` and `Name`, so only edges count for them.
            let is_generated = generated.contains(api.path.as_str());
            api.detail.is_tested = graph.with_id(&api.id).is_some_and(|vertex| targets.contains(&vertex))
                || !is_generated && mentions.iter().flatten().any(|file| file.refer_to(api))
                || tested::is_named(api, &unplaced_names);
            if api.detail.is_tested {
                needed.extend(api.owners().map(|owner| (api.path.clone(), owner.to_owned())));
            }
        }
        for api in self.apis.iter_mut().filter(|api| api.status != Edit::Deleted) {
            api.detail.is_tested |= needed.contains(&(api.path.clone(), api.detail.chain.clone()));
        }
        self.apis.retain(|api| options.private || api.detail.is_public || api.detail.is_tested);
    }
}

impl Tests<'_> {
    /// For each file of the graph, whether all its code is a test. In other files, only marked definitions are.
    fn whole_test_files(&self, options: &GuideOptions) -> Vec<bool> {
        let graph = self.graph;
        let has = |files: &[ChangedFile], path: &str| files.binary_search_by_key(&path, |file| &file.path).is_ok();
        let has_marked_tests = |file| {
            graph.definitions_in(file).any(|it| graph.vertex(it).1.is_some_and(|it| it.traits.has(Traits::TEST)))
        };
        let is_test = |(file, path): (u32, &String)| {
            let is_patched = has(self.patched.unwrap_or_default(), path);
            if role_of(path, b"") == Role::Test {
                is_patched || !(options.has_no_tests && has(self.changed, path))
            } else {
                is_patched && !has(self.changed, path) && !has_marked_tests(Vertex(file))
            }
        };
        (0..).zip(&graph.paths).map(is_test).collect()
    }
}
