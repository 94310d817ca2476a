//! Lists of chat messages, in OpenAI's or Anthropic's form, and mini-swe-agent's logs, which are such lists.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use super::draft::{Draft, NOT_UNDERSTOOD, items, name, text_of};
use super::usage::tokens;
use crate::analysis::trace::COMMAND_LINE;
use crate::evaluation::dataset::amounts::measured;
use crate::evaluation::dataset::records::{field, word};

/// A block of another type that has no text may be a call.
const KNOWN_BLOCKS: [&str; 8] = [
    "image",
    "reasoning",
    "redacted_thinking",
    "refusal",
    "server_tool_use",
    "thinking",
    "tool_use",
    "web_search_tool_result",
];

pub fn add(draft: &mut Draft, message: &Value) -> bool {
    let content = if message["content"].is_null() { &message["text"] } else { &message["content"] };
    let usage = [&message["extra"]["response"]["usage"], &message["usage"]].into_iter().find(|it| it.is_object());
    let has_body =
        ["content", "text", "tool_calls", "function_call", "output"].iter().any(|it| message.get(it).is_some());
    match (name(&message["role"]), name(&message["type"])) {
        // Other formats have a `role` too, and keep their calls elsewhere.
        (role, _) if !role.is_empty() && !has_body => return false,
        ("assistant" | "ai" | "model", _) => respond(draft, message, content, usage),
        _ if message["object"] == "response" => respond(draft, message, &Value::Null, usage),
        ("tool" | "function", _) => {
            let id =
                if message["tool_call_id"].is_null() { &message["tool_call_ids"][0] } else { &message["tool_call_id"] };
            draft.answer(id, observation(content), has_failed(message));
        }
        (_, "function_call" | "custom_tool_call" | "local_shell_call") => add_response_item(draft, message),
        (_, "function_call_output" | "custom_tool_call_output") => {
            draft.answer(&message["call_id"], text_of(&message["output"]), has_failed(message));
            draft.is_turn_closed = true;
        }
        ("user" | "human", _) if draft.turns.is_empty() && usage.is_none() => {
            draft.inform(content);
            (draft.open_prompts, draft.meter.is_users) = (1, true);
        }
        ("user" | "human", _) if usage.is_none() && follows_answer(draft) => draft.tell(content),
        ("user" | "human", _) => {
            // mini-swe-agent 2 keeps no malformed reply, and puts its usage on the complaint about it.
            if usage.is_some() {
                start_turn(draft, message, usage);
            }
            if !add_results(draft, content) {
                draft.answer(&Value::Null, observation(content), has_failed(message));
            }
        }
        ("system" | "developer" | "exit", _) => {}
        _ => return false,
    }
    draft.is_of("messages");
    true
}

/// Where results have a role or a block of their own, a user's message after a response without a call is a prompt.
fn follows_answer(draft: &Draft) -> bool {
    draft.has_native_calls && draft.turns.last().is_some_and(|turn| turn.calls.is_empty())
}

fn has_failed(message: &Value) -> bool {
    message["extra"]["returncode"].as_i64().is_some_and(|code| code != 0)
}

/// Without the heading that a harness puts before a result that it sends as text.
fn observation(content: &Value) -> String {
    let text = text_of(content);
    match text.split_once('\n') {
        Some((heading, rest)) if heading == "OBSERVATION:" || heading.starts_with("EXECUTION RESULT of") => {
            rest.to_owned()
        }
        _ => text,
    }
}

fn start_turn(draft: &mut Draft, message: &Value, usage: Option<&Value>) {
    let turn = draft.new_turn();
    turn.tokens = usage.map(tokens).unwrap_or_default();
    turn.cost_usd = measured(&message["extra"]["cost"]).or_else(|| measured(&usage?["cost"]));
}

fn respond(draft: &mut Draft, message: &Value, content: &Value, usage: Option<&Value>) {
    start_turn(draft, message, usage);
    draft.open_turn().say(content);
    items(&message["output"]).iter().for_each(|item| say_item(draft, item));
    // A table holds the list as JSON text.
    let parsed: Option<Value> = message["tool_calls"].as_str().and_then(|text| serde_json::from_str(text).ok());
    for call in items(parsed.as_ref().unwrap_or(&message["tool_calls"])) {
        let function = call.get("function").unwrap_or(call);
        draft.call(&call["id"], function["name"].as_str().unwrap_or(NOT_UNDERSTOOD), &function["arguments"]);
    }
    if let Some(tool) = message["function_call"]["name"].as_str() {
        draft.call(&Value::Null, tool, &message["function_call"]["arguments"]);
    }
    add_tool_uses(draft, items(content), &Value::Null);
    if items(content)
        .iter()
        .any(|block| block.is_object() && !KNOWN_BLOCKS.contains(&name(&block["type"])) && block["text"].is_null())
    {
        draft.call(&Value::Null, NOT_UNDERSTOOD, &Value::Null);
    }
    items(&message["output"])
        .iter()
        .filter(|item| item["type"] == "function_call")
        .for_each(|it| add_response_item(draft, it));
    if !draft.open_turn().calls.is_empty() {
        draft.has_native_calls = true;
        return;
    }
    match message["extra"]["actions"].as_array() {
        Some(actions) => actions.iter().for_each(|action| _ = draft.call(&action["tool_call_id"], "bash", action)),
        None => add_written_calls(draft, &text_of(content)),
    }
}

