//! A trajectory while its log is being read. Each format's reader adds turns, calls and results to one.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::agents::Agent;
use super::meter::Meter;
use super::prompts::is_prompt;
use super::roster::Subagents;
use super::usage::sum;
use crate::analysis::trace::{Claim, Reply, Tokens, Trajectory};
use crate::evaluation::dataset::records::Fields;

/// The name of a call of which it is not known what it did.
pub const NOT_UNDERSTOOD: &str = "not understood";
/// The name of a call that changes nothing, and only holds what a script printed.
pub const PRINTED: &str = "printed by a script";
/// The result of a call that the harness did not run.
pub const NOT_RUN: &str = "Tool call error";

#[derive(Default)]
pub struct Draft {
    /// All of it but the responses and their totals. Its format is empty until an entry is recognized.
    pub log: Trajectory,
    /// The fields of the document that have been met, without its lists.
    pub header: Fields,
    pub agent: Agent,
    pub turns: Vec<DraftTurn>,
    /// The field of the document whose list gave the turns.
    pub list: String,
    /// The prompts since the last response.
    pub open_prompts: usize,
    /// The tokens of requests that are no turns, such as compactions.
    pub spent: Tokens,
    /// The totals that the log itself gives.
    pub stated: Tokens,
    pub meter: Meter,
    /// The next item of a response starts a new turn.
    pub is_turn_closed: bool,
    /// The id by which subagents' logs refer to this one.
    pub session: Option<String>,
    pub subagents: Subagents,
    /// The log may repeat responses and calls of the agent that started it.
    pub is_fork: bool,
    /// The log begins after steps of which it has only copies. As a part of another log, it follows their originals.
    pub is_resumed: bool,
    /// The rows with a lower ordinal are copies from the agent that started it.
    pub first_own_row: Option<u64>,
    pub has_subagent_turns: bool,
    /// Calls have a field or a block of their own, and do not stand in the text.
    pub has_native_calls: bool,
    /// The harness's second copy of each turn's result, where it keeps one.
    pub copies: Vec<String>,
    /// The length of all results, which are held in memory.
    pub bytes: usize,
    turns_by_id: FxHashMap<String, usize>,
    /// The turn and position of each call that waits for its result.
    waiting: FxHashMap<String, (usize, usize)>,
    /// Results that stand before their calls.
    early: FxHashMap<String, Reply>,
    current: usize,
    /// The fingerprints of the rows and calls so far.
    met: FxHashSet<u64>,
    /// The only turn so far holds calls from before the first response.
    awaits_response: bool,
}

#[derive(Default)]
pub struct DraftTurn {
    /// What a copy of it in another file is known by.
    pub id: Option<String>,
    /// The number of prompts just before it.
    pub prompts: usize,
    pub tokens: Tokens,
    pub cost_usd: Option<f64>,
    pub seconds: Option<f64>,
    /// Subagents' turns are merged in by it.
    pub time: String,
    pub calls: Vec<DraftCall>,
    pub claim: Option<Claim>,
    pub is_subagents: bool,
}

impl DraftTurn {
    /// Adds to the text of the response. Its thinking is no part of that.
    pub fn say(&mut self, content: &Value) {
        self.claim = self.claim.max(Claim::of(&text_of(content)));
    }
}

#[derive(Default)]
pub struct DraftCall {
    pub fingerprint: u64,
    pub name: String,
    pub arguments: Value,
    pub folder: Option<String>,
    pub reply: Option<Reply>,
}

impl Draft {
    /// The first format that is named stands.
    pub fn is_of(&mut self, format: &str) {
        if self.log.format.is_empty() {
            self.log.format = format.to_owned();
        }
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.log.warnings.iter().any(|earlier| earlier == warning) {
            self.log.warnings.push(warning.to_owned());
        }
    }

    /// A message in the user's name to the main agent.
    pub fn tell(&mut self, content: &Value) {
        self.open_prompts += usize::from(is_prompt(content));
        self.meter.is_users = true;
        self.inform(content);
    }

    /// What the model is told counts as the task until it first responds.
    pub fn inform(&mut self, content: &Value) {
        if self.turns.is_empty() || self.awaits_response {
            self.log.statement.extend([&text_of(content), "\n"]);
        }
    }

    /// Whether the log has held this before. What has no key is always new.
    pub fn has_met(&mut self, key: &Value) -> bool {
        !key.is_null() && !self.met.insert(fingerprint(key))
    }

    pub fn spend(&mut self, tokens: Tokens) {
        self.spent = sum(self.spent, tokens);
    }

    pub fn start_in(&mut self, folder: &Value) {
        self.log.folder = self.log.folder.take().or(folder.as_str().map(str::to_owned));
    }

    pub fn new_turn(&mut self) -> &mut DraftTurn {
        if !std::mem::take(&mut self.awaits_response) {
            self.turns.push(DraftTurn::default());
        }
        (self.current, self.is_turn_closed) = (self.turns.len() - 1, false);
        self.meter.is_work = true;
        let turn = &mut self.turns[self.current];
        turn.prompts += std::mem::take(&mut self.open_prompts);
        turn
    }

    /// The next calls were made by no response. They go with the one before them, or else with the first.
    pub fn stay_in_turn(&mut self) {
        if self.turns.is_empty() {
            self.new_turn();
            self.awaits_response = true;
        }
    }

    /// Gives the current turn an id.
    pub fn name_turn(&mut self, id: String) {
        self.open_turn().id = Some(id.clone());
        self.turns_by_id.insert(id, self.current);
    }

