//! From a tool's name, arguments and result to a [`Call`].

use serde_json::{Map, Value};

use super::envelope;
use super::trajectory::{Action, Call, FileEdit, Operation, Outcome};
use super::vocabulary::{VOCABULARY, lists};

/// The tool whose argument is one of SWE-agent's command lines, which mix its own commands with the shell's.
pub const COMMAND_LINE: &str = "swe_agent_action";

pub struct Reply {
    pub text: String,
    /// The harness marked it as an error.
    pub is_error: bool,
}

impl Call {
    pub fn of_tool(name: &str, arguments: &Value, reply: Option<Reply>) -> Self {
        let result = reply.as_ref().map_or("", |reply| &reply.text);
        let action = match arguments["raw_action"].as_str() {
            Some(line) if name == COMMAND_LINE => of_command_line(line, result),
            _ => action(&name.to_lowercase(), arguments),
        };
        let folder =
            if matches!(action, Action::Shell(_)) { text(arguments, &VOCABULARY.arguments.folder) } else { None };
        let outcome = reply.as_ref().map_or(Outcome::Unanswered, |reply| outcome(&action, reply));
        Self { action, folder, outcome, result: reply.map(|reply| reply.text).unwrap_or_default() }
    }
}

/// Whether a tool's arguments hold words for the user.
pub fn is_message(tool: &str) -> bool {
    tool == "message" || lists(&VOCABULARY.tools.submit, &tool.to_lowercase())
}

/// Whether a command succeeded, if its result begins by saying so.
pub fn stated_success(result: &str) -> Option<bool> {
    let exit_code = |line: &str| {
        let marks = ["<returncode>", "Process exited with code ", "Exit code: ", "Exit code "];
        marks.iter().find_map(|mark| line.strip_prefix(mark)?.chars().next())
    };
    result.trim_start().lines().take(4).find_map(exit_code).map(|digit| digit == '0')
}

fn outcome(action: &Action, reply: &Reply) -> Outcome {
    let start = reply.text.trim_start();
    let begins = |marks: &[String]| marks.iter().any(|mark| start.starts_with(mark));
    let has_failed = stated_success(start) == Some(false);
    if begins(&VOCABULARY.results.rejected) {
        Outcome::Rejected
    } else if reply.is_error || has_failed || matches!(action, Action::Edit(_)) && begins(&VOCABULARY.results.failed) {
        Outcome::Failed
    } else {
        Outcome::Done
    }
}

fn argument<'a>(arguments: &'a Value, names: &[String]) -> Option<&'a Value> {
    names.iter().filter_map(|name| arguments.get(name)).find(|value| !value.is_null())
}

fn text(arguments: &Value, names: &[String]) -> Option<String> {
    argument(arguments, names)?.as_str().map(str::to_owned)
}

fn texts(value: Option<&Value>) -> Vec<String> {
    match value {
        Some(Value::String(text)) => vec![text.clone()],
        Some(Value::Array(items)) => items.iter().filter_map(Value::as_str).map(str::to_owned).collect(),
        _ => Vec::new(),
    }
}

fn action(name: &str, arguments: &Value) -> Action {
    let (tools, names) = (&VOCABULARY.tools, &VOCABULARY.arguments);
    let is = |tools: &[String]| lists(tools, name);
    let paths = texts(argument(arguments, &names.path));
    if is(&tools.continues) || is(&tools.shell) && (arguments["is_input"] == true || arguments["is_input"] == "true") {
        Action::Continue
    } else if is(&tools.shell) {
        match &texts(argument(arguments, &names.command))[..] {
            [] => Action::Unknown,
            [line] => Action::Shell(line.clone()),
            words => shlex::try_join(words.iter().map(String::as_str)).map_or(Action::Unknown, Action::Shell),
        }
    } else if name == "powershell" {
        let line = text(arguments, &names.command).unwrap_or_default();
        shlex::try_join(["pwsh", "-Command", &line]).map_or(Action::Unknown, Action::Shell)
    } else if is(&tools.script) {
        Action::Script(text(arguments, &names.command).unwrap_or_default())
    } else if is(&tools.read) || is(&tools.editor) && arguments["command"] == "view" {
        Action::Read(paths)
    } else if is(&tools.look) {
        Action::Look(paths)
    } else if is(&tools.editor) || is(&tools.edit) || is(&tools.write) {
        let path = paths.first().map_or("", String::as_str);
        Action::Edit(operations(arguments, is(&tools.write)).into_iter().map(|it| FileEdit::new(path, it)).collect())
    } else if is(&tools.envelope) {
        let patch = arguments.as_str().map(str::to_owned).or_else(|| text(arguments, &names.envelope));
        Action::Edit(envelope::edits(&patch.unwrap_or_default()))
    } else if is(&tools.delegate) {
        Action::Delegate
    } else if is(&tools.submit) {
        Action::Submit
    } else if is(&tools.plan) {
        Action::Plan
    } else if is(&tools.think) {
        Action::Think
    } else if is(&tools.harmless) {
        Action::Other
    } else {
        Action::Unknown
    }
}

