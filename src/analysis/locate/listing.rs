//! Writes out the best places of a ranking.

use super::corpus::Corpus;
use super::functions::Functions;
use super::likely::{CANDIDATES, Candidates, Circumstances, Features};
use super::options::{LocateMethod, LocateOptions};
use super::result::{Confidence, Likely, Located, RankedFile, RankedFunction};
use super::signal::{best, shares};
use super::weights::Weighed;

/// A place that nothing in the question speaks for is not listed. Without `circumstances`, no chances are given.
pub fn listing(
    corpus: &Corpus<'_>,
    functions: &Functions<'_>,
    [files, weighed]: [&Weighed<'_>; 2],
    circumstances: Option<&Circumstances>,
    options: &LocateOptions,
) -> Located {
    let is_ranked = |file: usize| corpus.files[file].is_ranked;
    let has_evidence = |at: usize| weighed.has_evidence(at) || files.has_evidence(functions.list[at].file);
    let count = options.top.max(CANDIDATES);
    let best_files = best(&files.sums, count, |file| is_ranked(file) && files.has_evidence(file));
    let best_functions = best(&weighed.sums, count, has_evidence);
    let (file_shares, function_shares) = (shares(&files.sums, is_ranked), shares(&weighed.sums, |_| true));
    // A function's own signals are left out, as a fit with them was less precise on other repositories.
    let candidates = circumstances.map(|circumstances| {
        [
            circumstances.candidates(&best_files, &file_shares, |file| files.values(file)),
            circumstances.candidates(&best_functions, &function_shares, |_| Features::new()),
        ]
    });
    let is_trial = options.trial.is_some();
    let on_trial = if is_trial { candidates.as_ref() } else { None };
    let ranked_file = |file: usize| RankedFile {
        path: corpus.path(file).to_owned(),
        score: rounded(file_shares[file]),
        evidence: if options.has_evidence { files.evidence(file) } else { Vec::new() },
        signals: is_trial.then(|| files.values(file)),
        features: on_trial.and_then(|[of_files, _]| of_files.features(file)),
    };
    let ranked_function = |at: usize| {
        let function = &functions.list[at];
        RankedFunction {
            id: corpus.graph.id(function.vertex),
            path: corpus.path(function.file).to_owned(),
            line: function.definition.line,
            signature: function.words.signature.clone(),
            score: rounded(function_shares[at]),
            evidence: if options.has_evidence { weighed.evidence(at) } else { Vec::new() },
            signals: is_trial.then(|| weighed.values(at)),
            features: on_trial.and_then(|[_, of_functions]| of_functions.features(at)),
        }
    };
    let files: Vec<_> = best_files.into_iter().take(options.top).map(ranked_file).collect();
    let best_blended = if options.method == LocateMethod::Blend { files.first() } else { None };
    Located {
        confidence: best_blended.map(|it| Confidence::of(it.score)),
        functions: best_functions.into_iter().take(options.top).map(ranked_function).collect(),
        likely: candidates.as_ref().map(|candidates| likely(corpus, functions, candidates, options)),
        files,
        notes: Vec::new(),
        warnings: Vec::new(),
    }
}

/// A function is no likelier to be edited than its file.
fn likely(
    corpus: &Corpus<'_>,
    functions: &Functions<'_>,
    [of_files, of_functions]: &[Candidates; 2],
    options: &LocateOptions,
) -> Likely {
    let models = &options.weights().likely;
    let files = of_files.likely(&models.file);
    let functions = of_functions.likely(&models.function).into_iter().map(|at| &functions.list[at]);
    Likely {
        functions: functions.filter(|it| files.contains(&it.file)).map(|it| corpus.graph.id(it.vertex)).collect(),
        files: files.iter().map(|&file| corpus.path(file).to_owned()).collect(),
    }
}

/// To four significant digits, as the further ones differ between platforms and mean nothing.
fn rounded(share: f32) -> f64 {
    format!("{share:.3e}").parse().unwrap_or(0.0)
}
