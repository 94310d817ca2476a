//! The tools: what an agent reads about each, and the request that it runs.

use rmcp::model::{JsonObject, ToolAnnotations};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::answer::{Answer, MOST_ROWS, shortened};
use crate::api::{Error, Index, LocateRequest, OmissionsRequest, Problem, Repository, Result, Rows, SymbolsRequest};
use crate::output::report::{grouped_text, located_text, omissions_for_agent, symbols_text};

/// Most calls of a common name are of other methods, so fewer of these are worth reading.
const MOST_UNKNOWN_CALLS: usize = 10;

pub struct Tool {
    pub name: &'static str,
    description: &'static str,
    argument: Option<Argument>,
    run: fn(&Repository, &str) -> Result<Answer>,
}

/// A string that must be given. It is never opened as a path.
struct Argument {
    name: &'static str,
    description: &'static str,
    /// In characters.
    longest: usize,
}

pub const TOOLS: [Tool; 4] = [
    Tool {
        name: "locate",
        description: "Ranks the existing files and functions that a task most likely has to edit, with the evidence \
            for each. Call it once at the start of a task, before you search by hand. Tests and docs are not ranked.",
        argument: Some(Argument {
            name: "text",
            description: "The task or issue itself, in full, with any names, messages and tracebacks.",
            longest: 1_000_000,
        }),
        run: locate,
    },
    Tool {
        name: "omissions",
        description: "Tells what the work so far forgot: uses of names that it removed or never defined, calls and \
            implementers that no longer fit, syntax errors, and places that probably need an edit too. It checks all \
            the work since the branch began, committed or not. Call it after your edits, before you finish.",
        argument: None,
        run: omissions,
    },
    Tool {
        name: "callers",
        description: "Lists the calls of a function, or of anything in a class or file. It follows imports and types, \
            so it tells apart methods of one name. Call it before you rename or remove something, or change its \
            signature or behaviour.",
        argument: Some(Argument {
            name: "name",
            description: "A name that fits one definition or file: `total`, `Cart.total` or `shop/cart.py::Cart.total`.",
            longest: 1_000,
        }),
        run: callers,
    },
    Tool {
        name: "symbols",
        description: "Lists the definitions of a name, each with its file, line and kind. Call it to find where \
            something is defined, or to see the signatures in a file without reading all of it.",
        argument: Some(Argument {
            name: "name",
            description: "A name such as `total`, or a pattern such as `parse_*`. A file or a qualified name, such \
                as `shop/cart.py` or `Cart.total`, gives the signatures of all that it holds.",
            longest: 1_000,
        }),
        run: symbols,
    },
];

impl Tool {
    pub fn listed(&self) -> rmcp::model::Tool {
        let mut schema = json!({"type": "object", "properties": {}, "additionalProperties": false});
        if let Some(Argument { name, description, longest }) = self.argument {
            schema["properties"][name] =
                json!({"type": "string", "description": description, "minLength": 1, "maxLength": longest});
            schema["required"] = json!([name]);
        }
        rmcp::model::Tool::new(self.name, self.description, rmcp::model::object(schema))
            .with_annotations(ToolAnnotations::new().read_only(true).destructive(false).open_world(false))
    }

    pub fn call(&self, repository: &Repository, arguments: &JsonObject) -> Result<Answer> {
        let known = self.argument.as_ref().map(|argument| argument.name);
        if let Some(unknown) = arguments.keys().find(|&key| Some(key.as_str()) != known) {
            let advice = known.map_or_else(|| "Give none.".to_owned(), |name| format!("Give only `{name}`."));
            return Err(Error::argument(shortened(unknown), format!("is no argument of {}", self.name), advice));
        }
        (self.run)(repository, self.argument.as_ref().map_or(Ok(""), |argument| argument.read(arguments))?)
    }
}

