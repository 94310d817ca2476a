//! The registry of languages, and a room for each one that needs code of its own.

mod c;
mod c_family;
mod cpp;
mod csharp;
mod ecmascript;
mod go;
mod java;
mod php;
mod python;
mod ruby;
mod rust;
mod scala;

use std::sync::OnceLock;

use super::front_end::Fast;
use super::generic::Generic;
use super::hooks::Plain;
use super::language::Language;
use c_family::CFamily;
pub use csharp::block_of_extension;
use ecmascript::Ecmascript;
use python::Python;
pub use python::members_of_cdef_blocks;

macro_rules! language {
    ($name:literal, $extensions:expr, $queries:tt, $parser:expr, $hooks:path, markup: $markup:literal) => {
        language!($name, $extensions, $queries, $parser, $hooks, $hooks, markup: $markup)
    };
    ($name:literal, $extensions:expr, [$($queries:literal),+], $parser:expr, $definitions:path, $references:path,
        markup: $markup:literal) => {
        Language {
            name: $name,
            extensions: &$extensions,
            description: include_str!(concat!("../../../grammars/", $name, ".toml")),
            queries: &[$(include_str!(concat!("../../../queries/", $queries, "/definitions.scm"))),+],
            reference_query: None,
            parser: || $parser.into(),
            front_end: &Fast,
            definition_hooks: &$definitions,
            reference_hooks: &$references,
            markup: $markup,
            is_schema: false,
            loaded: OnceLock::new(),
        }
    };
}

/// A language of the generic tier, which needs no code of its own.
macro_rules! generic_language {
    ($name:literal, $extensions:expr, $parser:expr) => {
        generic_language!($name, $extensions, $parser, direct_parser: |_| None)
    };
    ($name:literal, $extensions:expr, $parser:expr, direct_parser: $direct:expr) => {
        generic_language!($name, $extensions, $parser, $direct,
            include_str!(concat!("../../../queries/", $name, "/references.scm")), false)
    };
    ($name:literal, $extensions:expr, $parser:expr, only_for_guides) => {
        generic_language!($name, $extensions, $parser, |_| None, "", true)
    };
    ($name:literal, $extensions:expr, $parser:expr, $direct:expr, $references:expr, $is_schema:literal) => {
        Language {
            name: $name,
            extensions: &$extensions,
            description: include_str!(concat!("../../../grammars/", $name, ".toml")),
            queries: &[include_str!(concat!("../../../queries/", $name, "/definitions.scm"))],
            reference_query: Some($references),
            parser: || $parser.into(),
            front_end: &Generic { direct_parser: $direct },
            definition_hooks: &Plain,
            reference_hooks: &Plain,
            markup: false,
            is_schema: $is_schema,
            loaded: OnceLock::new(),
        }
    };
}

#[rustfmt::skip]
pub static LANGUAGES: [Language; 15] = [
    language!("python", ["py", "pyi", "pyw"], ["python"],
        tree_sitter_python::LANGUAGE, Python::Plain, markup: false),
    language!("cython", ["pyx", "pxd", "pxi"], ["python", "cython"],
        tree_sitter_python::LANGUAGE, Python::Cython, markup: false),
    language!("c", ["c", "h"], ["c"],
        tree_sitter_c::LANGUAGE, CFamily, c::C, markup: false),
    language!("cpp", ["cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "h++", "ipp", "tcc", "inl", "cppm", "ixx", "cu", "cuh"],
        ["c", "cpp"], tree_sitter_cpp::LANGUAGE, CFamily, cpp::Cpp, markup: false),
    language!("java", ["java"], ["java"],
        tree_sitter_java::LANGUAGE, java::Java, markup: false),
    language!("scala", ["scala", "sc"], ["scala"],
        tree_sitter_scala::LANGUAGE, scala::Scala, markup: false),
    language!("csharp", ["cs"], ["csharp"],
        tree_sitter_c_sharp::LANGUAGE, csharp::CSharp, markup: false),
    language!("go", ["go"], ["go"],
        tree_sitter_go::LANGUAGE, go::Go, markup: false),
    language!("rust", ["rs"], ["rust"],
        tree_sitter_rust::LANGUAGE, rust::Rust, markup: false),
    language!("typescript", ["ts", "mts", "cts"], ["ecmascript", "typescript"],
        tree_sitter_typescript::LANGUAGE_TYPESCRIPT, Ecmascript::TypeScript, markup: false),
    language!("typescript", ["tsx"], ["ecmascript", "typescript", "jsx"],
        tree_sitter_typescript::LANGUAGE_TSX, Ecmascript::TypeScript, markup: true),
    language!("javascript", ["js", "jsx", "mjs", "cjs"], ["ecmascript", "javascript", "jsx"],
        tree_sitter_javascript::LANGUAGE, Ecmascript::JavaScript, markup: true),
    generic_language!("ruby", ["rb", "rake", "gemspec", "ru"], tree_sitter_ruby::LANGUAGE, direct_parser: ruby::parse),
    generic_language!("php", ["php", "phtml"], tree_sitter_php::LANGUAGE_PHP, direct_parser: php::parse),
    generic_language!("proto", ["proto"], tree_sitter_proto::LANGUAGE, only_for_guides),
];