/// An item of OpenAI's Responses API. Its reasoning has a `content` too.
fn say_item(draft: &mut Draft, item: &Value) {
    if item["type"] == "message" {
        draft.open_turn().say(&item["content"]);
    }
}

fn add_response_item(draft: &mut Draft, item: &Value) {
    let arguments = ["arguments", "input", "action"].iter().find_map(|it| item.get(it)).unwrap_or(&Value::Null);
    draft.call(&item["call_id"], item["name"].as_str().unwrap_or("shell"), arguments);
    draft.has_native_calls = true;
}

/// Anthropic's blocks of the type `tool_use`.
pub fn add_tool_uses<'v>(draft: &mut Draft, blocks: impl IntoIterator<Item = &'v Value>, folder: &Value) {
    for block in blocks.into_iter().filter(|block| block["type"] == "tool_use") {
        draft.call(&block["id"], name(&block["name"]), &block["input"]).folder = folder.as_str().map(str::to_owned);
    }
}

/// Anthropic's blocks of the type `tool_result`. Gives whether there are any.
pub fn add_results(draft: &mut Draft, content: &Value) -> bool {
    let results: Vec<_> = items(content).iter().filter(|block| block["type"] == "tool_result").collect();
    for block in &results {
        draft.answer(&block["tool_use_id"], text_of(&block["content"]), block["is_error"] == true);
    }
    !results.is_empty()
}

/// Calls that stand in a reply's text: as `<function=NAME>` tags, or as its one tagged or fenced command.
pub fn add_written_calls(draft: &mut Draft, text: &str) {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r"(?s)<parameter=([^>]+)>(.*?)</parameter>",
            r"(?s)<mswea_bash_command>(.*?)</mswea_bash_command>",
            r"(?s)```(?:bash|mswea_bash_command)\s*\n(.*?)\n```",
            r"(?s)(?:^|\n)```\n(.*?)\n```\s*$",
        ]
        .map(|pattern| Regex::new(pattern).expect("the tests use each pattern"))
    });
    let [parameter, shell_tag, shell_fence, last_bare_fence] = &*PATTERNS;
    let pattern = if shell_tag.is_match(text) { shell_tag } else { shell_fence };
    let fences: Vec<_> = pattern.captures_iter(text).collect();
    if let Some((tool, rest)) = text.split_once("<function=").and_then(|(_, rest)| rest.split_once('>')) {
        let arguments = parameter.captures_iter(rest).map(|found| (found[1].to_owned(), Value::from(&found[2])));
        draft.call(&Value::Null, tool, &arguments.collect());
    } else if let [only] = &fences[..] {
        draft.call(&Value::Null, "bash", &json!({"command": &only[1]}));
    } else if fences.is_empty()
        && let Some(fence) = last_bare_fence.captures(text)
    {
        draft.call(&Value::Null, COMMAND_LINE, &json!({"raw_action": &fence[1]}));
    }
}

/// mini-swe-agent names its format after its messages.
pub fn finish_mini(draft: &mut Draft) {
    let version = word(&draft.header, "trajectory_format");
    let status = word(&draft.header, "info.exit_status");
    if version.is_none() && status.is_none() {
        return;
    }
    draft.log.format =
        if version.is_some_and(|it| it != "mini-swe-agent-1") { "mini-v2" } else { "mini-v1" }.to_owned();
    // It has one prompt. What else it says as the user is a complaint about a reply.
    draft.turns.iter_mut().skip(1).for_each(|turn| turn.prompts = 0);
    draft.open_prompts = 0;
    draft.start_in(
        &field(&draft.header, "info.config.environment.cwd").filter(|it| **it != "").cloned().unwrap_or_default(),
    );
    // A run that met a limit ended before the model received its last result.
    if status.is_some_and(|status| status != "Submitted") {
        let replies =
            draft.turns.last_mut().into_iter().flat_map(|turn| &mut turn.calls).filter_map(|it| it.reply.as_mut());
        replies.for_each(|reply| reply.text.truncate(reply.text.find('\n').unwrap_or(0)));
    }
}
