// One run's attempt at one task, alone or beside another run's.

const LEVELS = ["folder", "file", "class", "function", "line"];

/** @param {Side} side */
function factsOf(side) {
  if (!hasPrediction(side)) return [html("b", {}, STATUSES.missing), " The run gave no answer to this task."];
  const { status, resolved, repairs } = side.trial;
  return [
    side.isRanking && status === "ok" ? "A ranked list of places, and no patch." : STATUSES[status],
    repairs.length > 0 && ` Repairs: ${spaced(repairs.join(", "))}.`,
    status !== "error" && !side.hasEdits && " It touches nothing that counts, so its misses have no reasons.",
    resolved != null && html("b", {}, resolved ? " Resolved." : " Not resolved."),
  ];
}

function levelTable(trial) {
  const row = (level, index) => [level, ...(trial.levels[index] ?? Array(6).fill(null)).map((value) => String(figure(value)))];
  return table(["Level", "Precision", "Recall", "F1", "Hit", "Missed", "Extra"], LEVELS.map(row));
}

/** @param {Side} side */
function sideSummary(details, side, hasHeading) {
  const { trial } = side;
  return html("div", {},
    hasHeading && html("h3", {}, side.run),
    html("p", { class: "facts" }, factsOf(side)),
    trial && details.shared[trial.notes].map((text) => note(text)),
    trial?.measured?.length > 0 && html("dl", { class: "measured" }, trial.measured.map(([title, value]) => html("div", {}, html("dt", {}, details.shared[title]), html("dd", {}, value)))),
    hasPrediction(side) && trial.status !== "error" && levelTable(trial),
    trial && modesView(details, trial),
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

/** @param {number} [trial] Its position among the run's trials of the task. */
const openAttempt = (task, run, trial) => choose({ task: task.id, run: run.run, trial: trial && String(trial + 1) }, true);

/** The attempt that the address names, with its controls. */
function attemptView(overview, close) {
  const index = chosenTask(overview);
  const [task, details] = [overview.tasks[index], taskDetails(index)];
  const trialMenus = [];
  const sideOf = (run, trialKey) => {
    const trials = details.attempts[overview.runs.indexOf(run)] ?? [];
    const verdict = ({ resolved }) => (resolved == null ? "" : resolved ? ", resolved" : ", not resolved");
    const options = trials.map((trial, at) => [String(at + 1), `${trial.trial ?? at + 1}${verdict(trial)}`]);
    if (trials.length > 1) trialMenus.push(menu(`Trial of ${run} (${trials.length})`, trialKey, options));
    const trial = trials[chosenAmong(trialKey, options.map(([value]) => value)) - 1];
    return readSide(details, run, trial, overview.about[overview.runs.indexOf(run)], task.repo);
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
