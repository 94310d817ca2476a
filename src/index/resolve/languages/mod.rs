//! The registry of what each language adds to resolution. A language without an entry gets the defaults.

mod c;
mod csharp;
mod defaults;
mod ecmascript;
mod go;
mod java;
mod jvm;
mod python;
mod rust;
mod scala;

use super::SourceFile;
use super::modules::{Manifest, Modules};
use super::semantics::Semantics;
use crate::base::file_name;
use crate::syntax::language::{Family, Language};
pub use csharp::is_dotnet_extension;
pub use go::Implementations;

/// Whether the file says where modules are.
pub fn is_manifest(path: &str) -> bool {
    let name = file_name(path);
    [csharp::build_files::is_manifest, ecmascript::is_manifest, go::is_manifest, python::is_manifest, rust::is_manifest]
        .iter()
        .any(|test| test(name))
}

/// Whether the file is a manifest, or another may name it as one.
pub fn may_be_manifest(path: &str) -> bool {
    is_manifest(path) || path.ends_with(".json") || csharp::build_files::may_be_manifest(path)
}

/// The names of the files that a manifest takes settings from.
pub fn named_by(manifest: &Manifest) -> Vec<String> {
    match &manifest.path {
        path if path.ends_with(".json") => ecmascript::names_of_bases(&manifest.text),
        path if csharp::build_files::may_be_manifest(path) => csharp::build_files::named_by(&manifest.text),
        _ => Vec::new(),
    }
}

/// Why a manifest cannot be read, if so.
pub fn fault_of(manifest: &Manifest) -> Option<String> {
    match file_name(&manifest.path) {
        "Cargo.toml" => rust::parse_manifest(&manifest.text).err(),
        "go.mod" => go::ModuleFile::read(manifest).path.is_none().then(|| "it names no module".to_owned()),
        name if name.ends_with(".json") => ecmascript::parse_json(&manifest.text).err(),
        name if csharp::build_files::may_be_manifest(name) => {
            csharp::build_files::parse(&manifest.text).err().map(|it| it.to_string())
        }
        _ => None,
    }
}

/// The hooks of the languages that a program's files are in.
pub struct Languages<'p> {
    /// Languages of one family share their module rules.
    families: Vec<(Family, Box<dyn Modules + 'p>)>,
    /// By the language's index: its place among the families, and its semantics.
    by_language: Vec<Option<(usize, &'static dyn Semantics)>>,
}

impl<'p> Languages<'p> {
    pub fn new(files: &'p [SourceFile], manifests: &'p [Manifest]) -> Self {
        let mut languages = Self { families: Vec::new(), by_language: vec![None; Language::all().len()] };
        for language in files.iter().map(|file| file.language) {
            if languages.by_language[language.index()].is_some() {
                continue;
            }
            let family = language.grammar().family;
            let place = languages.families.iter().position(|(known, _)| *known == family).unwrap_or_else(|| {
                languages.families.push((family, modules(language, files, manifests)));
                languages.families.len() - 1
            });
            languages.by_language[language.index()] = Some((place, semantics(language)));
        }
        languages
    }

    /// `language` must be that of one of the files.
    pub fn hooks(&self, language: &Language) -> (&dyn Modules, &'static dyn Semantics) {
        let (place, semantics) = self.by_language[language.index()].expect("a file is in this language");
        (&*self.families[place].1, semantics)
    }
}

fn modules<'p>(language: &Language, files: &'p [SourceFile], manifests: &'p [Manifest]) -> Box<dyn Modules + 'p> {
    let family = language.grammar().family;
    let of_family = files.iter().filter(move |file| file.language.grammar().family == family);
    match language.name {
        "c" | "cpp" => Box::new(c::Includes::new(files, family)),
        "csharp" => Box::new(csharp::Projects::new(of_family, manifests)),
        "go" => Box::new(go::Packages::new(of_family, manifests)),
        "javascript" | "typescript" => Box::new(ecmascript::Files::new(of_family, manifests)),
        "python" | "cython" => Box::new(python::Packages::new(of_family, manifests)),
        "rust" => Box::new(rust::Crates::new(of_family, manifests)),
        "java" | "scala" => Box::new(jvm::Packages),
        _ => Box::new(defaults::Namespaces::new(files, family)),
    }
}

pub fn semantics(language: &Language) -> &'static dyn Semantics {
    match language.name {
        "c" | "cpp" => &c::C,
        "csharp" => &csharp::CSharp,
        "go" => &go::Go,
        "java" => &java::Java,
        "javascript" | "typescript" => &ecmascript::Ecmascript,
        "python" | "cython" => &python::Python,
        "rust" => &rust::Rust,
        "scala" => &scala::Scala,
        _ => &defaults::Defaults,
    }
}
