// A row for each run, sorted by any column, with each run's paired distance from the leader.

/**
 * @typedef {Object} Column
 * @property {string} key Its name in the address. For a figure that is compared in pairs, also its key there.
 * @property {string} title
 * @property {string} [phrase] How a sentence names it. Only figures that are compared in pairs have one.
 * @property {function(Object): *} value
 * @property {function(Object): *} cell
 */

/** @returns {{title: string, columns: Column[]}[]} */
function columnGroups(runs) {
  const count = (key, value) => ({ key, title: "n", value, cell: (run) => faint(String(value(run) ?? "–")) });
  const share = (key, title, value, bounds = () => null) =>
    ({ key, title, value, cell: (run) => [figure(value(run)), intervalBelow(bounds(run))] });
  const ofLevel = (level) => [
    ...Object.entries(FIGURE_TITLES).map(([name, title]) => ({
      ...share(`${level}_${name}`, capitalized(title), (run) => run[level].macro[name], (run) => run[level].macro.intervals?.[name]),
      phrase: `${level} ${title}`,
    })),
    count(`${level}_n`, (run) => run[level].macro.n),
    share(`${level}_edited`, "If edited", (run) => run[level].when_edited.precision),
    count(`${level}_edited_n`, (run) => run[level].when_edited.n),
  ];
  const resolved = share("resolved", "Resolved", (run) => run.resolved.mean, (run) => run.resolved.interval);
  return [
    { title: "", columns: [{ key: "run", title: "Run", value: (run) => run.run }] },
    {
      title: "Tasks",
      columns: [
        share("coverage", "Coverage", (run) => run.coverage),
        { ...resolved, phrase: "the resolved rate" },
        count("resolved_n", (run) => run.resolved.n),
        ...(runs.some((run) => run.harness_errors) ? [{ ...count("harness_errors", (run) => run.harness_errors), title: "Harness errors" }] : []),
      ],
    },
    { title: "Files", columns: ofLevel("file") },
    { title: "Functions", columns: ofLevel("function") },
  ];
}

/** The interval weighs how much better a run does, and the sign test only how often. So they can disagree. */
function readingOf(difference) {
  if (!excludesZero(difference)) return "The interval includes 0, so the lead may be noise.";
  const isConfirmed = difference.test?.p < 0.05;
  return isConfirmed ? "The interval excludes 0, and the sign test agrees." : "The interval excludes 0, but the sign test does not confirm it.";
}

/** @param {View} view */
function coverageNote({ on, runs }) {
  if (runs.every((run) => run.tasks === 0)) return html("p", {}, "No task counts under this choice of tasks.");
  const effect = { all: "a run is marked down for the tasks that it skipped", submitted: "the means are over different tasks" }[on];
  const isUnlike = runs.some((run) => run.coverage !== runs[0].coverage);
  return isUnlike && effect && html("p", { class: "caution" }, `The runs' coverage differs, so ${effect}. The Tasks menu has the other views.`);
}

/** Whether the first run's lead over the second is more than noise. Their separate intervals cannot tell. */
function leadSentence(view, [first, second], column) {
  const difference = second && paired(view, first.run, second.run, column.key);
  if (!difference) return null;
  const { mean, interval, n, test } = difference;
  return html("p", { id: "lead" },
    `In ${column.phrase}, `, html("b", {}, first.run), ` less ${second.run} is `,
    html("b", {}, signed(mean), signedInterval(difference)), ` over the ${counted(n, "task")} that count${n === 1 ? "s" : ""} for both.`,
    test && ` It does better on ${test.wins} and worse on ${test.losses} (${pValue(test.p)}).`,
    interval && ` ${readingOf(difference)}`);
}

/** A run without the figure comes last in either direction. */
function sortedRuns(runs, column, ascends) {
  const lacks = (run) => column.value(run) == null;
  return [...runs].sort((a, b) => lacks(a) - lacks(b) || compare(column.value(a), column.value(b)) * (ascends ? 1 : -1));
}

/** @param {View} view */
function leaderboardSection(view) {
  const groups = columnGroups(view.runs);
  const columns = groups.flatMap((group) => group.columns);
  const fallback = view.runs.some((run) => run.function.macro.f1 != null) ? "function_f1" : "file_f1";
  const key = chosenAmong("sort", [fallback, ...columns.map((it) => it.key)]);
  const sorted = columns.find((it) => it.key === key);
  const ascends = chosen("order") === "up";
  // A column that is not compared in pairs leaves the comparison at the default figure.
  const compared = sorted.phrase ? sorted : columns.find((it) => it.key === fallback);
  const standing = sortedRuns(view.runs, compared, false);
  const hasPairs = view.runs.length > 1;

  const classOf = (column) => [groups.some((it) => it.columns[0] === column) && "first", column === sorted && "sorted"].filter(Boolean).join(" ");
  const head = (column) => {
    const goesUp = column === sorted ? !ascends : column.key === "run";
    const click = () => choose({ sort: column.key, order: goesUp && "up" });
    const direction = column === sorted && (ascends ? "ascending" : "descending");
    const button = html("button", { id: `sort-${column.key}`, title: TERMS[column.title], click }, column.title);
    return html("th", { scope: "col", class: classOf(column), "aria-sort": direction }, button);
  };
  const fromLeader = (run) => {
    if (run === standing[0]) return faint(compared.value(run) == null ? "–" : "the leader");
    const difference = paired(view, run.run, standing[0].run, compared.key);
    return difference ? [differenceText(difference), below(`n = ${difference.n}`, difference.test && `, ${pValue(difference.test.p)}`)] : "–";
  };
  const row = (run) => html("tr", {},
    rowHead(run.label, run.ranked && [" ", html("span", { class: "tag" }, "ranking")]),
    columns.slice(1).map((column) => html("td", { class: classOf(column) }, column.cell(run))),
    hasPairs && html("td", { class: "first" }, fromLeader(run)));
  const groupHead = (title, span) => html(title ? "th" : "td", { scope: title && "colgroup", colspan: span, class: "first" }, title);
  const header = html("thead", {},
    html("tr", { class: "groups" }, groups.map((it) => groupHead(it.title, it.columns.length)), hasPairs && groupHead("Less the leader", 1)),
    html("tr", {}, columns.map(head), hasPairs && html("th", { scope: "col", class: "first" }, `in ${compared.phrase}`)));
  const board = html("table", { class: "ruled" }, header, html("tbody", {}, sortedRuns(view.runs, sorted, ascends).map(row)));
  return section("Leaderboard",
    note(`${view.scope}, with 95% intervals. Choose a heading to sort.`,
      hasPairs && " The last column compares task by task, and * marks an interval that excludes 0."),
    coverageNote(view),
    leadSentence(view, standing, compared),
    scroller(board),
    glossary(["Precision", "Recall", "If edited", "Coverage", "Resolved", "n"]));
}
