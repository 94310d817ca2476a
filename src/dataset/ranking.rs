//! A localizer's answer: names of files, classes and functions, the likeliest first.

use bitcode::{Decode, Encode};
use serde_json::Value;

use super::records::Fields;

#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct Ranking {
    pub files: Vec<String>,
    pub guesses: Vec<Guess>,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Guess {
    pub path: String,
    /// Dotted, or the end of an id. Empty for the file itself.
    pub name: String,
    pub wanted: Wanted,
}

/// What the list that a name stands in asks of it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Wanted {
    /// LocAgent's modules: a class, or a top-level function, which counts at no level.
    Module,
    /// LocAgent's entities.
    Function,
    Class,
    /// Agentless's functions, whose class may be left off. This is the class that was named last.
    Method(String),
    /// An id of a plain list, which also ranks the class and the file around it.
    Anything,
}

impl Ranking {
    /// `None` for a row that ranks nothing.
    pub fn of(row: &Fields) -> Result<Option<Self>, &'static str> {
        let names = ["ids", "found_files", "found_modules", "found_entities", "found_related_locs"];
        let present =
            names.into_iter().filter_map(|name| Some(unpack(row.get(name)?).map(|value| (name.to_owned(), value))));
        let fields = present.collect::<Result<Fields, _>>()?;
        if fields.is_empty() {
            return Ok(None);
        }
        let list = |name| fields.get(name).map(strings).unwrap_or_default();
        let mut ranking = Self { files: list("found_files").into_iter().map(tidy).collect(), guesses: Vec::new() };
        for (ids, wanted) in [
            (list("ids"), Wanted::Anything),
            (list("found_modules"), Wanted::Module),
            (list("found_entities"), Wanted::Function),
        ] {
            for (path, name) in ids.into_iter().map(|id| id.split_once(':').unwrap_or((id, ""))) {
                ranking.guess(path, name.trim_start_matches(':'), wanted.clone());
            }
        }
        match fields.get("found_related_locs") {
            Some(Value::Object(by_file)) => by_file.iter().for_each(|(path, lines)| ranking.related(path, lines)),
            Some(Value::Array(in_order)) => {
                list("found_files").into_iter().zip(in_order).for_each(|(path, lines)| ranking.related(path, lines));
            }
            _ => {}
        }
        Ok(Some(ranking))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        bitcode::encode(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        bitcode::decode(bytes).expect("this process wrote them")
    }

    fn related(&mut self, path: &str, lines: &Value) {
        let mut class = "";
        for (kind, name) in strings(lines).into_iter().flat_map(str::lines).filter_map(|line| line.split_once(':')) {
            match (kind.trim(), name.trim()) {
                ("class", name) if !name.contains('.') => {
                    class = name;
                    self.guess(path, name, Wanted::Class);
                }
                ("class" | "function" | "method", name) => self.guess(path, name, Wanted::Method(class.to_owned())),
                _ => {}
            }
        }
    }

    fn guess(&mut self, path: &str, name: &str, wanted: Wanted) {
        self.guesses.push(Guess { path: tidy(path), name: name.trim().to_owned(), wanted });
    }
}

/// A table's cell spells a list as JSON or Python does.
fn unpack(value: &Value) -> Result<Value, &'static str> {
    let Some(text) = value.as_str().filter(|text| text.starts_with(['[', '{'])) else { return Ok(value.clone()) };
    let parsed = serde_json::from_str(text).or_else(|_| serde_json::from_str(&text.replace('\'', "\"")));
    parsed.map_err(|_| "has a ranking that is no list")
}

fn tidy(path: &str) -> String {
    path.trim().trim_start_matches("./").to_owned()
}

/// Of a list, however it is nested.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) if !text.trim().is_empty() => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}
