//! Fingerprints all that decides what is extracted and resolved, so that no build reads another's cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    env::var_os("TARGET").hash(&mut hasher);
    for input in ["src", "grammars", "queries", "Cargo.toml", "Cargo.lock"] {
        if Path::new(input).exists() {
            println!("cargo::rerun-if-changed={input}");
            absorb(Path::new(input), &mut hasher)?;
        }
    }
    println!("cargo::rustc-env=LOCSCOPE_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn absorb(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        (path, fs::read(path)?).hash(hasher);
    } else if path.is_dir() {
        let mut children = fs::read_dir(path)?.map(|child| Ok(child?.path())).collect::<io::Result<Vec<_>>>()?;
        children.sort();
        children.iter().try_for_each(|child| absorb(child, hasher))?;
    }
    Ok(())
}
