//! Reads the build files that say where modules are, and those that they extend.

use rustc_hash::FxHashSet;

use super::inputs::{Input, Inputs};
use crate::base::{Diagnostic, Problem, file_name, text};
use crate::index::resolve::{Manifest, fault_of, is_manifest, may_be_manifest, named_by};

/// Sorted by path. Each one that cannot be read adds a warning to `faults`.
pub fn read_all(inputs: &Inputs<'_>, faults: &mut Vec<Diagnostic>) -> Vec<Manifest> {
    let possible = inputs.files.iter().filter(|input| may_be_manifest(&input.entry.path));
    let (mut wanted, mut others): (Vec<_>, Vec<_>) = possible.partition(|input| is_manifest(&input.entry.path));
    let mut manifests = Vec::new();
    while !wanted.is_empty() {
        let mut names = FxHashSet::default();
        for input in wanted {
            match read(inputs, input) {
                Ok(manifest) => {
                    names.extend(named_by(&manifest));
                    manifests.push(manifest);
                }
                Err(fault) => faults.push(fault),
            }
        }
        let is_named = |input: &&Input<'_>| names.contains(file_name(&input.entry.path));
        (wanted, others) = others.into_iter().partition(is_named);
    }
    manifests.sort_by(|a, b| a.path.cmp(&b.path));
    manifests
}

fn read(inputs: &Inputs<'_>, input: &Input<'_>) -> Result<Manifest, Diagnostic> {
    let (path, bytes) = (&input.entry.path, inputs.read(input)?);
    let unused = |problem, cause: &str| {
        Diagnostic::new(path, problem, format!("{cause}, so the imports that rely on it get no edges. Mend the file"))
    };
    let text = text::decode(&bytes).ok_or_else(|| unused(Problem::Binary, "is binary"))?.text.into_owned();
    let manifest = Manifest { path: path.clone(), text };
    match fault_of(&manifest) {
        Some(cause) => Err(unused(Problem::Syntax, &format!("cannot be read ({})", cause.replace('\n', " ")))),
        None => Ok(manifest),
    }
}
