//! The registry of the languages whose omissions need code of their own. Any other language gets the plain defaults.

mod c;
mod csharp;
mod go;
mod java;
mod php;
mod python;
mod ruby;
mod rust;
mod scala;
mod typescript;

use super::hooks::OmissionHooks;
use crate::syntax::language::Language;

struct Plain;

impl OmissionHooks for Plain {}

pub fn hooks_of(language: &Language) -> &'static dyn OmissionHooks {
    match language.name {
        "c" | "cpp" => &c::C,
        "csharp" => &csharp::CSharp,
        "cython" => &python::Python::Cython,
        "go" => &go::Go,
        "java" => &java::Java,
        "php" => &php::Php,
        "python" => &python::Python::Plain,
        "ruby" => &ruby::Ruby,
        "rust" => &rust::Rust,
        "scala" => &scala::Scala,
        "typescript" => &typescript::TypeScript,
        _ => &Plain,
    }
}
