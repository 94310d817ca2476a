//! Java and Scala: packages are declared, whatever the folders.

use crate::base::Traits;
use crate::base::file_name;
use crate::index::resolve::SourceFile;
use crate::index::resolve::interface::Item;
use crate::index::resolve::modules::{ModulePath, Modules};
use crate::index::resolve::value::Scope;

const ROOT: Scope = Scope::root("jvm");

pub struct Packages;

impl Modules for Packages {
    fn home<'f>(&self, file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        (ROOT, file.facts.package.split(['.', ';']).filter(|name| !name.is_empty()).collect())
    }

    fn locate<'m>(&self, file: &SourceFile, module: &'m str) -> ModulePath<'m> {
        match module.strip_prefix("_root_.") {
            Some(absolute) => ModulePath::Under(ROOT, absolute),
            None if file.language.grammar().resolution.relative_imports => ModulePath::Lexical,
            None => ModulePath::Under(ROOT, module),
        }
    }

    /// Each of several package statements opens its package.
    fn surroundings(&self, file: &SourceFile) -> Vec<Scope> {
        let package = &file.facts.package;
        let outer = package.rmatch_indices(';').map(|(end, _)| ROOT.descend(package[..end].split(['.', ';'])));
        outer.chain([ROOT.descend(["java", "lang"]), ROOT]).collect()
    }

    /// Scala's package object.
    fn opens_module(&self, file: &SourceFile, definition: &Item) -> bool {
        definition.traits.has(Traits::SINGLETON)
            && definition.parent().is_none()
            && file_name(&file.path) == "package.scala"
    }
}
