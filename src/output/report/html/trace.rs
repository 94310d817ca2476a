//! One log, as `attempt/trace.js` reads it: places and counts, and none of the log's text.

use serde_json::{Map, Value, json};

use super::super::rounding::Rounded;
use super::super::style::figure;
use super::super::trace::patch_sentence;
use super::numbered::Numbered;
use crate::analysis::stage::Stage;
use crate::analysis::trace::{FailureMode, Mode, Overlap, PatchSource, Phase, Reached, Trace, Turn, Validation};
use crate::base::private_paths::without_absolute_paths;

/// The words that the terminal shows too. Phases and stages are in the order of their numbers.
pub(super) fn trace_words() -> Value {
    let sources = [PatchSource::Submitted, PatchSource::Replayed, PatchSource::Unknown];
    let [submitted, replayed, unknown] = sources.map(patch_sentence);
    let patches = json!({"submitted": submitted, "replayed": replayed, "unknown": unknown});
    let modes: Map<_, _> = Mode::ALL.iter().map(|mode| (mode.name().to_owned(), mode.meaning().into())).collect();
    json!({"phases": Phase::ALL, "stages": Stage::ALL, "patches": patches, "modes": modes})
}

/// Turns are most of a page's size, so each is a list, and its phase and its paths are numbers. So is a stage.
pub(super) fn trace_details(trace: &Trace, names: &mut Numbered<String>) -> Value {
    let step = |step: &Turn| {
        let paths: Vec<_> = step.paths.iter().map(|path| names.number(path.clone())).collect();
        json!([step.turn, step.phase as u8, step.uncached_input, step.output, step.new_lines, paths, marks(step)])
    };
    let steps: Value = trace.steps.iter().map(step).collect();
    let levels = trace.funnel.as_ref().map(|funnel| [&funnel.file, &funnel.function]);
    let mut place = |it: &Reached| json!([names.number(it.id.clone()), it.stage as u8, it.first_turn, it.named_turn]);
    let funnel = levels.map(|levels| levels.map(|level| level.iter().map(&mut place).collect::<Value>()));
    let count = |level: &Vec<Reached>| Stage::ALL.map(|stage| level.iter().filter(|it| it.stage == stage).count());
    let phases = Phase::ALL.map(|phase| trace.phases.get(&phase));
    let warnings: Vec<_> = trace.warnings.iter().map(|warning| without_absolute_paths(warning)).collect();
    let overlap = |it: Overlap| [it.precision, it.recall, it.f1].map(figure);
    json!({
        "format": trace.format, "tokens": [trace.tokens.uncached_input(), trace.tokens.output],
        "phases": phases.map(|cost| cost.map(|it| (it.turns, it.uncached_input, it.output))),
        "repair": phases.map(|cost| cost?.repair.map(|it| (it.turns, it.uncached_input, it.output))),
        "steps": steps, "patch": trace.patch, "warnings": warnings,
        "reading": trace.reading.map(|it| (it.lines, it.files, it.needed_lines, it.needed_files, it.repeated.map(|it| figure(Some(it))))),
        "funnel": funnel, "stages": levels.map(|levels| levels.map(count)),
        "inspected": trace.inspected.map(|it| [it.file, it.function].map(overlap)),
        "modes": trace.failure_modes.as_deref().map(|modes| mode_details(modes, names)),
    })
}

/// The turn's validation as a number from 1, or 0. A turn of a repair loop has 4 more.
fn marks(step: &Turn) -> u8 {
    let validation = match step.validation {
        None => 0,
        Some(Validation::Passed) => 1,
        Some(Validation::Failed) => 2,
        Some(Validation::Unknown) => 3,
    };
    validation + 4 * u8::from(step.repair == Some(true))
}

/// Rounded so that they still sum to 1.
pub(super) fn weights(modes: &[FailureMode]) -> Vec<Rounded> {
    Rounded::parts(&modes.iter().map(|it| it.weight).collect::<Vec<_>>(), 2)
}

fn mode_details(modes: &[FailureMode], names: &mut Numbered<String>) -> Value {
    let details = |(it, weight): (&FailureMode, Rounded)| {
        let places: Vec<_> = it.places.iter().map(|path| names.number(path.clone())).collect();
        json!([it.mode, it.phase, weight.to_string(), it.turns, places])
    };
    modes.iter().zip(weights(modes)).map(details).collect()
}
