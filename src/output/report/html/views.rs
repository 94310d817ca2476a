//! An evaluation's figures under each choice of the filters, as `overview/runs.js` reads them.
//!
//! A view is of one choice of tasks, of any or one repository or language, and of any or one verdict. So an attempt is in
//! at most 18 views, and the work grows as the number of attempts does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderStringWriter;
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::super::table::Table;
use super::super::tables::{best_first, roles, scope, tables};
use super::board::board_cells;
use super::grid::{GridRow, Members, attempts_by_cause, cell};
use super::groups::group_tables;
use super::pairs::Pairs;
use crate::evaluation::batch::{Results, Subset, View};
use crate::evaluation::model::{Difference, On};

/// Each view has a row for each run in each table, however few its tasks are. So the number of views needs a limit.
const MOST_REPOSITORIES: usize = 40;

/// The number of pairs grows as the square of this. With more runs, a filtered view has only the pairs of its leaders.
const MOST_RUNS_WITH_ALL_PAIRS: usize = 8;

#[derive(Default)]
pub struct Views<'g> {
    /// The choice that `eval` was given, and then the narrower ones.
    pub ons: Vec<On>,
    pub repos: Vec<&'g str>,
    /// How many repositories have no views.
    pub more_repos: usize,
    pub languages: Vec<&'g str>,
    /// The four choices of each view that holds an attempt, and its position in `packed`.
    pub list: Vec<Value>,
    pub packed: Vec<String>,
    /// By the choice of tasks.
    pub warnings: BTreeMap<&'static str, Vec<String>>,
}

/// The tasks that a view holds, each with its position in the page.
type Tasks<'g> = Vec<(usize, Members<'g>)>;

impl<'g> Views<'g> {
    pub fn of(results: &Results, grid: &'g [GridRow]) -> io::Result<Self> {
        let provenance = &results.summary.provenance;
        let ons = [On::All, On::Submitted, On::Common].into_iter().skip_while(|&on| on != provenance.options.on);
        let (repos, more_repos) = largest_repositories(grid);
        let mut views = Self { ons: ons.collect(), repos, more_repos, languages: languages(grid), ..Self::default() };
        let tasks = |subset: &Subset| -> Tasks<'g> {
            let rows = grid.iter().enumerate();
            rows.filter_map(|(task, row)| Some((task, row.within(subset, provenance.inputs.runs.len())?))).collect()
        };
        let subsets = views.distinct_subsets(&tasks);
        let pack = |subset: &Subset| {
            let view = results.view(subset).ok_or_else(|| io::Error::other("a view takes tasks that have no rows"))?;
            let is_whole = subset.on == provenance.options.on && !subset.is_filtered();
            let known = if is_whole { &results.summary.differences[..] } else { &[] };
            let mut gzip = GzEncoder::new(EncoderStringWriter::new(&BASE64_STANDARD), Compression::default());
            io::Write::write_all(&mut gzip, figures(&view, subset, &tasks(subset), known).to_string().as_bytes())?;
            Ok((gzip.finish()?.into_inner(), view.summary.warnings))
        };
        let packed: Vec<_> = subsets.par_iter().map(pack).collect::<io::Result<_>>()?;

