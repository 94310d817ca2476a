// One run's attempt at one task, alone or beside another run's.

const LEVELS = ["folder", "file", "class", "function", "line"];

/** @param {Side} side */
function factsOf(side) {
  if (!hasPrediction(side)) return [html("b", {}, STATUSES.missing), " The run gave no answer to this task."];
  const { status, resolved, repairs } = side.trial;
  return [
    side.isRanking && status === "ok" ? "A ranked list of places, and no patch." : STATUSES[status],
    repairs.length > 0 && ` Repairs: ${repairs.join(", ").replaceAll("_", " ")}.`,
    status !== "error" && !side.hasEdits && " It touches nothing that counts, so its misses have no reasons.",
    resolved != null && html("b", {}, resolved ? " Resolved." : " Not resolved."),
  ];
}

function levelTable(trial) {
  const row = (level, index) => {
    const values = trial.levels[index];
    const isUnknown = values.every((value) => !value);
    return [level, ...values.map((value, column) => (column < 3 || isUnknown ? figure(isUnknown ? null : value) : String(value)))];
  };
  return table(["Level", "Precision", "Recall", "F1", "Hit", "Missed", "Extra"], LEVELS.map(row));
}

/** @param {Side} side */
function sideSummary(details, side, hasHeading) {
  const { trial } = side;
  return html("div", {},
    hasHeading && html("h3", {}, side.run),
    html("p", { class: "facts" }, factsOf(side)),
    trial && details.shared[trial.notes].map((text) => note(text)),
    hasPrediction(side) && trial.status !== "error" && levelTable(trial),
    trial?.ranking && rankingView(details, side));
}

/** @param {Side[]} sides */
function sidesView(details, sides) {
  const isPair = sides.length > 1;
  const log = (side) => side.trial?.trace && [isPair && html("h2", {}, `The log of ${side.run}`), traceView(details, side.trial.trace)];
  return [
    html("div", { class: "columns" }, sides.map((side) => sideSummary(details, side, isPair))),
    placesView(details, sides),
    sides.map(log),
  ];
}

/** The page of `score --html` or `trace --html`. */
function singleView(overview) {
  const details = taskDetails(0);
  const [run, trial] = [overview.runs[0], details.attempts[0][0]];
  const logAlone = !overview.isScored && trial.trace;
  const onTask = logAlone && !logAlone.funnel ? "" : ` on ${overview.tasks[0].id}`;
  const body = logAlone ? traceView(details, logAlone) : sidesView(details, [readSide(details, run, trial)]);
  setTitle(run + onTask);
  return html("section", {}, html("h1", {}, run, onTask), body);
}

/** The position of the task whose attempt the address names, or -1. */
const chosenTask = (overview) =>
  overview.runs.includes(chosen("run")) ? overview.tasks.findIndex((task) => task.id === chosen("task")) : -1;

/** The attempt that the address names, with its controls. */
function attemptView(overview, summaries, close) {
  const index = chosenTask(overview);
  const [task, details] = [overview.tasks[index], taskDetails(index)];
  const trialMenus = [];
  const sideOf = (run, trialKey) => {
    const trials = details.attempts[overview.runs.indexOf(run)] ?? [];
    const verdict = ({ resolved }) => (resolved == null ? "" : resolved ? ", resolved" : ", not resolved");
    const options = trials.map((trial, at) => [String(at + 1), `${trial.trial ?? at + 1}${verdict(trial)}`]);
    if (trials.length > 1) trialMenus.push(menu(`Trial of ${run} (${trials.length})`, trialKey, options));
    const trial = trials[chosenAmong(trialKey, options.map(([value]) => value)) - 1];
    return readSide(details, run, trial, summaries.find((it) => it.run === run), task.repo);
  };
  const others = overview.runs.filter((run) => run !== chosen("run"));
  const sides = [sideOf(chosen("run"), "trial")];
  if (others.includes(chosen("beside"))) sides.push(sideOf(chosen("beside"), "besideTrial"));
  return [
    html("header", {},
      html("h1", { id: "attempt-title" }, `${sides.map((side) => side.run).join(" beside ")} on ${task.id}`),
      html("button", { id: "close", click: close }, "Close")),
    controls(others.length > 0 && menu("Beside", "beside", [["", "no other run"], ...others.map((run) => [run, run])]), trialMenus),
    sidesView(details, sides),
  ];
}
