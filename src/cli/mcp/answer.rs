//! A tool's answer: plain text and JSON, both short enough for an agent's turn.

use rmcp::model::{CallToolResult, ContentBlock};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::api::{Diagnostic, Error, printable};

/// Of any list.
pub const MOST_ROWS: usize = 40;
const MOST_WARNINGS: usize = 3;
/// These are in bytes.
const LONGEST_STRING: usize = 500;
const LONGEST_TEXT: usize = 8_000;
const LONGEST_JSON: usize = 20_000;

#[derive(Default)]
pub struct Answer {
    text: String,
    /// These follow the text, even where that is cut.
    remarks: Vec<String>,
    fields: Map<String, Value>,
    /// For each list that is cut, how many rows it lacks.
    left_out: Map<String, Value>,
}

impl Answer {
    /// Starts from a result's own JSON.
    pub fn of(result: &impl Serialize) -> Self {
        let Value::Object(fields) = json!(result) else { return Self::default() };
        Self { fields, ..Self::default() }
    }

    /// Colours are dropped.
    pub fn say(&mut self, text: &str) {
        self.text += &anstream::adapter::strip_str(text).to_string();
    }

    pub fn remark(&mut self, remark: &str) {
        self.remarks.push(shortened(&printable(remark)));
    }

    /// Sets a field to the first `most` rows, and gives those.
    pub fn list<T: Serialize>(&mut self, field: &str, mut rows: Vec<T>, most: usize) -> Vec<T> {
        if rows.len() > most {
            self.left_out.insert(field.to_owned(), json!(rows.len() - most));
            self.remark(&format!("The answer is cut: {most} of {} {} are shown.", rows.len(), field.replace('_', " ")));
            rows.truncate(most);
        }
        self.fields.insert(field.to_owned(), json!(rows));
        rows
    }

    /// The most telling should come first.
    pub fn warn(&mut self, warnings: Vec<&Diagnostic>) {
        for warning in warnings.iter().take(MOST_WARNINGS) {
            self.remark(&format!("Warning: {}: {}", warning.path, warning.message));
        }
        self.list("warnings", warnings, MOST_WARNINGS);
    }

    pub fn finish(self) -> CallToolResult {
        let (whole, mut most) = (Value::Object(self.fields), MOST_ROWS);
        let content = loop {
            let mut cut = Cut { most, left_out: self.left_out.clone(), has_short_string: false };
            let mut content = cut.copy(&whole, "");
            content["is_cut"] = json!(cut.has_short_string || !cut.left_out.is_empty());
            content["left_out"] = Value::Object(cut.left_out);
            if most == 0 || content.to_string().len() <= LONGEST_JSON {
                break content;
            }
            most = most * 3 / 4;
        };
        let mut text = bounded(self.text);
        text.extend(self.remarks.iter().map(|remark| format!("{remark}\n")));
        let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
        result.structured_content = Some(content);
        result
    }
}

pub fn refusal(error: &Error) -> CallToolResult {
    let (message, choices) = error.split();
    let mut text = format!("{}\n", printable(&message.to_string()));
    text.extend(choices.iter().map(|choice| format!("  {}\n", printable(choice))));
    CallToolResult::error(vec![ContentBlock::text(bounded(text))])
}

fn bounded(mut text: String) -> String {
    if text.len() > LONGEST_TEXT {
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
        text += "...\nThe text is cut here.\n";
    }
    text
}

pub fn shortened(text: &str) -> String {
    if text.len() <= LONGEST_STRING {
        return text.to_owned();
    }
    format!("{}...", &text[..text.floor_char_boundary(LONGEST_STRING)])
}

/// Copies JSON with at most `most` rows in each list.
struct Cut {
    most: usize,
    left_out: Map<String, Value>,
    has_short_string: bool,
}

impl Cut {
    /// `field` is the way to the value, such as `likely.files`.
    fn copy(&mut self, value: &Value, field: &str) -> Value {
        match value {
            Value::String(text) => {
                self.has_short_string |= text.len() > LONGEST_STRING;
                shortened(text).into()
            }
            Value::Array(rows) => {
                if rows.len() > self.most {
                    let count = self.left_out.entry(field).or_insert(json!(0));
                    *count = json!(count.as_u64().unwrap_or(0) + (rows.len() - self.most) as u64);
                }
                rows.iter().take(self.most).map(|row| self.copy(row, field)).collect()
            }
            Value::Object(fields) => {
                let inner = |key: &str| if field.is_empty() { key.to_owned() } else { format!("{field}.{key}") };
                fields.iter().map(|(key, value)| (key.clone(), self.copy(value, &inner(key)))).collect()
            }
            other => other.clone(),
        }
    }
}
