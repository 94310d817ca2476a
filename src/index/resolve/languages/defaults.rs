//! The rules of a language that has no file here, as its `[resolution]` table steers them.
//!
//! All its files share one top level, and declare their namespaces whatever their folders are.

use rustc_hash::FxHashMap;

use crate::base::{DefinitionKind, Name, Traits, file_name};
use crate::index::resolve::SourceFile;
use crate::index::resolve::interface::Item;
use crate::index::resolve::modules::{ModulePath, Modules, folder, folders_around, join};
use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::Scope;
use crate::syntax::language::Family;
use crate::syntax::name_of_namespace;

pub struct Defaults;

impl Semantics for Defaults {
    /// A function in a block belongs to whatever the block is run on. That is known only where a name is bound to it.
    fn is_block_scoped(&self, definition: &Item, parent: Option<DefinitionKind>) -> bool {
        let is_enclosed = definition.traits.contains(Traits::ENCLOSED);
        is_enclosed && parent != Some(DefinitionKind::Variable)
    }
}

pub struct Namespaces<'p> {
    root: Scope,
    /// By the name that facts use for each.
    namespaces: FxHashMap<Name, Scope>,
    hash_of_namespaces: u64,
    /// Each file's index, by its path.
    files: FxHashMap<&'p str, u32>,
    /// The same by the path below a load path, with that load path.
    libraries: FxHashMap<&'p str, Vec<(u32, &'p str)>>,
}

impl<'p> Namespaces<'p> {
    pub fn new(files: &'p [SourceFile], family: Family) -> Self {
        let root = Scope::root("family").child(family.0);
        let namespaces = FxHashMap::from_iter([(name_of_namespace(""), root)]);
        let mut all = Self {
            root,
            namespaces,
            hash_of_namespaces: 0,
            files: FxHashMap::default(),
            libraries: FxHashMap::default(),
        };
        for (index, file) in (0..).zip(files).filter(|(_, file)| file.language.grammar().family == family) {
            all.files.insert(&file.path, index);
            let kind_of = |index: u32| file.facts.definitions[index as usize].kind;
            for namespace in
                file.facts.spellings.iter().filter(|it| kind_of(it.definition) == DefinitionKind::Namespace)
            {
                all.namespaces.insert(name_of_namespace(&namespace.id), root.descend(namespace.id.split('.')));
            }
            let names = &file.language.grammar().resolution.load_paths;
            for load_path in folders_around(&file.path).filter(|it| names.iter().any(|name| name == file_name(it))) {
                all.libraries.entry(&file.path[load_path.len() + 1..]).or_default().push((index, load_path));
            }
        }
        all.hash_of_namespaces = all.namespaces.keys().fold(0, |hash, name| hash ^ name.0);
        all
    }

    /// The only file with that path below a load path, or else the one in the importer's own project.
    fn library(&self, importer: &SourceFile, path: &str) -> Option<u32> {
        let found = self.libraries.get(path)?;
        if let [(only, _)] = found[..] {
            return Some(only);
        }
        folders_around(&importer.path)
            .find_map(|project| found.iter().find(|(_, load_path)| folder(load_path) == project))
            .map(|&(index, _)| index)
    }
}

impl Modules for Namespaces<'_> {
    fn home<'f>(&self, _file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        (self.root, Vec::new())
    }

    fn locate<'m>(&self, _file: &SourceFile, module: &'m str) -> ModulePath<'m> {
        ModulePath::Under(self.root, module)
    }

    fn root(&self, _file: &SourceFile, name: Name) -> Option<Scope> {
        self.namespaces.get(&name).copied()
    }

    fn hash_of_roots(&self, _file: &SourceFile) -> u64 {
        self.hash_of_namespaces
    }

    fn includes_files(&self) -> bool {
        true
    }

    /// The path may lack the language's first extension.
    fn included_file(&self, file: &SourceFile, path: &str) -> Option<u32> {
        let find = |path: &str| match path.strip_prefix('<') {
            Some(library) => self.library(file, library),
            None => self.files.get(&*join(folder(&file.path), path)?).copied(),
        };
        find(path).or_else(|| find(&format!("{path}.{}", file.language.extensions.first()?)))
    }
}
