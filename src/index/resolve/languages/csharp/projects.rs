//! Namespaces are declared, whatever the folders, and a project is the folder of a `.csproj` file.

use rustc_hash::FxHashMap;

use super::aliases::is_spelled;
use super::build_files::{BuildFiles, is_project};
use crate::base::{Binding, Import, Name};
use crate::index::resolve::SourceFile;
use crate::index::resolve::modules::{Manifest, ModulePath, Modules, folder, folders_around};
use crate::index::resolve::value::Scope;

const ROOT: Scope = Scope::root("dotnet");
/// Holds each project's `global using` directives.
const PROJECTS: Scope = Scope::root("dotnet projects");

pub struct Projects<'p> {
    /// What the build files bring into each project, by its folder.
    usings: FxHashMap<&'p str, Vec<Import>>,
    /// The text of each alias's type that is more than a name, by its hash.
    spellings: FxHashMap<Name, &'p str>,
}

impl<'p> Projects<'p> {
    pub fn new(sources: impl Iterator<Item = &'p SourceFile>, manifests: &'p [Manifest]) -> Self {
        let (files, mut usings) = (BuildFiles::new(manifests), FxHashMap::<_, Vec<_>>::default());
        for project in manifests.iter().filter(|manifest| is_project(&manifest.path)) {
            usings.entry(folder(&project.path)).or_default().extend(files.usings_of(&project.path));
        }
        let types =
            sources.flat_map(|file| &file.facts.imports).map(|import| &*import.module).filter(|it| is_spelled(it));
        Self { usings, spellings: types.map(|text| (Name::of(text), text)).collect() }
    }

    fn folder_of<'f>(&self, file: &'f SourceFile) -> &'f str {
        folders_around(&file.path).find(|folder| self.usings.contains_key(folder)).unwrap_or("")
    }
}

impl Modules for Projects<'_> {
    fn home<'f>(&self, _: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        (ROOT, Vec::new())
    }

    fn locate<'m>(&self, _: &SourceFile, module: &'m str) -> ModulePath<'m> {
        if is_spelled(module) {
            return ModulePath::Outside;
        }
        module.strip_prefix("global.").map_or(ModulePath::Lexical, |absolute| ModulePath::Under(ROOT, absolute))
    }

    fn surroundings(&self, file: &SourceFile) -> Vec<Scope> {
        let namespaces =
            self.implied_imports(file).iter().filter(|it| it.binding == Binding::Everything && !it.exported);
        let namespaces = namespaces.map(|import| ROOT.descend(import.module.split('.')));
        std::iter::once(PROJECTS.child(self.project(file))).chain(namespaces).collect()
    }

    fn spelled_type(&self, name: Name) -> Option<&str> {
        self.spellings.get(&name).copied()
    }

    fn implied_imports(&self, file: &SourceFile) -> &[Import] {
        self.usings.get(self.folder_of(file)).map_or(&[], Vec::as_slice)
    }

    fn root(&self, _: &SourceFile, name: Name) -> Option<Scope> {
        (name == Name::constant("global")).then_some(ROOT)
    }

    fn project(&self, file: &SourceFile) -> Name {
        Name::of(self.folder_of(file))
    }

    /// A directive inside a namespace must not reach the other files that add to that namespace.
    fn import_scope(&self, file: &SourceFile, own: Scope, import: &Import) -> Option<Scope> {
        Some(if import.exported { PROJECTS.child(self.project(file)) } else { own })
    }
}
