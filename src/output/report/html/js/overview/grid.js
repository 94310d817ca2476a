// A cell for each attempt, with filters and orders for the tasks.

/** A table of many more rows is slow to draw, so the rest wait until they are asked for. */
const FIRST_ROWS = 200;
const SCORED_STATUSES = ["ok", "repaired", "partial"];
const STATUS_WORDS = { empty: "empty", unreadable: "no diff", missing: "none", error: "error" };
const VERDICT_MARKS = { resolved: " ✓", unresolved: " ✗" };
const OUTCOMES = [["", "any"], ["resolved", "resolved"], ["unresolved", "unresolved"], ["unjudged", "no verdict"], ["missing", "no prediction"]];
const TASK_ORDERS = [["id", "by id"], ["hardest", "hardest first"], ["easiest", "easiest first"]];

/** @returns {{status: string, outcome: string, f1: ?number}} `outcome` is one of OUTCOMES. */
function readCell(task, run, level) {
  const [status, resolved, file, func] = task.cells[run.index] ?? ["missing"];
  if (status === "missing") return { status, outcome: "missing", f1: null };
  const outcome = resolved == null ? "unjudged" : resolved ? "resolved" : "unresolved";
  return { status, outcome, f1: level === "file" ? file : func };
}

/** Both filters and orders look at the chosen run's cell, or else at the cells of all runs. */
function chosenRows(tasks, view, level) {
  const words = (chosen("search") ?? "").toLowerCase().split(/\s+/);
  const repo = chosenAmong("repo", ["", ...tasks.map((task) => task.repo)]);
  const outcome = chosenAmong("outcome", OUTCOMES.map(([value]) => value));
  const only = view.runs.findIndex((run) => run.run === chosen("of"));
  const rows = tasks.map((task, index) => {
    const cells = view.runs.map((run) => readCell(task, run, level));
    const judged = only < 0 ? cells : [cells[only]];
    const scores = judged.map((cell) => cell.f1).filter((f1) => f1 != null);
    return { task, index, cells, judged, ease: scores.length ? total(scores) / scores.length : null };
  });
  const shown = rows.filter(({ task, cells, judged }) =>
    (view.on !== "common" || cells.every((cell) => cell.outcome !== "missing")) &&
    words.every((word) => `${task.id} ${task.repo}`.toLowerCase().includes(word)) &&
    (!repo || task.repo === repo) &&
    (!outcome || judged.some((cell) => cell.outcome === outcome)));
  const direction = { hardest: 1, easiest: -1 }[chosenAmong("tasks", TASK_ORDERS.map(([value]) => value))];
  return direction ? shown.sort((a, b) => (a.ease == null) - (b.ease == null) || (a.ease - b.ease) * direction) : shown;
}

/** The grid is one stop for the Tab key, and these keys move within it. */
function moveInGrid(event) {
  const step = {
    ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0],
    PageUp: [-10, 0], PageDown: [10, 0], Home: [0, -Infinity], End: [0, Infinity],
  }[event.key];
  const cell = event.target.closest("td");
  if (!step || !cell || event.altKey) return;
  event.preventDefault();
  const { rows } = cell.closest("table");
  // The first row and the first column hold the headings.
  const within = (list, index) => list[Math.min(list.length - 1, Math.max(1, index))];
  const row = within(rows, cell.parentNode.rowIndex + step[0]);
  const button = within(row.cells, cell.cellIndex + step[1]).firstChild;
  button.focus({ preventScroll: true });
  reveal(button);
}

function takeTabStop({ target, currentTarget }) {
  currentTarget.querySelector("[tabindex='0']").tabIndex = -1;
  target.tabIndex = 0;
}

function gridCell(task, index, run, { status, outcome, f1 }) {
  const text = SCORED_STATUSES.includes(status) ? figure(f1) : STATUS_WORDS[status];
  const spoken = OUTCOMES.find(([value]) => value === outcome)[1];
  return html("td", {}, html("button", {
    id: `cell-${index}-${run.index}`,
    class: `shaded ${outcome}`,
    style: `--share:${f1 ?? 0}`,
    tabindex: -1,
    "aria-label": `${run.run} on ${task.id}: ${outcome === "missing" ? spoken : `${text}, ${spoken}`}`,
    click: () => choose({ task: task.id, run: run.run }, true),
  }, text, VERDICT_MARKS[outcome]));
}

/** @param {View} view */
function gridTable(tasks, view, level) {
  const rows = chosenRows(tasks, view, level);
  const shown = chosen("rows") === "all" ? rows : rows.slice(0, FIRST_ROWS);
  const heads = view.runs.map((run) => html("th", { scope: "col", title: run.run }, html("span", {}, run.label)));
  const row = ({ task, index, cells }) => html("tr", {}, rowHead(task.id), cells.map((cell, at) => gridCell(task, index, view.runs[at], cell)));
  const cells = html("table", { keydown: moveInGrid, focusin: takeTabStop },
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Task"), heads)),
    html("tbody", {}, shown.map(row)));
  cells.querySelector("button")?.setAttribute("tabindex", 0);
  const rest = shown.length < rows.length &&
    [` The first ${shown.length} are shown. `, html("button", { id: "all-rows", click: () => choose({ rows: "all" }) }, "Show all")];
  return [
    html("p", { id: "grid-count", role: "status" }, `${amount(rows.length)} of ${counted(tasks.length, "task")}.`, rest),
    scroller(cells),
  ];
}

/** The search box is built once, so that typing in it is never disturbed. */
function searchBox() {
  const input = html("input", { id: "search", type: "search", input: () => choose({ search: input.value }) });
  const update = () => {
    if (input.value !== (chosen("search") ?? "")) input.value = chosen("search") ?? "";
  };
  return { element: html("label", {}, "Search ", input), update };
}

function gridMenus(tasks, runs) {
  const repos = [...new Set(tasks.map((task) => task.repo))].sort();
  return [
    menu("Repository", "repo", [["", "any"], ...repos.map((repo) => [repo, repo])]),
    menu("Verdict", "outcome", OUTCOMES),
    menu("Order", "tasks", TASK_ORDERS),
    menu("Verdict and order of", "of", [["", "any run"], ...runs.map((run) => [run.run, run.label])]),
  ];
}

const gridNote = () => note(
  "Each cell has the F1 at the chosen level. ✓ is resolved, ✗ is unresolved, and a cell with neither has no verdict. “none” means no prediction, and – that there is no figure at this level. ",
  "The hardest task has the lowest F1 among the predictions, on average. Move with the arrow keys, and open a cell for its files and misses.");