        // A choice of tasks that has no view of its own keeps the warnings of the wider one.
        let mut warnings = &results.summary.warnings;
        for &on in &views.ons {
            let own = subsets.iter().position(|subset| subset.on == on && !subset.is_filtered());
            warnings = own.map_or(warnings, |at| &packed[at].1);
            views.warnings.insert(name_of(on), provenance.inputs.warnings.iter().chain(warnings).cloned().collect());
        }
        views.packed = packed.into_iter().map(|(view, _)| view).collect();
        Ok(views)
    }

    /// Fills `list`, and gives the subsets that it refers to.
    fn distinct_subsets(&mut self, tasks: &dyn Fn(&Subset) -> Tasks<'g>) -> Vec<Subset> {
        let attempts =
            |subset: &Subset| tasks(subset).iter().flat_map(|(_, members)| members).map(Vec::len).sum::<usize>();
        let repos = self.repos.iter().map(|&repo| (Some(repo.to_owned()), None));
        let languages = self.languages.iter().map(|&language| (None, Some(language.to_owned())));
        let mut subsets = Vec::new();
        for (repo, language) in [(None, None)].into_iter().chain(repos).chain(languages) {
            let (mut wider, mut by_verdict) = (None, Vec::new());
            for &on in &self.ons {
                let subset = Subset { on, repo: repo.clone(), language: language.clone(), resolved: None };
                // Each choice of tasks lies within the last. If it has as many attempts, it has the same views.
                let count = Some(attempts(&subset));
                if count != wider {
                    (wider, by_verdict) = (count, Vec::new());
                    for (verdict, resolved) in [("", None), ("resolved", Some(true)), ("unresolved", Some(false))] {
                        let subset = Subset { resolved, ..subset.clone() };
                        if attempts(&subset) > 0 {
                            by_verdict.push((verdict, subsets.len()));
                            subsets.push(subset);
                        }
                    }
                }
                let [repo, language] = [&repo, &language].map(|name| name.as_deref().unwrap_or_default());
                self.list.extend(by_verdict.iter().map(|(verdict, at)| json!([on, repo, language, verdict, at])));
            }
        }
        subsets
    }
}

fn name_of(on: On) -> &'static str {
    match on {
        On::All => "all",
        On::Submitted => "submitted",
        On::Common => "common",
    }
}

/// By name, with the number of those that are left out. A single repository needs no filter.
fn largest_repositories(grid: &[GridRow]) -> (Vec<&str>, usize) {
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    grid.iter().filter(|row| !row.repo.is_empty()).for_each(|row| *sizes.entry(&row.repo).or_default() += 1);
    let mut repos: Vec<_> = sizes.keys().copied().collect();
    repos.sort_by_key(|repo| Reverse(sizes[repo]));
    repos.truncate(if sizes.len() > 1 { MOST_REPOSITORIES } else { 0 });
    repos.sort_unstable();
    (repos, sizes.len().saturating_sub(MOST_REPOSITORIES))
}

/// A single language needs no filter.
fn languages(grid: &[GridRow]) -> Vec<&str> {
    let all: BTreeSet<_> = grid.iter().flat_map(|row| row.attempts.values()).map(|it| it.language.as_str()).collect();
    if all.len() > 1 { Vec::from_iter(all) } else { Vec::new() }
}

/// `known` are the view's differences that need not be computed again.
fn figures(view: &View<'_>, subset: &Subset, tasks: &Tasks<'_>, known: &[Difference]) -> Value {
    let summary = &view.summary;
    let best = best_first(summary);
    let order: Vec<_> = best.iter().filter_map(|run| summary.runs.iter().position(|it| it.run == run.run)).collect();
    let has_all_pairs = !subset.is_filtered() || order.len() <= MOST_RUNS_WITH_ALL_PAIRS;
    let known: BTreeMap<_, _> = known.iter().map(|pair| ([&pair.run, &pair.against], pair)).collect();
    let look_up = |&(run, against): &(usize, usize)| {
        known.get(&[run, against].map(|at| &summary.runs[at].run)).map(|&pair| pair.clone())
    };
    let differences =
        |pairs: &[_]| pairs.iter().map(look_up).collect::<Option<_>>().unwrap_or_else(|| view.differences(pairs));
    let pairs = Pairs::new(&summary.runs, &order, has_all_pairs, differences);

    let runs: Value = order.iter().map(|&at| json!({"index": at, "cells": board_cells(&summary.runs[at])})).collect();
    let groups = group_tables(&best).into_iter().map(|table| Table { title: table.title + &roles(summary), ..table });
    let tables = tables(summary).into_iter().chain(groups);
    let tables: Value = tables.map(|it| json!({"key": it.key, "title": it.title, "rows": it.rows})).collect();
    let row =
        |(task, members): &(usize, Members<'_>)| json!([task, members.iter().map(|it| cell(it)).collect::<Value>()]);
    json!({
        "scope": scope(summary) + &roles(summary), "runs": runs, "leads": pairs.leads(tasks), "gaps": pairs.gaps(),
        "tables": tables, "causes": attempts_by_cause(tasks), "grid": tasks.iter().map(row).collect::<Value>(),
    })
}
