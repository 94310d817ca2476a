//! Fingerprints the source, so that no build takes another's cache or rows for its own.

use std::hash::Hasher;
use std::path::Path;
use std::{env, fs, io};

use xxhash_rust::xxh3::Xxh3;

fn main() -> io::Result<()> {
    // All that decides a score. It is the same on every platform, so that shards from different machines merge.
    fingerprint("LOCSCOPE_SOURCE", &["src", "grammars", "queries", "Cargo.lock"], "")?;
    // All that makes the cache's content. A group uses only those before it, so the later ones cannot matter.
    let index = ["src/base", "src/tree", "src/syntax", "src/index", "grammars", "queries", "Cargo.lock"];
    fingerprint("LOCSCOPE_INDEX", &index, &env::var("TARGET").unwrap_or_default())?;
    // The words and lines that analyses derive from files also depend on this.
    fingerprint("LOCSCOPE_ANALYSIS", &["src/analysis"], "")
}

fn fingerprint(name: &str, inputs: &[&str], more: &str) -> io::Result<()> {
    let mut hasher = Xxh3::new();
    inputs.iter().try_for_each(|input| absorb_input(input, &mut hasher))?;
    hasher.update(more.as_bytes());
    println!("cargo::rustc-env={name}={:016x}", hasher.finish());
    Ok(())
}

fn absorb_input(input: &str, hasher: &mut Xxh3) -> io::Result<()> {
    if Path::new(input).exists() {
        println!("cargo::rerun-if-changed={input}");
    }
    absorb(input, hasher)
}

/// Paths are joined with `/` everywhere. Hidden files are left by editors and file managers, and are no source.
fn absorb(path: &str, hasher: &mut Xxh3) -> io::Result<()> {
    if Path::new(path).is_file() {
        let content = fs::read(path)?;
        hasher.update(format!("{path} {}\n", content.len()).as_bytes());
        hasher.update(&content);
    } else if Path::new(path).is_dir() {
        let mut names = Vec::new();
        for child in fs::read_dir(path)? {
            names.push(child?.file_name().to_string_lossy().into_owned());
        }
        names.sort();
        for name in names.iter().filter(|name| !name.starts_with('.')) {
            absorb(&format!("{path}/{name}"), hasher)?;
        }
    }
    Ok(())
}
