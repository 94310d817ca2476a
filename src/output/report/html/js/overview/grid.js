// A cell for each attempt, with a search and orders for the tasks.

/** A table of many more rows is slow to draw, so the rest wait until they are asked for. */
const FIRST_ROWS = 200;
const SCORED_STATUSES = ["ok", "repaired", "partial"];
const STATUS_WORDS = { empty: "empty", unreadable: "no diff", missing: "none", error: "error", filtered: "·" };
const LACKS = [["", "all"], ["unjudged", "with no verdict"], ["missing", "with no prediction"]];
const TASK_ORDERS = [["id", "by id"], ["hardest", "hardest first"], ["easiest", "easiest first"]];

/**
 * Reads what `grid.rs` writes. The cell of an attempt that is not in the view is null.
 * @returns {{status: string, outcome: string, verdict: string, f1: ?string, trials: number[]}}
 */
function readCell(cell, view, level) {
  if (!cell && view.outcome) return { status: "filtered", outcome: "filtered", verdict: `not among the ${view.outcome} attempts` };
  const [status, resolved, judged, file, func, trials] = cell ?? ["missing"];
  if (status === "missing") return { status, outcome: "missing", verdict: "no prediction" };
  const outcome = !judged ? "unjudged" : resolved === judged ? "resolved" : resolved ? "mixed" : "unresolved";
  const verdict = { unjudged: "no verdict", mixed: `${resolved} of ${judged} trials resolved` }[outcome] ?? outcome;
  const mark = { resolved: " ✓", unresolved: " ✗", mixed: ` ${resolved}/${judged}` }[outcome];
  return { status, outcome, verdict, mark, f1: level === "file" ? file : func, trials };
}

/** The menus look at the chosen run's cell, or else at the cells of all runs. */
function chosenRows(tasks, view, level) {
  const words = (chosen("search") ?? "").toLowerCase().split(/\s+/);
  const lack = chosenAmong("lacks", LACKS.map(([value]) => value));
  const only = view.runs.findIndex((run) => run.run === chosen("of"));
  const rows = view.grid.map(([index, stored]) => {
    const cells = view.runs.map((run) => readCell(stored[run.index], view, level));
    const judged = only < 0 ? cells : [cells[only]];
    const scores = judged.map((cell) => parseFloat(cell.f1)).filter(Number.isFinite);
    return { task: tasks[index], index, cells, judged, ease: scores.length ? extentOf(scores) / scores.length : null };
  });
  const shown = rows.filter(({ task, judged }) =>
    words.every((word) => `${task.id} ${task.repo}`.toLowerCase().includes(word)) && (!lack || judged.some((cell) => cell.outcome === lack)));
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

function gridCell(task, index, run, { status, outcome, verdict, mark, f1, trials }) {
  const text = SCORED_STATUSES.includes(status) ? figure(f1) : STATUS_WORDS[status];
  const isFiltered = status === "filtered";
  return html("td", {}, html("button", {
    id: `cell-${index}-${run.index}`,
    class: `shaded ${outcome}`,
    style: `--share:${parseFloat(f1) || 0}`,
    tabindex: -1,
    "aria-label": `${run.run} on ${task.id}: ${trials ? `${text}, ${verdict}` : verdict}`,
    "aria-disabled": isFiltered && "true",
    click: !isFiltered && (() => openAttempt(task, run, trials?.[0])),
  }, text, mark));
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
    html("p", { id: "grid-count", role: "status" }, `${grouped(rows.length)} of ${counted(tasks.length, "task")}.`, rest),
    scroller(cells),
  ];
}

/** The search box is built once, so that typing in it is never disturbed. */
function searchBox() {
  const input = html("input", { id: "search", type: "search", input: () => choose({ search: input.value }) });
  const update = () => {
    if (input.value !== (chosen("search") ?? "")) input.value = chosen("search") ?? "";
  };
  return { element: html("label", {}, "Find rows ", input), update };
}

function gridMenus(runs) {
  return [
    menu("Rows", "lacks", LACKS),
    menu("Order", "tasks", TASK_ORDERS),
    menu("Rows and order by", "of", [["", "any run"], ...runs.map((run) => [run.run, run.label])]),
  ];
}

const gridNote = () => note(
  "Each cell has the F1 at the chosen level, as a mean over the trials that the filters keep. ✓ is resolved, ✗ is unresolved, 1/3 is one trial resolved of three, and a cell with none of these has no verdict. ",
  "“none” means no prediction, – that there is no figure at this level, and · that the filter of verdicts leaves the attempt out. ",
  "The hardest task has the lowest F1 among the predictions, on average. Move with the arrow keys, and open a cell for its files and misses. ",
  "The search and the menus here only find rows of this grid, and change no figure.");
