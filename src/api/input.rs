//! Reads the files that users name beside a change.

use std::io::{self, Read};
use std::path::Path;

use crate::base::text::decode;
use crate::base::{Error, Result};
use crate::tree::patch::read_up_to_limit;

/// Reads a patch, but no more of it than is needed to tell that it is too large.
pub fn read_patch_text(input: impl Read) -> io::Result<Vec<u8>> {
    read_up_to_limit(input)
}

/// Reads a file of settings, such as `locscope.toml`.
pub fn read_settings_text(path: &Path) -> Result<String> {
    let name = path.display();
    let bytes = std::fs::read(path).map_err(|error| {
        Error::argument(&name, format!("cannot be read ({error})"), "Check the path of the settings.")
    })?;
    settings_text(name, &bytes)
}

pub(super) fn settings_text(name: impl std::fmt::Display, bytes: &[u8]) -> Result<String> {
    Ok(decode(bytes).ok_or_else(|| Error::argument(name, "is not text", "Save it as UTF-8."))?.text.into_owned())
}

/// Reads the text of a task. `name` stands for it in messages.
pub fn read_task_text(name: &str, input: io::Result<impl Read>) -> Result<String> {
    let advice = "Give a file with the task's text.";
    let mut bytes = Vec::new();
    let outcome = input.and_then(|mut input| input.read_to_end(&mut bytes));
    outcome.map_err(|error| Error::argument(name, format!("cannot be read ({error})"), advice))?;
    Ok(decode(&bytes).ok_or_else(|| Error::argument(name, "is not text", advice))?.text.into_owned())
}
