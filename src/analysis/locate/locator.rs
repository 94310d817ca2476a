//! Asks the questions in two rounds, and weighs their signals into a ranking.

use super::corpus::Corpus;
use super::from_edits::{EditQueries, Edits, FromEdits};
use super::from_text::{FromText, Queries, TaskText};
use super::functions::Functions;
use super::history::History;
use super::likely::Circumstances;
use super::links::Links;
use super::listing::listing;
use super::options::{LocateMethod, LocateOptions};
use super::question::{Knowledge, Question};
use super::result::Located;
use super::signal::{Signal, best, shares};
use super::weights::{Levels, Weighed};
use crate::base::{ChangedFile, Error, Result, join_in_pool};
use crate::index::Resources;
use crate::index::build::{Focus, Listed, Want};
use crate::tree::source::Source;

/// Functions are ranked in this many of the best files. It does not depend on how many are listed, and so neither does
/// their order.
const EXAMINED_FILES: usize = 50;
/// This many of the best files point at their neighbours.
const LEADERS: usize = 5;
/// A function's signal `file` falls from 1 to 0 as its file's sum falls this far below the best.
const FILE_RANGE: f32 = 10.0;
/// Likewise for a file's signal `top_function`, and the sum of its best function.
const FUNCTION_RANGE: f32 = 6.0;

/// Either `text` or `changed` may be empty. `changed` is sorted by path.
pub fn locate(
    source: &Source,
    resources: &Resources,
    text: &str,
    changed: &[ChangedFile],
    options: &LocateOptions,
) -> Result<Located> {
    let resources = &resources.through(options.cache.as_deref());
    resources.run(|| {
        let (listed, text) = join_in_pool(|| Listed::of(source), || TaskText::of(text));
        require_question(&text, changed, options)?;
        locate_in(&listed?, resources, &text, changed, options)
    })?
}

fn require_question(text: &TaskText, changed: &[ChangedFile], options: &LocateOptions) -> Result<()> {
    if text.whole.is_empty() && changed.is_empty() {
        return Err(Error::argument(
            "the text",
            "is empty",
            "Describe the task, or give a change that edits something.",
        ));
    }
    if options.method == LocateMethod::Bm25 && text.whole.is_empty() {
        return Err(Error::argument(
            "the method bm25",
            "ranks by a text alone",
            "Give a text, or use the default method.",
        ));
    }
    Ok(())
}

fn locate_in(
    listed: &Listed<'_>,
    resources: &Resources,
    text: &TaskText,
    changed: &[ChangedFile],
    options: &LocateOptions,
) -> Result<Located> {
    let source = listed.source;
    let (index, entries) = join_in_pool(
        || resources.index_listed(listed, Want::Graph, Some(&Focus::Anywhere)),
        || Corpus::choose(&listed.listing.files, &options.roles),
    );
    let index = index?;
    let corpus = Corpus::read(source, entries, index.graph(), &options.roles, changed, resources);
    let is_blend = options.method == LocateMethod::Blend;
    let history = || if is_blend { History::read(source, &corpus, resources) } else { History::default() };
    let (history, links) = join_in_pool(history, || Links::new(&corpus));
    let known = Knowledge { source, resources, corpus: &corpus, history: &history, links: &links };
    let mut located = answer(known, text, changed, options)?;
    if is_blend && history.is_empty() {
        located.notes.push("the base has no history, so the ranking is less sure".to_owned());
    }
    located.notes.extend(index.cache_warning.clone().or(corpus.cache_warning.clone()));
    located.warnings = index.gaps().chain(&corpus.faults).cloned().collect();
    located.warnings.sort();
    located.warnings.dedup();
    Ok(located)
}

fn answer(known: Knowledge<'_>, text: &TaskText, changed: &[ChangedFile], options: &LocateOptions) -> Result<Located> {
    let (weights, edits) = (options.weights(), Edits::of(changed, known.corpus));
    let (queries, edit_queries) = (Queries::of(text), EditQueries::of(&edits));
    let from_text = (!text.whole.is_empty()).then(|| FromText::new(known, text, &queries));
    let is_blend = options.method == LocateMethod::Blend;
    let from_edits = (is_blend && !changed.is_empty()).then(|| FromEdits::new(known, &edits, &edit_queries));

    let mut notes = Vec::from_iter(text.note.clone());
    let mut questions: Vec<(&dyn Question, &Levels)> = Vec::new();
    match &from_text {
        Some(question) if question.matches_anything() => {
            questions.push((question, if is_blend { &weights.text } else { &weights.bm25 }));
        }
        Some(_) if from_edits.is_some() => notes.push("no word of the text occurs in the code".to_owned()),
        Some(_) => {
            let advice = "Use the language and the names that the code is written in, and check the repository.";
            return Err(Error::argument("the text", "has no word that occurs in the code", advice));
        }
        None => {}
    }
    questions.extend(from_edits.as_ref().map(|question| (question as &dyn Question, &weights.edits)));
    // How much a change still lacks depends on when one asks, so no fit could calibrate its chances.
    let is_calibrated = changed.is_empty() && options.gives_likely();
    let circumstances = is_calibrated.then(|| Circumstances::of(text, !known.history.is_empty()));
    Ok(Located { notes, ..rank(known, &questions, circumstances.as_ref(), options) })
}

fn rank(
    known: Knowledge<'_>,
    questions: &[(&dyn Question, &Levels)],
    circumstances: Option<&Circumstances>,
    options: &LocateOptions,
) -> Located {
    let corpus = known.corpus;
    let is_ranked = |file: usize| corpus.files[file].is_ranked;
    let mut files = Weighed::new(corpus.files.len());
    questions.iter().for_each(|(question, weights)| files.add(&weights.file, question.of_files()));
    let (examined, belief) = (best(&files.sums, EXAMINED_FILES, is_ranked), shares(&files.sums, is_ranked));
    let leaders: Vec<_> = examined
        .iter()
        .filter(|&&file| files.has_evidence(file))
        .take(LEADERS)
        .map(|&file| (file, belief[file]))
        .collect();
    let functions = Functions::of(known.source, corpus, examined, &options.roles, known.resources);

    // These are declared after `functions`, from which their new signals borrow.
    let (mut files, mut weighed) = (files, Weighed::new(functions.list.len()));
    for (question, weights) in questions {
        let [of_files, of_functions] = question.of_leaders(&leaders, &functions);
        files.add(&weights.file, of_files);
        weighed.add(&weights.function, of_functions);
    }
    // Files and functions lift each other. Their sums hold all questions already, so this happens once.
    if let Some((_, weights)) = questions.first() {
        let (mut top_function, of_functions) =
            (vec![0.0f32; corpus.files.len()], nearness(&weighed.sums, FUNCTION_RANGE, |_| true));
        functions
            .list
            .iter()
            .zip(of_functions)
            .for_each(|(it, value)| top_function[it.file] = top_function[it.file].max(value));
        files.add(&weights.file, vec![Signal::new("top_function", top_function)]);
        let of_files = nearness(&files.sums, FILE_RANGE, is_ranked);
        weighed.add(&weights.function, vec![Signal::new("file", functions.each(|it| of_files[it.file]))]);
    }
    listing(corpus, &functions, [&files, &weighed], circumstances, options)
}

/// 1 for the best of the sums, and 0 for one that is `range` below it.
fn nearness(sums: &[f32], range: f32, is_eligible: impl Fn(usize) -> bool) -> Vec<f32> {
    let greatest = best(sums, 1, is_eligible).first().map_or(0.0, |&at| sums[at]);
    sums.iter().map(|sum| 1.0 + (sum - greatest) / range).collect()
}
