//! Rust: a crate's modules follow its folders, and `Cargo.toml` names the crate.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Manifest, Modules, Name, Place, Scope, SourceFile, file_name, folder, folders_around, join, named,
    without_extension,
};

const ROOT: Scope = Scope::root("rust");

pub struct Crates {
    /// The root file of each folder that holds a crate's modules.
    roots: FxHashMap<String, String>,
    /// The files that are crates of their own, such as a binary beside a library, or an integration test.
    lone_roots: FxHashSet<String>,
    libraries: FxHashMap<Name, Scope>,
}

impl Crates {
    pub fn new<'p>(files: impl Iterator<Item = &'p SourceFile> + Clone, manifests: &[Manifest]) -> Self {
        let mut crates =
            Self { roots: FxHashMap::default(), lone_roots: FxHashSet::default(), libraries: FxHashMap::default() };
        for (name, root) in named(manifests, "Cargo.toml").filter_map(library) {
            crates.libraries.entry(Name::of(&name.replace('-', "_"))).or_insert(crate_scope(&root));
            if file_name(&root) != "lib.rs" {
                crates.roots.insert(folder(&root).to_owned(), root);
            }
        }
        // Sorted by path, so a library claims its folder before the binary beside it.
        for path in files.clone().map(|file| &file.path).filter(|path| matches!(file_name(path), "lib.rs" | "main.rs"))
        {
            if crates.roots.entry(folder(path).to_owned()).or_insert_with(|| path.clone()) != path {
                crates.lone_roots.insert(path.clone());
            }
        }
        for path in files.map(|file| &file.path) {
            if folder(path).ends_with("src/bin") || folders_around(path).all(|outer| !crates.roots.contains_key(outer))
            {
                crates.lone_roots.insert(path.clone());
            }
        }
        crates
    }

    /// The scope of the file's crate, and the file's path from the crate's folder, which is empty for the root.
    fn place<'f>(&self, path: &'f str) -> (Scope, &'f str) {
        let owner = folders_around(path).find_map(|outer| Some((outer, self.roots.get(outer)?)));
        match owner.filter(|(_, root)| *root != path && !self.lone_roots.contains(path)) {
            Some((outer, root)) => (crate_scope(root), path[outer.len()..].trim_start_matches('/')),
            None => (crate_scope(path), ""),
        }
    }

    /// The module of a file that no crate's folder holds, such as `tests/common/mod.rs`.
    fn stray_module(&self, file: &SourceFile, name: &str) -> Option<Scope> {
        let spellings = [format!("{name}/mod.rs"), format!("{name}.rs")];
        let mut paths = spellings.iter().filter_map(|spelling| join(folder(&file.path), spelling));
        paths.find(|path| self.lone_roots.contains(path)).map(|path| crate_scope(&path))
    }
}

fn crate_scope(root: &str) -> Scope {
    ROOT.child(Name::of(root))
}

/// The name and the root file of a package's library.
fn library(manifest: &Manifest) -> Option<(String, String)> {
    let table: toml::Table = manifest.text.parse().ok()?;
    let setting = |section: &str, key: &str| table.get(section)?.get(key)?.as_str();
    let name = setting("lib", "name").or_else(|| setting("package", "name"))?;
    Some((name.to_owned(), join(folder(&manifest.path), setting("lib", "path").unwrap_or("src/lib.rs"))?))
}

impl Modules for Crates {
    fn home<'f>(&self, file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        let (root, path) = self.place(&file.path);
        let mut path: Vec<_> = without_extension(path).split('/').filter(|name| !name.is_empty()).collect();
        path.pop_if(|name| *name == "mod");
        (root, path)
    }

    fn locate<'m>(&self, file: &SourceFile, module: &'m str) -> Place<'m> {
        let stray = module.strip_prefix("self.").and_then(|name| self.stray_module(file, name));
        stray.map_or(Place::Lexical, |scope| Place::Under(scope, ""))
    }

    fn root(&self, file: &SourceFile, name: Name) -> Option<Scope> {
        if name == const { Name::constant("crate") } {
            Some(self.place(&file.path).0)
        } else {
            self.libraries.get(&name).copied()
        }
    }

    fn relatives(&self) -> Option<(Name, Name)> {
        Some(const { (Name::constant("self"), Name::constant("super")) })
    }
}
