// A row for each run, sorted by any column, with each run's paired distance from the leader.

/**
 * @typedef {Object} Column
 * @property {string} key Its name in the address, and among the cells that `board.rs` writes.
 * @property {string} title
 * @property {boolean} isCount
 */

/** @returns {{title: string, columns: Column[]}[]} */
function columnGroups(runs) {
  const share = (key, title) => ({ key, title, isCount: false });
  const count = (key, title = "n") => ({ key, title, isCount: true });
  const ofLevel = (level) => [
    ...Object.entries(FIGURE_TITLES).map(([name, title]) => share(`${level}_${name}`, capitalized(title))),
    count(`${level}_n`), share(`${level}_edited`, "If edited"), count(`${level}_edited_n`),
  ];
  const errors = runs.some((run) => run.cells.harness_errors[0]) ? [count("harness_errors", "Harness errors")] : [];
  return [
    { title: "", columns: [share("run", "Run")] },
    { title: "Tasks", columns: [share("coverage", "Coverage"), share("resolved", "Resolved"), count("resolved_n"), ...errors] },
    { title: "Files", columns: ofLevel("file") },
    { title: "Functions", columns: ofLevel("function") },
  ];
}

function boardCell(run, { key, isCount }) {
  const [, text, bounds] = run.cells[key];
  return isCount ? faint(figure(text)) : [figure(text), bounds && below(bounds.join("–"))];
}

/** A caution for a table whose runs answered unlike shares of the tasks. */
function coverageNote({ on, outcome }, runs) {
  const caution = (text) => html("p", { class: "caution" }, text);
  if (outcome && runs.length > 1) return caution(`Each run has its own ${outcome} attempts, so the means are over different tasks.`);
  const effect = { all: "a run is marked down for the tasks that it skipped", submitted: "the means are over different tasks" }[on];
  const isUnlike = runs.some((run) => run.cells.coverage[0] !== runs[0].cells.coverage[0]);
  return isUnlike && effect && caution(`The runs' coverage differs, so ${effect}. The Tasks menu has the other views.`);
}

/** A run without the figure comes last in either direction. */
function sortedRuns(runs, column, ascends) {
  const value = (run) => (column.key === "run" ? run.run : run.cells[column.key][0]);
  return [...runs].sort((a, b) => (value(a) == null) - (value(b) == null) || compare(value(a), value(b)) * (ascends ? 1 : -1));
}

/** @param {View} view */
function leaderboardSection(view, level, overview) {
  const groups = columnGroups(view.runs);
  const columns = groups.flatMap((group) => group.columns);
  const fallback = view.runs.some((run) => run.cells.function_f1[0] != null) ? "function_f1" : "file_f1";
  const key = chosenAmong("sort", [fallback, ...columns.map((it) => it.key)]);
  const sorted = columns.find((it) => it.key === key);
  const ascends = chosen("order") === "up";
  // A count has no leader, so it leaves the comparison at the default figure.
  const compared = view.leads[key] ? key : fallback;
  const { leader, phrase, sentence } = view.leads[compared];
  const hasPairs = view.runs.length > 1 && leader != null;

  const classOf = (column) => [groups.some((it) => it.columns[0] === column) && "first", column === sorted && "sorted"].filter(Boolean).join(" ");
  const head = (column) => {
    const goesUp = column === sorted ? !ascends : column.key === "run";
    const click = () => choose({ sort: column.key, order: goesUp && "up" });
    const direction = column === sorted && (ascends ? "ascending" : "descending");
    const button = html("button", { id: `sort-${column.key}`, title: TERMS[column.title], click }, column.title);
    return html("th", { scope: "col", class: classOf(column), "aria-sort": direction }, button);
  };
  const fromLeader = (run) => {
    if (run.index === leader) return faint("the leader");
    const gap = view.gaps[leader][run.index][compared];
    if (!gap) return "–";
    const [, , , n, test] = gap;
    return [gapText(gap), below(`n = ${n}`, test && `, ${test[2]}`)];
  };
  const row = (run) => html("tr", {},
    rowHead(run.label, run.isRanking && [" ", html("span", { class: "tag" }, "ranking")]),
    columns.slice(1).map((column) => html("td", { class: classOf(column) }, boardCell(run, column))),
    hasPairs && html("td", { class: "first" }, fromLeader(run)));
  const groupHead = (title, span) => html(title ? "th" : "td", { scope: title && "colgroup", colspan: span, class: "first" }, title);
  const header = html("thead", {},
    html("tr", { class: "groups" }, groups.map((it) => groupHead(it.title, it.columns.length)), hasPairs && groupHead("Less the leader", 1)),
    html("tr", {}, columns.map(head), hasPairs && html("th", { scope: "col", class: "first" }, `in ${phrase}`)));
  const board = html("table", { class: "ruled" }, header, html("tbody", {}, sortedRuns(view.runs, sorted, ascends).map(row)));
  return section("Leaderboard",
    note(`${view.scope}, with 95% intervals.${filterClause(view)} Choose a heading to sort.`,
      hasPairs && " The last column compares task by task, and * marks an interval that excludes 0."),
    coverageNote(view, view.runs),
    // The tasks that `eval` passed over have no rows, which would tell their repository and language.
    Boolean(view.repo || view.language) && overview.ons[0] !== "all" && note("Under this filter, coverage is a share of the tasks that were scored for some run."),
    sentence && html("p", { id: "lead" }, sentence),
    scroller(board),
    glossary(["Precision", "Recall", "If edited", "Coverage", "Resolved", "n"]));
}
