// Two runs compared task by task. A *gap* is one run's figure less another's, as `pairs.rs` spells it.

function gapText([mean, bounds, excludesZero]) {
  return [excludesZero ? html("b", {}, mean, "*") : mean, bounds && faint(` [${bounds.join(", ")}]`)];
}

function gapCell(gap) {
  if (!gap) return "–";
  const [mean, bounds, , n, test] = gap;
  return [gapText(gap), " ", gauge(64, bounds?.map(Number), [Number(mean)], -1), below(`n = ${n}`, test && `, ${test[0]}↑ ${test[1]}↓, ${test[2]}`)];
}

/** @param {View} view */
function gapTable(view, baseline, level) {
  const keys = ["resolved", ...Object.keys(FIGURE_TITLES).map((name) => `${level}_${name}`)];
  const row = (run) => [run.label, ...keys.map((key) => gapCell(view.gaps[baseline.index][run.index][key]))];
  const header = ["Run", "Resolved", ...Object.values(FIGURE_TITLES).map((title) => `${capitalized(level)} ${title}`)];
  return [
    note("A run's figure less the baseline's, task by task, over the n tasks that count for both. * marks a 95% interval that excludes 0. ",
      "↑ and ↓ count the tasks on which the run does better and worse, and p is from the exact sign test of those counts.", filterClause(view)),
    table(header, view.runs.filter((run) => run !== baseline).map(row)),
  ];
}

/** @param {View} view */
function comparisonSection(view, level) {
  const given = tablesOf(view, "comparison", level);
  const baselines = view.runs.filter((run) => view.gaps[run.index]);
  if (view.runs.length < 2 || baselines.length + given.length === 0) return null;
  const options = baselines.map((run) => [run.run, run.label]);
  if (given.length) options.unshift(["", "as given with --baseline"]);
  const name = chosenAmong("baseline", options.map(([value]) => value));
  return section("Runs against a baseline",
    controls(menu("Baseline", "baseline", options)),
    baselines.length < view.runs.length && note("Under a filter, the page has the pairs of --baseline and those of each figure's leader."),
    name ? gapTable(view, baselines.find((run) => run.run === name), level) : given.map((it) => figureTable(view, it)),
    note("p is not corrected for the number of comparisons. With few tasks, the interval is too narrow and p is the safer guide."));
}
