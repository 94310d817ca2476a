//! In code mode, an agent calls its tools from JavaScript. This puts those calls in the place of the script.

use serde_json::Value;

use super::draft::{Draft, DraftCall, NOT_UNDERSTOOD, PRINTED, unwrapped};
use super::javascript::calls_of;
use crate::analysis::trace::Reply;

pub fn unwrap_scripts(draft: &mut Draft) {
    let Some(tool) = draft.agent.script_tool else { return };
    for turn in &mut draft.turns {
        let calls = std::mem::take(&mut turn.calls).into_iter();
        turn.calls = calls.flat_map(|call| if call.name == tool { inner_calls(call) } else { vec![call] }).collect();
    }
}

fn inner_calls(script: DraftCall) -> Vec<DraftCall> {
    let code =
        [&script.arguments, &script.arguments["code"], &script.arguments["input"]].into_iter().find_map(Value::as_str);
    let call = |(name, arguments)| DraftCall {
        name,
        arguments,
        folder: script.folder.clone(),
        fingerprint: script.fingerprint,
        ..DraftCall::default()
    };
    let result = script.reply.as_ref().map_or("", |reply| &reply.text);
    let output = result.split_once("Output:\n").map_or(result, |(_, output)| output);
    // A script that prints a command's whole result prints it as a line of JSON.
    let printed: Vec<_> =
        output.lines().map(|line| unwrapped(Reply { text: line.to_owned(), is_error: false })).collect();
    let exits: Vec<_> = output.lines().zip(&printed).filter(|(line, it)| *line != it.text).map(|(_, it)| it).collect();
    let text = printed.iter().map(|reply| &*reply.text).collect::<Vec<_>>().join("\n");

    // A script without a result was cut off with the run.
    if script.reply.is_none() {
        return vec![call((NOT_UNDERSTOOD.to_owned(), Value::Null))];
    }
    let Some(calls) = code.and_then(calls_of) else {
        let reply = Some(Reply { text, is_error: false });
        return vec![DraftCall { reply, ..call((NOT_UNDERSTOOD.to_owned(), Value::Null)) }];
    };
    let mut calls: Vec<_> = calls.into_iter().map(call).collect();
    let is_completed = result.starts_with("Script completed");
    let is_refused_patch = calls.len() == 1 && !is_completed && output.contains("apply_patch verification failed");
    let has_each_exit = exits.len() == calls.len();
    for (position, call) in calls.iter_mut().enumerate() {
        // An edit that fails ends the script, but a command that fails does not. Pi marks every other failure, so its
        // `command` would pass for a success.
        let hides_failure = call.arguments.get("command").is_some() && !has_each_exit;
        if is_refused_patch || is_completed && !hides_failure {
            let is_error = is_refused_patch || has_each_exit && exits[position].is_error;
            call.reply = Some(Reply { text: String::new(), is_error });
        }
    }
    match calls.last_mut().and_then(|call| call.reply.as_mut()) {
        Some(reply) => reply.text = text,
        None => {
            let reply = Some(Reply { text, is_error: false });
            calls.push(DraftCall { reply, ..call((PRINTED.to_owned(), Value::Null)) });
        }
    }
    calls
}
