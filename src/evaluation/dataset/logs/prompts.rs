//! Tells a user's prompt from what a harness sends in the user's name.

use serde_json::Value;

/// Elements that hold context, and may stand before a prompt.
const ELEMENTS: [&str; 8] = [
    "environment_context",
    "ide_opened_file",
    "ide_selection",
    "recommended_plugins",
    "session_context",
    "skill",
    "system-reminder",
    "user_instructions",
];

/// How a harness's own messages begin.
const OPENINGS: [&str; 18] = [
    "# AGENTS.md instructions",
    "<bash-input>",
    "<bash-stdout>",
    "<command-name>",
    "<local-command-",
    "<state_snapshot>",
    "<subagent_notification>",
    "<task-notification>",
    "<teammate-message",
    "<turn_aborted>",
    "<user_shell_command>",
    "Another language model started to solve this problem",
    "Base directory for this skill:",
    "Please continue working on the task on whatever approach",
    "Stop hook feedback:",
    "System: Please continue.",
    "This session is being continued from a previous conversation",
    "[Request interrupted by user",
];

/// `content` is a text, or a list of parts.
pub fn is_prompt(content: &Value) -> bool {
    let parts = content
        .as_array()
        .into_iter()
        .flatten()
        .filter(|part| part["synthetic"] != true)
        .map(|part| part.get("text").unwrap_or(part));
    parts.chain([content]).filter_map(Value::as_str).any(has_own_words)
}

fn has_own_words(text: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some(after) = ELEMENTS.iter().find_map(|element| after_element(rest, element)) {
        rest = after.trim_start();
    }
    !rest.is_empty() && !OPENINGS.iter().any(|opening| rest.starts_with(opening))
}

fn after_element<'t>(text: &'t str, element: &str) -> Option<&'t str> {
    let inside = text.strip_prefix('<')?.strip_prefix(element)?.strip_prefix('>')?;
    Some(inside.split_once(&format!("</{element}>")).map_or("", |(_, after)| after))
}
