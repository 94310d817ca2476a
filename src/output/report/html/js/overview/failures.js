// Why the unresolved attempts failed. Each count opens the list of its attempts, which `grid.rs` writes.

/** @returns {?Array[]} */
const attemptsOf = (view, cause, run) => (Object.hasOwn(view.causes, cause) ? view.causes[cause][run?.index] : null);

function attemptList(view, tableKey, tasks) {
  const [cause, run] = [chosen("why") ?? "", view.runs.find((it) => it.run === chosen("whose"))];
  const attempts = cause.startsWith(`${tableKey}/`) && attemptsOf(view, cause, run);
  if (!attempts) return null;
  const item = ([task, trial, name, weight]) => html("li", {},
    html("button", { class: "link", click: () => openAttempt(tasks[task], run, trial) }, tasks[task].id, name != null && `, trial ${name}`),
    weight && faint(` weight ${weight}`));
  return html("div", { id: "attempts-of-count", role: "status" },
    html("h4", {}, `${counted(attempts.length, "attempt")} of ${run.run} under “${spaced(cause.split("/")[1])}”`),
    html("ul", {}, attempts.map(item)));
}

function countTable(view, counts, tasks) {
  const cell = (text, heading, run) => {
    const cause = `${counts.key}/${heading}`;
    if (!attemptsOf(view, cause, run)) return faint(text);
    const isOpen = chosen("why") === cause && chosen("whose") === run.run;
    const click = () => {
      choose({ why: !isOpen && cause, whose: !isOpen && run.run });
      document.getElementById("attempts-of-count")?.scrollIntoView({ block: "nearest" });
    };
    const label = `${text}: the attempts of ${run.run} under ${spaced(heading)}`;
    return html("button", { id: `count-${run.index}-${cause.replaceAll(" ", "-")}`, class: "link", "aria-expanded": String(isOpen), "aria-label": label, click }, text);
  };
  return [figureTable(view, counts, { heading: spaced, cell }), attemptList(view, counts.key, tasks)];
}

/** @param {View} view */
function failureSection(view, level, { tasks, hasVerdicts }) {
  if (!hasVerdicts || view.outcome === "resolved") return null;
  const tables = tablesOf(view, "failures", level);
  const [reach, phases, modes] = TABLE_KEYS.failures.map((start) => tables.filter(({ key }) => key.startsWith(start)));
  const draw = (counts) => countTable(view, counts, tasks);
  const isUsed = ({ key }) => Object.hasOwn(view.causes, `${key}/Units`);
  return section("Why attempts failed",
    note(tables.length ? "Each trial is an attempt. Choose a number to list its attempts." : "None of these attempts has a verdict."),
    reach.map((it) => [html("h3", {}, "By what they edited"), draw(it), termsOf([it])]),
    phases.map((it) => [html("h3", {}, "By what their logs show"), draw(it), glossary(["Agent", "Solution", "Units", ...it.rows[0].filter((term) => term === "Not analysed")])]),
    modes.filter(isUsed).map((it) => [html("h4", {}, `Modes of the phase ${it.key.split("-")[1]}`), draw(it), glossary(it.rows[0].slice(2).map(spaced))]),
    tables.length > 0 && !phases.length && note("No run has both verdicts and logs that could be analysed. With those, the failures are also laid to phases and modes."));
}
