//! Namespaces are declared, whatever the folders, and a project is the folder of a `.csproj` file.

use rustc_hash::{FxHashMap, FxHashSet};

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
    /// The files whose `global using` directives several projects may share. Each has a scope of its own for them.
    linked: FxHashSet<String>,
    /// Those scopes, by the folder of a project that compiles the file.
    linked_scopes: FxHashMap<&'p str, Vec<Scope>>,
    /// The text of each alias's type that is more than a name, by its hash.
    spellings: FxHashMap<Name, &'p str>,
}

impl<'p> Projects<'p> {
    pub fn new(sources: impl Iterator<Item = &'p SourceFile>, manifests: &'p [Manifest]) -> Self {
        let (files, mut usings) = (BuildFiles::new(manifests), FxHashMap::<_, Vec<_>>::default());
        let (mut linked, mut linked_scopes) = (FxHashSet::default(), FxHashMap::<_, Vec<_>>::default());
        for project in manifests.iter().filter(|manifest| is_project(&manifest.path)) {
            let (own, given) = (folder(&project.path), files.given_to(&project.path));
            usings.entry(own).or_default().extend(given.usings);
            linked_scopes.entry(own).or_default().extend(given.links.iter().map(|path| scope_of_linked(path)));
            linked.extend(given.links);
        }
        // Such a file is also compiled into the project in whose folder it lies.
        for path in &linked {
            if let Some((&own, _)) = folders_around(path).find_map(|folder| usings.get_key_value(folder)) {
                linked_scopes.entry(own).or_default().push(scope_of_linked(path));
            }
        }
        for scopes in linked_scopes.values_mut() {
            scopes.sort_unstable_by_key(|scope| scope.bits());
            scopes.dedup();
        }
        let types =
            sources.flat_map(|file| &file.facts.imports).map(|import| &*import.module).filter(|it| is_spelled(it));
        Self { usings, linked, linked_scopes, spellings: types.map(|text| (Name::of(text), text)).collect() }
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
        let linked = self.linked_scopes.get(self.folder_of(file)).into_iter().flatten().copied();
        std::iter::once(PROJECTS.child(self.project(file))).chain(linked).chain(namespaces).collect()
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
        Some(match import.exported {
            true if self.linked.contains(&file.path) => scope_of_linked(&file.path),
            true => PROJECTS.child(self.project(file)),
            false => own,
        })
    }
}

fn scope_of_linked(path: &str) -> Scope {
    PROJECTS.child(Name::of(path))
}
