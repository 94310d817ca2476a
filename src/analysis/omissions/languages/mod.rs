//! The registry of the languages whose omissions need code of their own. Any other language gets the plain defaults.

mod c;
mod csharp;
mod go;
mod java;
mod python;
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
        "go" => &go::Go,
        "java" => &java::Java,
        "python" => &python::Python,
        "rust" => &rust::Rust,
        "scala" => &scala::Scala,
        "typescript" => &typescript::TypeScript,
        _ => &Plain,
    }
}
