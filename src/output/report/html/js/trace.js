// Agents' logs: what the turns were spent on, and how far the agent came with the reference.
const { phases: PHASES, stages: STAGES, patches: PATCH_SOURCES } = data("trace-words");

const unknown = () => faint("unknown");
const known = (value, spell = amount) => (value == null ? unknown() : spell(value));
const total = (values) => (values.some((it) => it == null) ? null : values.reduce((sum, it) => sum + it, 0));
const keyed = (kind) => [html("span", { class: `swatch ${kind}` }), kind];

// The figures stand beside each bar too, so nothing rests on colour.
function stackedBar(kinds, values, whole, spell) {
  const part = (kind, index) => {
    const share = values[index] / whole;
    return share > 0 && html("span", { class: kind, style: `width:${100 * share}%`, title: `${kind}: ${spell(values[index])}` },
      share > 0.06 && kind[0].toUpperCase());
  };
  return html("td", { class: "wide" }, html("div", { class: "bar", "aria-hidden": true }, kinds.map(part)));
}

function averageCell({ mean, interval }, spell) {
  return [known(mean, spell), interval && below(interval.map((it) => spell(it)).join("–"))];
}

// All averages of a row rest on the same tasks. Shares fill their bar, and counts are drawn against the largest sum.
function stackedTable(title, kinds, runs, average, spell) {
  const averages = runs.map((run) => kinds.map((kind) => average(run.traces, kind)));
  const means = averages.map((row) => row.map((it) => it.mean));
  const whole = Math.max(...means.map(total));
  const rows = runs.map((run, index) => [
    run.label,
    String(averages[index][0].n),
    stackedBar(kinds, means[index], whole, spell),
    ...averages[index].map((it) => averageCell(it, spell)),
  ]);
  return [html("h3", {}, title), html("div", { class: "stacked" }, table(["Run", "Logs", "", ...kinds.map(keyed)], rows))];
}

function traceSections(allRuns) {
  const runs = allRuns.filter((run) => run.traces);
  if (!runs.length) return null;
  const byPhase = (title, field, spell) => stackedTable(title, PHASES, runs, (traces, phase) => traces.phases[phase][field], spell);
  const byStage = (title, level) => stackedTable(title, STAGES, runs, (traces, stage) => traces.funnel[level][stage], figure);
  const reading = runs.map(({ label, traces }) =>
    [label, averageCell(traces.lines_read, amount), averageCell(traces.lines_needed, amount), averageCell(traces.repeated, figure)]);
  return html("div", {},
    section("What the turns were spent on",
      note("Over the tasks that have a log, with 95% intervals. A turn localizes if it searches or reads code, and verifies if it builds or runs it."),
      byPhase("Mean turns", "turns", amount),
      byPhase("Share of the uncached input tokens", "uncached_input_share", figure),
      byPhase("Share of the output tokens", "output_share", figure)),
    section("How far the agents came",
      note("The share of the reference at each furthest stage. Unseen: not even the path was shown. Named: the path or other parts of the file were. " +
        "Glimpsed: some of its lines were. Read: at least half of the lines that the reference changes were. Edited: the candidate touched it."),
      byStage("Files", "file"),
      byStage("Functions", "function"),
      html("h3", {}, "Reading"),
      table(["Run", "Mean lines seen", "Mean lines needed", "Share shown before"], reading)));
}

function firstSight([, , firstTurn, namedTurn]) {
  const when = (turn) => (turn ? `at turn ${turn}` : "in the task's text");
  if (firstTurn != null) return `first seen ${when(firstTurn)}`;
  return namedTurn != null ? `its file came up ${when(namedTurn)}` : "never shown";
}

/** How far the agent came with one place, and when it first saw it. */
function stageNote(trace, name) {
  const place = trace?.funnel?.flat().find(([it]) => it === name);
  return place && html("div", { class: "why stage" }, keyed(STAGES[place[1]]), `; ${firstSight(place)}. ${TERMS[STAGES[place[1]]]}.`);
}

