//! C#: namespaces are declared, whatever the folders, and a project is the folder of a `.csproj` file.

use rustc_hash::FxHashSet;

use crate::base::{Import, Name, Usage};
use crate::index::resolve::SourceFile;
use crate::index::resolve::modules::{Manifest, ModulePath, Modules, folder, folders_around};
use crate::index::resolve::names::extension_name;
use crate::index::resolve::semantics::{MethodCall, Semantics};
use crate::index::resolve::value::{Scope, Symbol, Value, ValueKind};
use crate::index::resolve::view::{FileView, Values};

const ROOT: Scope = Scope::root("dotnet");
/// Holds each project's `global using` directives.
const PROJECTS: Scope = Scope::root("dotnet projects");

pub struct Projects<'p> {
    folders: FxHashSet<&'p str>,
}

pub fn is_manifest(name: &str) -> bool {
    name.ends_with(".csproj")
}

impl<'p> Projects<'p> {
    pub fn new(manifests: &'p [Manifest]) -> Self {
        let projects = manifests.iter().filter(|manifest| is_manifest(&manifest.path));
        Self { folders: projects.map(|manifest| folder(&manifest.path)).collect() }
    }
}

impl Modules for Projects<'_> {
    fn home<'f>(&self, _: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        (ROOT, Vec::new())
    }

    fn locate<'m>(&self, _: &SourceFile, module: &'m str) -> ModulePath<'m> {
        module.strip_prefix("global.").map_or(ModulePath::Lexical, |absolute| ModulePath::Under(ROOT, absolute))
    }

    fn surroundings(&self, file: &SourceFile) -> Vec<Scope> {
        vec![PROJECTS.child(self.project(file))]
    }

    fn root(&self, _: &SourceFile, name: Name) -> Option<Scope> {
        (name == Name::constant("global")).then_some(ROOT)
    }

    fn project(&self, file: &SourceFile) -> Name {
        Name::of(folders_around(&file.path).find(|folder| self.folders.contains(folder)).unwrap_or(""))
    }

    /// A directive inside a namespace must not reach the other files that add to that namespace.
    fn import_scope(&self, file: &SourceFile, own: Scope, import: &Import) -> Option<Scope> {
        Some(if import.exported { PROJECTS.child(self.project(file)) } else { own })
    }
}

pub struct CSharp;

impl Semantics for CSharp {
    /// An extension method is meant if its first parameter has the owner's type, or a supertype of it.
    fn method_from_elsewhere(&self, view: &FileView<'_>, call: MethodCall<'_>) -> Option<(Value, Values)> {
        if call.owner.is_type || !call.owner.is_known() || *call.owner == Value::EXTERNAL {
            return None;
        }
        let one = view.lookup().visible(call.scope, extension_name(call.name), Some(Usage::Call)).symbol()?;
        let fit = view.argument_fit();
        let owner = fit.bound(call.owner).unwrap_or(call.owner);
        let takes_owner = |method: Symbol| {
            let Some(first) = view.program.parameters(method).1.first() else { return false };
            let wanted = fit.bound(first).unwrap_or(first);
            owner.kind == wanted.kind || fit.steps_up(owner, wanted).is_some()
        };
        let first = view.lookup().first_namesake(one);
        let arguments = std::iter::once(call.owner).chain(call.arguments).cloned().collect();
        view.program
            .namesakes(first)
            .any(takes_owner)
            .then(|| (Value::of(ValueKind::Function { first, receiver: None }), arguments))
    }
}
