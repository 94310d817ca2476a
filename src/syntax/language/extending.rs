//! Loads a grammar file, which may add to that of another language.

use toml::{Table, Value};

use super::{Grammar, Language};

/// A file that starts with `extends = "python"` holds only what differs from that language's file.
pub fn load(description: &str) -> Result<Grammar, toml::de::Error> {
    if !description.starts_with("extends") {
        return toml::from_str(description);
    }
    let mut own: Table = toml::from_str(description)?;
    let name = own.remove("extends");
    let base = Language::all().iter().find(|language| Some(language.name) == name.as_ref().and_then(Value::as_str));
    let mut table = toml::from_str(base.map_or("", |language| language.description))?;
    add(&mut table, own);
    table.try_into()
}

/// Tables are merged and lists are joined. Any other value replaces the base's.
fn add(base: &mut Table, more: Table) {
    for (key, value) in more {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(known)), Value::Table(more)) => add(known, more),
            (Some(Value::Array(known)), Value::Array(more)) => known.extend(more),
            (_, value) => _ = base.insert(key, value),
        }
    }
}
