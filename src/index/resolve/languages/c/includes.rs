//! C and C++: one global scope, and includes found without the build's search path.

use rustc_hash::FxHashMap;

use crate::base::{Expression, Import, Name, file_name};
use crate::index::resolve::SourceFile;
use crate::index::resolve::modules::{ModulePath, Modules, folder, join, shared_folders};
use crate::index::resolve::value::Scope;
use crate::syntax::language::Family;

const GLOBAL: Scope = Scope::root("c");

pub struct Includes<'p> {
    /// Each file's index and path, by its name, and sorted by path.
    by_name: FxHashMap<&'p str, Vec<(u32, &'p str)>>,
}

impl<'p> Includes<'p> {
    pub fn new(files: &'p [SourceFile], family: Family) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, file) in (0..).zip(files).filter(|(_, file)| file.language.grammar().family == family) {
            by_name.entry(file_name(&file.path)).or_default().push((index, file.path.as_str()));
        }
        Self { by_name }
    }
}

impl Modules for Includes<'_> {
    fn home<'f>(&self, _file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        (GLOBAL, Vec::new())
    }

    fn locate<'m>(&self, _file: &SourceFile, module: &'m str) -> ModulePath<'m> {
        match module.strip_prefix(Import::OPENED_NAMESPACE) {
            Some(name) => ModulePath::Under(GLOBAL.descend([name]), ""),
            None if module.starts_with(Import::GLOBALS_INTO) => ModulePath::Under(GLOBAL, ""),
            None => ModulePath::Lexical,
        }
    }

    fn import_scope(&self, _file: &SourceFile, _private: Scope, import: &Import) -> Option<Scope> {
        match import.module.strip_prefix(Import::GLOBALS_INTO) {
            Some(name) => Some(GLOBAL.descend([name])),
            None => import.module.starts_with(Import::OPENED_NAMESPACE).then_some(GLOBAL),
        }
    }

    fn root(&self, _file: &SourceFile, name: Name) -> Option<Scope> {
        (name == Expression::GLOBAL).then_some(GLOBAL)
    }

    fn includes_files(&self) -> bool {
        true
    }

    /// The file beside the includer, else the nearest one whose path ends that way.
    fn included_file(&self, file: &SourceFile, path: &str) -> Option<u32> {
        let written = path.trim_start_matches('<');
        let is_system = written.len() < path.len();
        let namesakes = self.by_name.get(file_name(written))?;
        let beside = if is_system { None } else { join(folder(&file.path), written) };
        let is_on_search_path = |path: &str| {
            let Some(root) = path.strip_suffix(written).filter(|root| root.is_empty() || root.ends_with('/')) else {
                return false;
            };
            // A bare `<time.h>` is the system's, unless it lies where a build would search.
            !is_system || written.contains('/') || root.is_empty() || root.to_ascii_lowercase().ends_with("include/")
        };
        let nearest = || {
            let fitting = namesakes.iter().filter(|(_, path)| is_on_search_path(path));
            fitting.min_by_key(|(_, path)| (std::cmp::Reverse(shared_folders(path, &file.path)), path.len()))
        };
        let beside = beside.and_then(|beside| namesakes.binary_search_by_key(&&*beside, |&(_, path)| path).ok());
        beside.map(|at| &namesakes[at]).or_else(nearest).map(|(index, _)| *index)
    }
}
