//! The registry of the languages whose guides need code of their own. Any other language gets the plain defaults.

mod c;
mod csharp;
mod cython;
mod ecmascript;
mod go;
mod java;
mod proto;
mod python;
mod ruby;
mod rust;
mod scala;

use super::hooks::GuideHooks;
use crate::syntax::language::Language;

struct Plain;

impl GuideHooks for Plain {}

pub fn hooks_of(language: &Language) -> &'static dyn GuideHooks {
    match language.name {
        "c" | "cpp" => &c::C,
        "csharp" => &csharp::CSharp,
        "cython" => &python::Python::Cython,
        "go" => &go::Go,
        "java" => &java::Java,
        "javascript" | "typescript" => &ecmascript::Ecmascript,
        "proto" => &proto::Proto,
        "python" => &python::Python::Plain,
        "ruby" => &ruby::Ruby,
        "rust" => &rust::Rust,
        "scala" => &scala::Scala,
        _ => &Plain,
    }
}
