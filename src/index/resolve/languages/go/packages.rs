//! Go: a package is a folder, and `go.mod` gives folders their import paths.

use dashmap::DashMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::base::Name;
use crate::base::file_name;
use crate::index::resolve::SourceFile;
use crate::index::resolve::modules::{
    Manifest, ModulePath, Modules, folder, folders_around, join, may_serve, named, shared_folders,
};
use crate::index::resolve::value::Scope;

const ROOT: Scope = Scope::root("go");

pub struct Packages<'p> {
    /// By their folders.
    modules: FxHashMap<&'p str, ModuleFile<'p>>,
    workspaces: FxHashMap<&'p str, ModuleFile<'p>>,
    /// The folders of the modules that have each path.
    roots: FxHashMap<&'p str, Vec<&'p str>>,
    /// Every module's path that a manifest gives or replaces.
    known_paths: FxHashSet<&'p str>,
    /// The folders that hold a vendored copy of each import path, the deepest first.
    vendored: FxHashMap<&'p str, Vec<&'p str>>,
    /// The name of the package that importing each folder gives.
    packages: FxHashMap<&'p str, &'p str>,
    /// What each import path means in each folder. A folder's files import much the same, and several phases ask.
    found: DashMap<[Name; 2], Option<Package<'p>>, FxBuildHasher>,
}

/// Its folder and its name.
type Package<'p> = (&'p str, &'p str);

impl<'p> Packages<'p> {
    pub fn new(files: impl Iterator<Item = &'p SourceFile>, manifests: &'p [Manifest]) -> Self {
        let read = |name| -> FxHashMap<_, _> {
            named(manifests, name).map(|it| (folder(&it.path), ModuleFile::read(it))).collect()
        };
        let (modules, workspaces) = (read("go.mod"), read("go.work"));
        let mut roots: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for root in named(manifests, "go.mod").map(|manifest| folder(&manifest.path)) {
            // The standard library's packages have no prefix.
            let path = modules[root].path.map(|path| if path == "std" { "" } else { path });
            path.into_iter().for_each(|path| roots.entry(path).or_default().push(root));
        }
        let mut known_paths: FxHashSet<&str> = roots.keys().copied().collect();
        for file in modules.values().chain(workspaces.values()) {
            known_paths.extend(file.path.into_iter().chain(file.replacements.iter().map(|(old, _)| *old)));
        }
        let mut packages = FxHashMap::default();
        for file in files.filter(|file| file.facts.package != "main" && !file.path.ends_with("_test.go")) {
            let name = packages.entry(folder(&file.path)).or_insert(file.facts.package.as_str());
            if file.facts.package == file_name(folder(&file.path)) {
                *name = &file.facts.package;
            }
        }
        let mut folders: Vec<&str> = packages.keys().copied().collect();
        folders.sort_unstable_by_key(|folder| (std::cmp::Reverse(folder.len()), *folder));
        let mut vendored: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for &folder in &folders {
            if let Some((_, path)) =
                folder.rsplit_once("vendor/").filter(|(outer, _)| outer.is_empty() || outer.ends_with('/'))
            {
                vendored.entry(path).or_default().push(folder);
            }
        }
        Self { modules, workspaces, roots, known_paths, vendored, packages, found: DashMap::default() }
    }

    /// The package at an import path.
    fn package(&self, file: &SourceFile, path: &str) -> Option<Package<'p>> {
        *self.found.entry([folder(&file.path), path].map(Name::of)).or_insert_with(|| self.find_package(file, path))
    }

    fn find_package(&self, file: &SourceFile, path: &str) -> Option<Package<'p>> {
        let in_folder = |folder: &str| self.packages.get_key_value(folder).map(|(folder, name)| (*folder, *name));
        if path.starts_with('.') {
            return in_folder(&join(folder(&file.path), path)?);
        }
        // The module with the longest path comes first.
        let mut modules = std::iter::once(path).chain(folders_around(path)).filter(|it| self.known_paths.contains(it));
        modules.find_map(|module| in_folder(&join(self.root_of(file, module)?, &path[module.len()..])?)).or_else(|| {
            let is_in_reach = |copy: &&&str| file.path.starts_with(&copy[..copy.len() - path.len() - "vendor/".len()]);
            in_folder(self.vendored.get(path)?.iter().find(is_in_reach)?)
        })
    }

    /// The folder of the module that this file means by a path: its own, a replacement, or else the nearest.
    fn root_of(&self, file: &SourceFile, module: &str) -> Option<&str> {
        let own = folders_around(&file.path).find_map(|outer| self.modules.get_key_value(outer));
        if let Some((root, own)) = own
            && own.path == Some(module)
        {
            return Some(root);
        }
        let workspace = folders_around(&file.path).find_map(|outer| self.workspaces.get(outer));
        let mut replacements = workspace.into_iter().chain(own.map(|it| it.1)).flat_map(|it| &it.replacements);
        if let Some((_, folder)) = replacements.find(|(old, _)| *old == module) {
            return Some(folder);
        }
        let roots = self.roots.get(module)?.iter().copied().filter(|root| may_serve(root, &file.path));
        roots.max_by_key(|root| shared_folders(root, &file.path))
    }
}

/// A folder can hold a package, its tests and programs, each under its own name.
fn scope(folder: &str, package: &str) -> Scope {
    ROOT.child(Name::of(folder)).child(Name::of(package))
}

impl Modules for Packages<'_> {
    fn home<'f>(&self, file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        (scope(folder(&file.path), &file.facts.package), Vec::new())
    }

    fn locate<'m>(&self, file: &SourceFile, module: &'m str) -> ModulePath<'m> {
        self.package(file, module)
            .map_or(ModulePath::Outside, |(folder, name)| ModulePath::Under(scope(folder, name), ""))
    }

    fn implicit_binding<'m>(&self, file: &SourceFile, module: &'m str) -> (Name, &'m str) {
        (Name::of(self.package(file, module).map_or(file_name(module), |(_, name)| name)), module)
    }
}

#[derive(Default)]
/// A `go.mod` or a `go.work`.
pub struct ModuleFile<'p> {
    /// `go.work` has none.
    pub path: Option<&'p str>,
    /// Each module that is replaced by a folder, with that folder.
    pub replacements: Vec<(&'p str, String)>,
}

impl<'p> ModuleFile<'p> {
    pub fn read(manifest: &'p Manifest) -> Self {
        let (mut file, mut block) = (Self::default(), None);
        for line in manifest.text.lines() {
            let code = line.split("//").next().unwrap_or_default();
            let own_words = code.split_whitespace().map(|word| word.trim_matches(['"', '`']));
            let words: Vec<&str> = block.into_iter().chain(own_words).collect();
            match words[..] {
                [directive, "("] => block = Some(directive),
                [_, ")"] => block = None,
                ["module", path] => file.path = Some(path),
                ["replace", old, .., "=>", new] if new.starts_with('.') => {
                    file.replacements.extend(join(folder(&manifest.path), new).map(|folder| (old, folder)));
                }
                _ => {}
            }
        }
        file
    }
}
