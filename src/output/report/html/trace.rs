//! One log, as `trace.js` reads it: places and counts, and none of the log's text.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::super::trace::patch_sentence;
use super::numbered::Numbered;
use crate::analysis::stage::Stage;
use crate::analysis::trace::{PatchSource, Phase, Reached, Trace, Turn};
use crate::base::private_paths::without_absolute_paths;

/// The words that the terminal shows too. Phases and stages are in the order of their numbers.
pub(super) fn trace_words() -> Value {
    let sources = [PatchSource::Submitted, PatchSource::Replayed, PatchSource::Unknown];
    let [submitted, replayed, unknown] = sources.map(patch_sentence);
    let patches = json!({"submitted": submitted, "replayed": replayed, "unknown": unknown});
    json!({"phases": Phase::ALL, "stages": Stage::ALL, "patches": patches})
}

/// Turns are most of a page's size, so each is a list, and its phase and its paths are numbers. So is a stage.
pub(super) fn trace_details(trace: &Trace, names: &mut Numbered<String>) -> Value {
    let step = |step: &Turn| {
        let paths: Vec<_> = step.paths.iter().map(|path| names.number(path.clone())).collect();
        json!([step.turn, step.phase as u8, step.uncached_input, step.output, step.new_lines, paths])
    };
    let steps: Value = trace.steps.iter().map(step).collect();
    let mut place = |it: &Reached| json!([names.number(it.id.clone()), it.stage as u8, it.first_turn, it.named_turn]);
    let funnel = trace
        .funnel
        .as_ref()
        .map(|funnel| [&funnel.file, &funnel.function].map(|level| level.iter().map(&mut place).collect::<Value>()));
    let phases: BTreeMap<_, _> = trace
        .phases
        .iter()
        .map(|(phase, cost)| (phase.name(), (cost.turns, cost.uncached_input, cost.output)))
        .collect();
    let warnings: Vec<_> = trace.warnings.iter().map(|warning| without_absolute_paths(warning)).collect();
    json!({
        "format": trace.format, "tokens": [trace.tokens.uncached_input(), trace.tokens.output], "phases": phases,
        "steps": steps, "reading": trace.reading, "patch": trace.patch, "funnel": funnel, "warnings": warnings,
    })
}
