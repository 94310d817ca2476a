//! Tells code that locscope cannot parse from files that are no code at all.

use super::Language;
use crate::base::file_name;

/// Extensions of programming languages that have functions. One that gains a parser may stay in the list.
#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "ada", "adb", "ads", "asm", "astro", "awk", "bash", "cairo", "cbl", "ccm", "cl", "clj", "cljc", "cljs", "cob",
    "coffee", "cr", "cshtml", "csx", "d", "dart", "el", "elm", "erl", "ex", "exs", "f", "f03", "f08", "f77", "f90",
    "f95", "fish", "fs", "fsx", "gd", "gjs", "gleam", "glsl", "groovy", "gts", "hack", "hip", "hlsl", "hrl", "hs", "hx",
    "inc", "ino", "ipynb", "jl", "kt", "kts", "lean", "lisp", "lua", "m", "metal", "ml", "mli", "mm", "mojo", "move",
    "nim", "pas", "php", "phtml", "pl", "pm", "ps1", "psm1", "purs", "pxd", "pxi", "pyx", "qml", "r", "rake", "razor",
    "rb", "res", "rkt", "s", "scm", "sh", "sml", "sol", "sql", "sv", "svelte", "swift", "tcl", "tpp", "v", "vala", "vb",
    "vhd", "vhdl", "vim", "vue", "wgsl", "y", "yy", "zig", "zsh",
];

/// Extensions of languages that declare interfaces or records, and have no functions.
const SCHEMA_EXTENSIONS: &[&str] = &[
    "aidl", "avdl", "avsc", "capnp", "fbs", "gql", "graphql", "idl", "smithy", "thrift", "webidl", "wit", "wsdl", "xsd",
];

/// Endings of templates that a build turns into code, as in NumPy's `loops.c.src`.
const TEMPLATE_ENDINGS: &[&str] = &["in", "src", "tmpl", "tpl", "tp", "j2", "jinja", "template"];

/// Whether the file is written in a language that is parsed. Only such a file holds definitions.
pub fn is_parsed(path: &str) -> bool {
    Language::of_path(path).is_some()
}

/// Whether the file is written in a programming language, but not in one that is parsed.
pub fn is_unparsed_code(path: &str) -> bool {
    let name = file_name(path);
    let Some((stem, extension)) = name.rsplit_once('.') else { return false };
    if Language::of_path(name).is_some() {
        return false;
    }
    if TEMPLATE_ENDINGS.contains(&extension) {
        return Language::of_path(stem).is_some() || is_listed(stem.rsplit_once('.').map_or("", |(_, inner)| inner));
    }
    // `main.C` and `Setup.PY` are code too, though only lower-case extensions are parsed.
    is_listed(extension) || Language::of_path(&name.to_ascii_lowercase()).is_some()
}

/// Whether the file declares an interface in a language that not even guides read.
pub fn is_unparsed_schema(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| SCHEMA_EXTENSIONS.contains(&extension))
}

fn is_listed(extension: &str) -> bool {
    EXTENSIONS.iter().any(|listed| listed.eq_ignore_ascii_case(extension))
}

#[cfg(test)]
mod tests {
    use super::is_unparsed_code;

    #[test]
    fn code_without_a_parser_is_told_from_parsed_code_and_from_data() {
        for path in ["a/Dial.swift", "Main.kt", "plot.R", "loops.c.src", "hash.pxi.in", "App.vue", "main.C"] {
            assert!(is_unparsed_code(path), "{path}");
        }
        for path in [
            "a.py",
            "a.cu",
            "a.cuh",
            "a.inl",
            "a.cppm",
            "a.ixx",
            "a.swift/notes",
            "MANIFEST.in",
            "data.json",
            "README.md",
            "Makefile",
        ] {
            assert!(!is_unparsed_code(path), "{path}");
        }
    }
}