/// Several edits stand under `edits`, as a list, as one object or as JSON text. One more may stand beside them.
fn operations(arguments: &Value, writes_whole: bool) -> Vec<Operation> {
    let parsed = arguments["edits"].as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    let mut edits: Vec<_> = match parsed.as_ref().unwrap_or(&arguments["edits"]) {
        Value::Array(edits) => edits.iter().collect(),
        Value::Null => Vec::new(),
        edit => vec![edit],
    };
    if edits.is_empty() || arguments["oldText"].is_string() {
        edits.push(arguments);
    }
    let pair = |edit: &&Value| Some((edit["oldText"].as_str()?.to_owned(), edit["newText"].as_str()?.to_owned()));
    match edits.iter().map(pair).collect() {
        Some(pairs) => vec![Operation::ReplaceEach(pairs)],
        None => edits.into_iter().map(|edit| operation(edit, writes_whole)).collect(),
    }
}

fn operation(arguments: &Value, writes_whole: bool) -> Operation {
    let names = &VOCABULARY.arguments;
    let new = text(arguments, &names.new);
    let line = &arguments["insert_line"];
    let line = line.as_u64().or_else(|| line.as_str()?.trim().parse().ok());
    match (arguments["command"].as_str(), text(arguments, &names.old), text(arguments, &names.content)) {
        (Some("undo_edit"), ..) => Operation::Undo,
        (Some("insert"), ..) => match (line, new, arguments["insert_text"].as_str()) {
            (Some(after), Some(text), _) => Operation::Splice { after: after as usize, count: 0, text: text + "\n" },
            (Some(after), _, Some(text)) => Operation::Splice { after: after as usize, count: 0, text: text.into() },
            _ => Operation::Unknown,
        },
        (Some("create"), _, Some(content)) => Operation::Write(content),
        (None, None, Some(content)) if writes_whole && arguments["append"] != true => Operation::Write(content),
        (_, Some(old), _) if old.is_empty() => new.map_or(Operation::Unknown, Operation::Write),
        (_, Some(old), _) => {
            let everywhere = argument(arguments, &names.everywhere).is_some_and(|flag| flag == true)
                || arguments["expected_replacements"].as_u64() > Some(1);
            Operation::Replace { old, new: new.unwrap_or_default(), everywhere }
        }
        _ => Operation::Unknown,
    }
}

/// SWE-agent's `edit` acts on the open file, which its result names.
fn of_command_line(line: &str, result: &str) -> Action {
    let (first_line, body) = line.trim_start().split_once('\n').unwrap_or((line.trim(), ""));
    let (name, rest) = first_line.split_once(' ').unwrap_or((first_line, ""));
    let open_file = || Some(result.split_once("[File: ")?.1.split_once(" (")?.0.to_owned());
    let words = || shlex::split(line).unwrap_or_default();
    match name {
        "create" => Action::Edit(vec![FileEdit::new(rest.trim(), Operation::Write("\n".to_owned()))]),
        "edit" | "insert" => {
            let splice = || {
                let (first, last) = rest.trim().split_once(':')?;
                let (after, last) = (first.parse::<usize>().ok()?.checked_sub(1)?, last.parse::<usize>().ok()?);
                let text = body.rsplit_once("end_of_edit")?.0.to_owned();
                Some(Operation::Splice { after, count: last.checked_sub(after)?, text })
            };
            Action::Edit(vec![FileEdit::new(open_file().unwrap_or_default(), splice().unwrap_or(Operation::Unknown))])
        }
        _ if lists(&VOCABULARY.tools.editor, name) => action(name, &editor_arguments(&words())),
        "submit" => Action::Submit,
        "find" | "grep" | "ls" | "read" => Action::Shell(line.to_owned()),
        _ if lists(&VOCABULARY.tools.read, name) => {
            Action::Read(open_file().or_else(|| words().get(1).cloned()).into_iter().collect())
        }
        _ if lists(&VOCABULARY.tools.look, name) => {
            let is_search = name.starts_with("search") || name == "find_file";
            Action::Look(
                open_file().or_else(|| words().get(if is_search { 2 } else { 1 }).cloned()).into_iter().collect(),
            )
        }
        _ => Action::Shell(line.to_owned()),
    }
}

/// Of a line such as `str_replace_editor create PATH --file_text TEXT`.
fn editor_arguments(words: &[String]) -> Value {
    let named = ["command", "path"].into_iter().zip(words.iter().skip(1));
    let mut arguments: Map<_, _> = named.map(|(name, word)| (name.to_owned(), word.clone().into())).collect();
    let mut rest = words.iter().skip(3);
    while let Some(word) = rest.next() {
        if let Some(name) = word.strip_prefix("--") {
            arguments.insert(name.to_owned(), rest.next().cloned().into());
        }
    }
    arguments.into()
}