    /// The turn of the response with this id, or a new one if it has none.
    pub fn turn(&mut self, id: &Value) -> &mut DraftTurn {
        self.meter.is_work = true;
        match id.as_str().and_then(|id| self.turns_by_id.get(id)) {
            Some(&known) => self.current = known,
            None => {
                self.new_turn();
                id.as_str().into_iter().for_each(|id| self.name_turn(id.to_owned()));
            }
        }
        &mut self.turns[self.current]
    }

    pub fn known_turn(&mut self, id: &Value) -> Option<&mut DraftTurn> {
        self.turns.get_mut(*self.turns_by_id.get(id.as_str()?)?)
    }

    pub fn has_call(&self, tool: &str) -> bool {
        self.turns.iter().flat_map(|turn| &turn.calls).any(|call| call.name == tool)
    }

    pub fn current_turn(&mut self) -> Option<&mut DraftTurn> {
        self.turns.get_mut(self.current)
    }

    pub fn open_turn(&mut self) -> &mut DraftTurn {
        self.meter.is_work = true;
        if self.is_turn_closed || self.turns.is_empty() { self.new_turn() } else { &mut self.turns[self.current] }
    }

    /// Adds a call to the current turn. Arguments may be a JSON text.
    pub fn call(&mut self, id: &Value, name: &str, arguments: &Value) -> &mut DraftCall {
        let parsed = arguments.as_str().and_then(|text| serde_json::from_str(text).ok());
        let arguments = parsed.filter(Value::is_object).unwrap_or_else(|| arguments.clone());
        let fingerprint = fingerprint((id, name, &arguments));
        self.met.insert(fingerprint);
        let id = id_text(id);
        let reply = id.as_ref().and_then(|id| self.early.remove(id));
        let position = self.open_turn().calls.len();
        if reply.is_none() {
            self.waiting.extend(id.map(|id| (id, (self.current, position))));
        }
        let call = DraftCall { fingerprint, name: name.to_owned(), arguments, reply, ..DraftCall::default() };
        self.turns[self.current].calls.push_mut(call)
    }

    /// A result without an id answers the current turn's first call that has none.
    pub fn answer(&mut self, id: &Value, text: String, is_error: bool) {
        self.bytes += text.len();
        self.meter.is_work = true;
        let reply = unwrapped(Reply { text, is_error });
        if let Some(id) = id_text(id) {
            match self.waiting.remove(&id).and_then(|(turn, at)| self.turns.get_mut(turn)?.calls.get_mut(at)) {
                Some(call) => call.reply = Some(reply),
                None => _ = self.early.insert(id, reply),
            }
        } else if let Some(turn) = self.turns.get_mut(self.current) {
            match turn.calls.iter_mut().find(|call| call.reply.is_none()) {
                Some(call) => call.reply = Some(reply),
                None => turn.calls.push(DraftCall { reply: Some(reply), ..DraftCall::default() }),
            }
        }
    }

    /// Takes the turns of a log that continues this one, or of a subagent.
    pub fn absorb(&mut self, mut part: Self) {
        if part.is_fork {
            part.turns.retain_mut(|turn| self.keep_new_calls(turn));
        }
        self.bytes += part.bytes;
        self.has_subagent_turns = true;
        self.log.has_holes |= part.log.has_holes;
        part.log.warnings.iter().for_each(|warning| self.warn(warning));
        self.subagents.extend(part.subagents);
        self.met.extend(part.met);
        self.spend(part.spent);
        self.meter.other_cost += part.meter.other_cost;
        for turn in part.turns {
            self.turns_by_id.extend(turn.id.clone().map(|id| (id, self.turns.len())));
            self.turns.push(turn);
        }
        // The totals of one file are no longer those of the run.
        self.stated = Tokens::default();
    }

    /// Drops the calls that a fork has copied, and gives whether its turn is new.
    fn keep_new_calls(&self, turn: &mut DraftTurn) -> bool {
        let is_known = turn.id.as_ref().map_or(!turn.calls.is_empty(), |id| self.turns_by_id.contains_key(id));
        turn.calls.retain(|call| !self.met.contains(&call.fingerprint));
        !is_known || !turn.calls.is_empty()
    }
}

fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn id_text(id: &Value) -> Option<String> {
    id.as_str().map(str::to_owned).or_else(|| id.as_u64().map(|number| number.to_string())).filter(|id| !id.is_empty())
}

/// Some harnesses hand the model a command's output as a string inside JSON.
pub fn unwrapped(reply: Reply) -> Reply {
    let Some(fields) = reply.text.starts_with('{').then(|| serde_json::from_str::<Value>(&reply.text).ok()).flatten()
    else {
        return reply;
    };
    let parts: Vec<_> =
        ["output", "output_head", "output_tail", "stdout"].iter().filter_map(|it| fields[it].as_str()).collect();
    let code = [&fields["returncode"], &fields["exit_code"], &fields["metadata"]["exit_code"]]
        .into_iter()
        .find_map(Value::as_i64);
    match code {
        Some(code) if !parts.is_empty() => Reply { text: parts.join("\n"), is_error: code != 0 },
        _ => reply,
    }
}

/// The text of a message's content: a string, or a list of parts.
pub fn text_of(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            parts.iter().filter_map(|part| part.as_str().or(part["text"].as_str())).collect::<Vec<_>>().join("\n")
        }
        _ => String::new(),
    }
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn name(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