impl Argument {
    fn read<'a>(&self, arguments: &'a JsonObject) -> Result<&'a str> {
        let cause = match arguments.get(self.name) {
            None => "is missing".to_owned(),
            Some(Value::String(text)) if text.trim().is_empty() => "is empty".to_owned(),
            Some(Value::String(text)) if text.chars().count() > self.longest => {
                format!("is longer than {} characters", self.longest)
            }
            Some(Value::String(text)) => return Ok(text),
            Some(_) => "is no string".to_owned(),
        };
        Err(Error::argument(self.name, cause, format!("Give this: {}", self.description)))
    }
}

/// Fills a request by its keywords, as the Python package does.
fn request<R: DeserializeOwned>(keywords: Value) -> R {
    serde_json::from_value(keywords).expect("the keywords are those of the request")
}

fn locate(repository: &Repository, text: &str) -> Result<Answer> {
    let (_, located) = request::<LocateRequest>(json!({"words": [text]})).run(repository)?;
    let mut answer = Answer::of(&located);
    answer.say(&located_text(&located));
    located.notes.iter().for_each(|note| answer.remark(&format!("Note: {note}")));
    answer.warn(located.warnings.iter().collect());
    Ok(answer)
}

fn omissions(repository: &Repository, _: &str) -> Result<Answer> {
    let (change, omissions) = request::<OmissionsRequest>(json!({})).run(repository)?;
    let mut answer = Answer::of(&omissions);
    answer.say(&omissions_for_agent(&omissions, &change));
    answer.remark(&format!("Note: compared {}", change.name()));
    let mut warnings: Vec<_> = omissions.warnings.iter().collect();
    warnings.sort_by_key(|warning| !change.touches(&warning.path));
    answer.warn(warnings);
    Ok(answer)
}

fn callers(repository: &Repository, name: &str) -> Result<Answer> {
    let (index, name, mut answer) = (repository.index()?, name.trim(), Answer::default());
    let steps = answer.list("callers", index.callers(name, 1)?, MOST_ROWS);
    if steps.is_empty() {
        answer.say("No caller was found.\n");
    }
    answer.say(&grouped_text(&Rows::Steps { steps, is_forward: false }).unwrap_or_default());
    let unknown = answer.list("possible_callers", index.unknown_callers(name)?, MOST_UNKNOWN_CALLS);
    if !unknown.is_empty() {
        answer.say("\nPossible callers, which call that name on a value of unknown type:\n");
        answer.say(&grouped_text(&Rows::UnknownCalls(unknown)).unwrap_or_default());
    }
    Ok(with_warnings(answer, &index))
}

fn symbols(repository: &Repository, name: &str) -> Result<Answer> {
    let (index, name, mut answer) = (repository.index()?, name.trim(), Answer::default());
    let by_name = request::<SymbolsRequest>(json!({"name": name}));
    let mut symbols = index.list_symbols(&by_name)?;
    let is_outline = symbols.is_empty() && name.contains(['.', ':', '/']) && !name.contains(['*', '?']);
    if is_outline {
        symbols = index.list_symbols(&request(json!({"outline": name})))?;
    }
    if symbols.is_empty() {
        answer.say("No definition matches.\n");
        by_name.match_in_any_case(repository)?.iter().for_each(|it| answer.remark(&format!("Did you mean `{it}`?")));
    }
    let symbols = answer.list("symbols", symbols, MOST_ROWS);
    answer.say(&symbols_text(&symbols, is_outline));
    Ok(with_warnings(answer, &index))
}

/// Adds what the index lacks. Links and submodules are never indexed, so they are no news.
fn with_warnings(mut answer: Answer, index: &Index) -> Answer {
    if index.enclosing_tree().is_some() {
        answer.remark("Warning: only a part of the working tree is seen.");
    }
    if index.summary().files == 0 {
        answer.remark("Warning: the repository holds no file in a language that is parsed.");
    }
    let mut warnings: Vec<_> =
        index.warnings().iter().filter(|it| !matches!(it.problem, Problem::Link | Problem::Submodule)).collect();
    // A file that is missing from the graph matters more than one that is read in part.
    warnings.sort_by_key(|it| !matches!(it.problem, Problem::MissingBlob | Problem::Unreadable | Problem::Limit));
    answer.warn(warnings);
    answer
}
