//! The hooks for a language's module rules: where a file's definitions live, and what an import's path names.

use super::SourceFile;
use super::interface::Item;
use super::value::Scope;
use crate::base::{Import, Name, file_name};

/// A build file that says where modules are.
#[derive(Clone)]
pub struct Manifest {
    pub path: String,
    pub text: String,
}

/// Where an import's module path leads.
pub enum ModulePath<'m> {
    /// To this scope, and from there along the dotted path.
    Under(Scope, &'m str),
    /// Its first name is looked up like any other, from where the import stands.
    Lexical,
    Outside,
}

pub trait Modules: Send + Sync {
    /// The scope of the file's top-level definitions, as a root and the names of the modules below it.
    fn home<'f>(&self, file: &'f SourceFile) -> (Scope, Vec<&'f str>);

    fn locate<'m>(&self, file: &SourceFile, module: &'m str) -> ModulePath<'m>;

    /// For an import of a module without an alias: the name that it binds, and the path of what that name means.
    fn implicit_binding<'m>(&self, _file: &SourceFile, module: &'m str) -> (Name, &'m str) {
        (Name::of(module.rsplit('.').next().unwrap_or(module)), module)
    }

    /// The scopes that a file sees without importing them.
    fn surroundings(&self, _file: &SourceFile) -> Vec<Scope> {
        Vec::new()
    }

    /// The imports that the build gives to the file.
    fn implied_imports(&self, _file: &SourceFile) -> &[Import] {
        &[]
    }

    /// The text behind an outside name that is the hash of a whole type, such as `List<int>`.
    fn spelled_type(&self, _name: Name) -> Option<&str> {
        None
    }

    /// What the file is compiled into. The parts of a partial class share it.
    fn project(&self, _file: &SourceFile) -> Name {
        Name::default()
    }

    /// Where an import's names go, if not to the scope that holds it. `own` is the scope that only the file sees.
    fn import_scope(&self, _file: &SourceFile, _own: Scope, _import: &Import) -> Option<Scope> {
        None
    }

    /// Whether the definition's members belong to the module of its name, as a namespace's do.
    fn opens_module(&self, _file: &SourceFile, _definition: &Item) -> bool {
        false
    }

    /// The module that a name means when nothing else bears it.
    fn root(&self, _file: &SourceFile, _name: Name) -> Option<Scope> {
        None
    }

    /// A hash of the answers of [`Modules::root`] that can change while the file and the manifests do not.
    fn hash_of_roots(&self, _file: &SourceFile) -> u64 {
        0
    }

    /// The module that declares the file's, and the name that it gives, where `home` does not tell them.
    fn declared_as(&self, _file: &SourceFile) -> Option<(Scope, &str)> {
        None
    }

    /// An import without a binding names a file, which [`Modules::included_file`] finds, and not a module.
    fn includes_files(&self) -> bool {
        false
    }

    fn included_file(&self, _file: &SourceFile, _path: &str) -> Option<u32> {
        None
    }
}

pub fn folder(path: &str) -> &str {
    &path[..last_slash(path).unwrap_or(0)]
}

/// On short texts this is several times as fast as a search for a `char`.
fn last_slash(path: &str) -> Option<usize> {
    memchr::memrchr(b'/', path.as_bytes())
}

pub fn without_extension(path: &str) -> &str {
    file_name(path).rfind('.').map_or(path, |dot| &path[..path.len() - file_name(path).len() + dot])
}

/// The folders around a path, from the innermost to the root, which is empty.
pub fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder(path)), |&current| (!current.is_empty()).then(|| folder(current)))
}

/// Follows `relative` from a folder. `None` where it leaves the repository.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut path = String::with_capacity(folder.len() + 1 + relative.len());
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." if path.is_empty() => return None,
            ".." => path.truncate(last_slash(&path).unwrap_or(0)),
            _ => path.extend([if path.is_empty() { "" } else { "/" }, part]),
        }
    }
    Some(path)
}

/// The rest of a path that lies at or below a folder.
pub fn below<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    match path.strip_prefix(folder)? {
        rest if folder.is_empty() || rest.is_empty() => Some(rest),
        rest => rest.strip_prefix('/'),
    }
}

/// Whether the package in this folder may be what the file at `from` means by its name, where no manifest tells. A
/// package among test data serves only the files in the same data.
pub fn may_serve(package: &str, from: &str) -> bool {
    const DATA: [&str; 7] = ["test", "tests", "testdata", "fixtures", "__fixtures__", "__tests__", "node_modules"];
    let innermost = std::iter::once(package).chain(folders_around(package)).find(|it| DATA.contains(&file_name(it)));
    innermost.is_none_or(|data| below(from, data).is_some())
}

/// How many leading folders two paths have in common.
pub fn shared_folders(a: &str, b: &str) -> usize {
    let common = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b);
    match common.filter(|&(byte, _)| byte == b'/').count() {
        0 => usize::from(!a.contains('/') && !b.contains('/')),
        count => count,
    }
}

pub fn named<'m>(manifests: &'m [Manifest], name: &str) -> impl Iterator<Item = &'m Manifest> {
    manifests.iter().filter(move |manifest| file_name(&manifest.path) == name)
}
