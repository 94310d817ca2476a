//! Go: a package is a folder, and `go.mod` gives folders their import paths.

use rustc_hash::FxHashMap;

use super::{Manifest, Modules, Name, Place, Scope, SourceFile, file_name, folder, folders_around, join, named};

const ROOT: Scope = Scope::root("go");

pub struct Go<'p> {
    /// Each module's path and folder, the longest path first.
    modules: Vec<(&'p str, &'p str)>,
    /// The name of the package that importing each folder gives.
    packages: FxHashMap<&'p str, &'p str>,
}

impl<'p> Go<'p> {
    pub fn new(files: impl Iterator<Item = &'p SourceFile>, manifests: &'p [Manifest]) -> Self {
        let mut modules: Vec<_> = named(manifests, "go.mod")
            .filter_map(|file| Some((module_path(&file.text)?, folder(&file.path))))
            .collect();
        modules.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
        let mut packages = FxHashMap::default();
        for file in files.filter(|file| file.facts.package != "main" && !file.path.ends_with("_test.go")) {
            let name = packages.entry(folder(&file.path)).or_insert(file.facts.package.as_str());
            if file.facts.package == file_name(folder(&file.path)) {
                *name = &file.facts.package;
            }
        }
        Self { modules, packages }
    }

    /// The folder and the name of the package at an import path.
    fn package(&self, file: &SourceFile, path: &str) -> Option<(&'p str, &'p str)> {
        let in_modules = self.modules.iter().filter_map(|&(module, root)| {
            // The standard library's packages have no prefix.
            let rest = if module == "std" {
                path
            } else {
                path.strip_prefix(module).filter(|rest| rest.is_empty() || rest.starts_with('/'))?
            };
            join(root, rest)
        });
        let vendored = folders_around(&file.path).filter_map(|outer| join(outer, &format!("vendor/{path}")));
        let relative = path.starts_with('.').then(|| join(folder(&file.path), path)).flatten();
        let mut folders = relative.into_iter().chain(in_modules).chain(vendored);
        folders.find_map(|folder| self.packages.get_key_value(folder.as_str())).map(|(folder, name)| (*folder, *name))
    }
}

fn module_path(manifest: &str) -> Option<&str> {
    let words = |line| str::split_whitespace(line);
    let mut declaration =
        manifest.lines().map(words).find_map(|mut words| (words.next()? == "module").then_some(words))?;
    Some(declaration.next()?.trim_matches('"'))
}

/// A folder can hold a package, its tests and programs, each under its own name.
fn scope(folder: &str, package: &str) -> Scope {
    ROOT.child(Name::of(folder)).child(Name::of(package))
}

impl Modules for Go<'_> {
    fn home<'f>(&self, file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        (scope(folder(&file.path), &file.facts.package), Vec::new())
    }

    fn locate<'m>(&self, file: &SourceFile, module: &'m str) -> Place<'m> {
        self.package(file, module).map_or(Place::Outside, |(folder, name)| Place::Under(scope(folder, name), ""))
    }

    fn implicit_binding<'m>(&self, file: &SourceFile, module: &'m str) -> (Name, &'m str) {
        (Name::of(self.package(file, module).map_or(file_name(module), |(_, name)| name)), module)
    }

    fn shares_imports(&self) -> bool {
        false
    }
}