function phaseTable(trace) {
  const columns = [0, 1, 2].map((column) => PHASES.map((phase) => trace.phases[phase][column]));
  const wholes = [trace.steps.length, ...trace.tokens];
  const rows = ["Turns", "Uncached input tokens", "Output tokens"].map((title, row) => [
    title,
    known(wholes[row]),
    stackedBar(PHASES, columns[row], total(columns[row]) ?? Infinity, amount),
    ...columns[row].map((value) => known(value)),
  ]);
  return html("div", { class: "stacked" }, table(["Spent", "All", "", ...PHASES.map(keyed)], rows));
}

function timeline(trace, fullName) {
  const firstSeen = new Map();
  for (const [name, , turn] of (trace.funnel ?? []).flat()) firstSeen.set(turn, [...(firstSeen.get(turn) ?? []), fullName(name)]);
  const cell = ([turn, phase, , , newLines, paths]) => {
    const found = firstSeen.get(turn);
    const facts = [`Turn ${turn}: ${PHASES[phase]}`, paths.map(fullName).join(", "), newLines && counted(newLines, "new line"), found && `first sight of ${found.join(", ")}`];
    const title = facts.filter(Boolean).join("; ");
    return html("li", { title, "aria-label": title }, html("b", { class: PHASES[phase] }, PHASES[phase][0].toUpperCase()), `${found ? "▲" : ""}${turn}`);
  };
  const row = ([turn, phase, input, output, newLines, paths]) =>
    [String(turn), keyed(PHASES[phase]), known(input), known(output), known(newLines), paths.map(fullName).join(", ")];
  // A long log has thousands of turns, so their table waits until it is asked for.
  const header = ["Turn", "Phase", "Uncached input", "Output", "New lines", "Files"];
  const list = folded("Each turn", () => table(header, trace.steps.map(row)));
  return [
    html("h3", {}, "Timeline"),
    note(`L is localize, E edit, V verify and O other.${trace.funnel ? " ▲ marks the first sight of a file or function of the reference." : ""}`),
    html("ol", { class: "timeline" }, trace.steps.map(cell)),
    list,
  ];
}

function readingNote(reading) {
  if (!reading) return note("No repository was at hand, so what the model saw is unknown.");
  const extent = (lines, files) => `${counted(lines, "line")} in ${counted(files, "file")}`;
  return html("p", {},
    `The model saw ${extent(reading.lines, reading.files)}`,
    reading.needed_lines != null && `, and needed ${extent(reading.needed_lines, reading.needed_files)}`, ".",
    reading.repeated != null && ` Of the lines shown, ${Math.round(100 * reading.repeated)}% were repeats.`);
}

function funnelView(trace, fullName) {
  const rows = ["Files", "Functions"].map((title, level) => {
    const places = trace.funnel[level];
    const counts = STAGES.map((_, stage) => places.filter((place) => place[1] === stage).length);
    return [title, amount(places.length), stackedBar(STAGES, counts, places.length, amount), ...counts.map(amount)];
  });
  // With a score, the list of places tells each miss's stage.
  const places = trace.patch === "unknown" && trace.funnel.flat().map((place) => [fullName(place[0]), keyed(STAGES[place[1]]), firstSight(place)]);
  return [
    html("h3", {}, "How far the agent came"),
    html("div", { class: "stacked" }, table(["Reference", "All", "", ...STAGES.map(keyed)], rows)),
    glossary(STAGES),
    places && table(["Place", "Stage", "Sight"], places),
  ];
}

function traceView(details, trace) {
  const fullName = (name) => idOf(details, name);
  return html("div", { class: "trace" },
    html("h3", {}, "What the turns were spent on"),
    html("p", {}, `${counted(trace.steps.length, "turn")} in a log of the format ${trace.format}. `, PATCH_SOURCES[trace.patch]),
    trace.warnings.map((text) => note(text)),
    phaseTable(trace),
    timeline(trace, fullName),
    readingNote(trace.reading),
    trace.funnel && funnelView(trace, fullName));
}
