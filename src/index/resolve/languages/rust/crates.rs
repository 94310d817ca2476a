//! Rust: `mod` statements make a crate's module tree, and `Cargo.toml` names the crate. A file that no statement
//! names, as when a macro holds it, is placed by its folder.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cargo::Packages;
use crate::base::{Binding, Import, Name, file_name};
use crate::index::resolve::SourceFile;
use crate::index::resolve::modules::{Manifest, ModulePath, Modules, folder, folders_around, join, without_extension};
use crate::index::resolve::value::Scope;

const ROOT: Scope = Scope::root("rust");

/// Deeper than real module trees go. It also ends circles.
const DEEPEST: usize = 32;

/// A `mod name;` statement.
struct Declaration<'p> {
    file: &'p str,
    /// The inline modules around it, from the outermost.
    inside: Vec<&'p str>,
    name: &'p str,
}

#[derive(Default)]
pub struct Crates<'p> {
    /// The root file of each folder that holds a crate's modules.
    roots: FxHashMap<String, String>,
    /// The files that are crates of their own, such as a binary beside a library, or an integration test.
    lone_roots: FxHashSet<String>,
    packages: Packages<'p>,
    /// The first statement that names each file.
    declarations: FxHashMap<&'p str, Declaration<'p>>,
    /// The file that each top-level `mod` statement names, by the statement's file and module path.
    declared_files: FxHashMap<&'p str, FxHashMap<&'p str, &'p str>>,
}

impl<'p> Crates<'p> {
    pub fn new(files: impl Iterator<Item = &'p SourceFile> + Clone, manifests: &'p [Manifest]) -> Self {
        let mut crates = Self { packages: Packages::new(manifests), ..Self::default() };
        for (_, root) in crates.packages.libraries.iter().filter(|(_, root)| file_name(root) != "lib.rs") {
            crates.roots.insert(folder(root).to_owned(), root.clone());
        }
        // Sorted by path, so a library claims its folder before the binary beside it.
        for path in files.clone().map(|file| &file.path).filter(|path| matches!(file_name(path), "lib.rs" | "main.rs"))
        {
            if crates.roots.entry(folder(path).to_owned()).or_insert_with(|| path.clone()) != path {
                crates.lone_roots.insert(path.clone());
            }
        }
        for path in files.clone().map(|file| &file.path) {
            if folder(path).ends_with("src/bin") || folders_around(path).all(|outer| !crates.roots.contains_key(outer))
            {
                crates.lone_roots.insert(path.clone());
            }
        }
        let paths = files.clone().map(|file| file.path.as_str()).collect();
        files.for_each(|file| crates.read_declarations(file, &paths));
        crates
    }

    fn read_declarations(&mut self, file: &'p SourceFile, paths: &FxHashSet<&'p str>) {
        for import in &file.facts.imports {
            let Binding::Module { alias: Some(name) } = &import.binding else { continue };
            let declaration = Declaration { file: &file.path, inside: inline_modules(file, import), name };
            let found = declaration.spellings(&import.module).iter().find_map(|path| paths.get(path.as_str()).copied());
            let Some(path) = found.filter(|&path| path != file.path) else { continue };
            if declaration.inside.is_empty() {
                self.declared_files.entry(&file.path).or_default().insert(&import.module, path);
            }
            // A library that another crate also takes in as a module stays a crate.
            if file_name(path) != "lib.rs" {
                self.declarations.entry(path).or_insert(declaration);
            }
        }
    }

    /// The file, the one that declares it, and so on towards the crate's root.
    fn ancestry<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::successors(Some(path), |&path| Some(self.declarations.get(path)?.file)).take(DEEPEST)
    }

    fn module(&self, path: &str, depth: usize) -> Scope {
        if let Some((parent, name)) = self.parent(path, depth) {
            return parent.child(Name::of(name));
        }
        let (root, names) = self.by_folder(path);
        root.descend(names)
    }

    fn parent(&self, path: &str, depth: usize) -> Option<(Scope, &'p str)> {
        let declaration = if depth < DEEPEST { self.declarations.get(path)? } else { return None };
        Some((self.module(declaration.file, depth + 1).descend(declaration.inside.iter().copied()), declaration.name))
    }

    fn by_folder<'f>(&self, path: &'f str) -> (Scope, Vec<&'f str>) {
        let (root, path) = self.place(path);
        let mut names: Vec<_> = without_extension(path).split('/').filter(|name| !name.is_empty()).collect();
        names.pop_if(|name| *name == "mod");
        (root, names)
    }

    /// The scope of the file's crate, and the file's path from the crate's folder, which is empty for the root.
    fn place<'f>(&self, path: &'f str) -> (Scope, &'f str) {
        let owner = folders_around(path).find_map(|outer| Some((outer, self.roots.get(outer)?)));
        match owner.filter(|(_, root)| *root != path && !self.lone_roots.contains(path)) {
            Some((outer, root)) => (crate_scope(root), path[outer.len()..].trim_start_matches('/')),
            None => (crate_scope(path), ""),
        }
    }
}

impl Declaration<'_> {
    /// The paths at which its file may lie, the likeliest first.
    fn spellings(&self, module: &str) -> Vec<String> {
        let is_explicit = module.starts_with("./");
        let owns_folder = matches!(file_name(self.file), "lib.rs" | "main.rs" | "mod.rs");
        let stays_beside = owns_folder || (is_explicit && self.inside.is_empty());
        // Any file may be a crate's root, whose modules lie beside it.
        let folders = (!stays_beside).then(|| without_extension(self.file)).into_iter().chain([folder(self.file)]);
        let tails = match is_explicit {
            true => vec![module.to_owned()],
            false => vec![format!("{}.rs", self.name), format!("{}/mod.rs", self.name)],
        };
        let inside = &self.inside.join("/");
        folders
            .flat_map(|outer| tails.iter().filter_map(move |tail| join(outer, &format!("{inside}/{tail}"))))
            .collect()
    }
}

fn inline_modules<'p>(file: &'p SourceFile, import: &Import) -> Vec<&'p str> {
    let around = std::iter::successors(import.scope, |&inner| file.facts.definitions[inner as usize].parent());
    let mut names: Vec<_> = around.map(|module| file.facts.spelling(module).1).collect();
    names.reverse();
    names
}

fn crate_scope(root: &str) -> Scope {
    ROOT.child(Name::of(root))
}

impl Modules for Crates<'_> {
    fn home<'f>(&self, file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        match self.declarations.contains_key(file.path.as_str()) {
            true => (self.module(&file.path, 0), Vec::new()),
            false => self.by_folder(&file.path),
        }
    }

    fn declared_as(&self, file: &SourceFile) -> Option<(Scope, &str)> {
        self.parent(&file.path, 0)
    }

    fn locate<'m>(&self, file: &SourceFile, module: &'m str) -> ModulePath<'m> {
        match self.declared_files.get(file.path.as_str()).and_then(|files| files.get(module)) {
            Some(path) => ModulePath::Under(self.module(path, 0), ""),
            // Inside an inline module, where the file's own declaration gives it its name.
            None if module.starts_with("./") => ModulePath::Under(ROOT, module),
            None => ModulePath::Lexical,
        }
    }

    fn root(&self, file: &SourceFile, name: Name) -> Option<Scope> {
        if name == const { Name::constant("crate") } {
            self.ancestry(&file.path).last().map(|outermost| self.place(outermost).0)
        } else {
            self.packages.library(name, &file.path).map(crate_scope)
        }
    }

    fn hash_of_roots(&self, file: &SourceFile) -> u64 {
        self.root(file, const { Name::constant("crate") }).map_or(0, Scope::bits)
    }
}
