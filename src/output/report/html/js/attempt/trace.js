// One log: what its turns were spent on, how far the agent came with the reference, and why it may have failed.

/** By the number that `trace.rs` gives a turn's validation: its word and its mark. */
const VALIDATIONS = [null, ["passed", "✓"], ["failed", "✗"], ["unknown", "?"]];
const IN_REPAIR = 4;

const known = (count) => (count == null ? faint("unknown") : grouped(count));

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
  const wholes = [trace.steps.length, ...trace.tokens];
  const hasRepairs = trace.repair.some((cost) => cost?.[0]);
  const rows = ["Turns", "Uncached input tokens", "Output tokens"].map((title, row) => {
    const [values, inRepair] = [trace.phases, trace.repair].map((costs) => costs.map((cost) => cost?.[row]));
    const cell = (value, phase) => [known(value), inRepair[phase] > 0 && below(`${grouped(inRepair[phase])} in repair`)];
    return [title, known(wholes[row]), stackedBar(PHASES, values), ...values.map(cell)];
  });
  return [
    html("div", { class: "stacked" }, table(["Spent", "All", "", ...PHASES.map(keyed)], rows)),
    glossary([...PHASES, ...(hasRepairs ? ["Repair loop"] : [])]),
  ];
}

function timeline(trace, fullName) {
  const firstSeen = new Map();
  for (const [name, , turn] of (trace.funnel ?? []).flat()) firstSeen.set(turn, [...(firstSeen.get(turn) ?? []), fullName(name)]);
  const turns = trace.steps.map(([turn, phase, input, output, newLines, paths, marks]) => ({
    turn, input, output, newLines, phase: PHASES[phase], files: paths.map(fullName).join(", "),
    validation: VALIDATIONS[marks % IN_REPAIR], isRepair: marks >= IN_REPAIR,
  }));
  const cell = ({ turn, phase, newLines, files, validation, isRepair }) => {
    const found = firstSeen.get(turn);
    const title = [
      `Turn ${turn}: ${phase}`, validation && `validation ${validation[0]}`, isRepair && "in a repair loop", files,
      newLines && counted(newLines, "new line"), found && `first sight of ${found.join(", ")}`,
    ].filter(Boolean).join("; ");
    return html("li", { title, "aria-label": title, class: isRepair && "in-repair" },
      html("b", { class: phase }, phase[0].toUpperCase(), validation?.[1]), `${found ? "▲" : ""}${turn}`);
  };
  const row = ({ turn, phase, validation, isRepair, input, output, newLines, files }) =>
    [String(turn), keyed(phase), validation?.[0], isRepair && "yes", known(input), known(output), known(newLines), files];
  // A long log has thousands of turns, so their table waits until it is asked for.
  const header = ["Turn", "Phase", "Validation", "Repair", "Uncached input", "Output", "New lines", "Files"];
  return [
    html("h3", {}, "Timeline"),
    note("A letter is the first of the turn's phase. A validation runs tests, a build, a linter or a script that tries the project: ✓ passed, ✗ failed, and ? cannot be told. ",
      "The turns of a repair loop are underlined.", trace.funnel && " ▲ marks the first sight of a file or function of the reference."),
    html("ol", { class: "timeline" }, turns.map(cell)),
    folded("Each turn", () => table(header, turns.map(row))),
  ];
}

function readingNote(reading) {
  if (!reading) return note("No repository was at hand, so what the model saw is unknown.");
  const [lines, files, neededLines, neededFiles, repeated] = reading;
  const extent = (lines, files) => `${counted(lines, "line")} in ${counted(files, "file")}`;
  return html("p", {},
    `The model saw ${extent(lines, files)}`, neededLines != null && `, and needed ${extent(neededLines, neededFiles)}`, ".",
    repeated != null && ` Of the lines shown, a share of ${repeated} had been shown before.`);
}

function inspectedView(levels) {
  const rows = ["Files", "Functions"].map((title, level) => [title, ...levels[level].map(figure)]);
  return html("div", { class: "inspected" },
    html("h3", {}, "What it inspected"), table(["Against the reference", "Precision", "Recall", "F1"], rows), glossary(["Inspected"]));
}

/** The modes are worked out as if the attempt had failed, so they explain nothing of one that is resolved. */
function modesView(details, { trace, resolved }) {
  if (resolved || !trace?.modes) return null;
  const item = ([mode, phase, weight, turns, places]) => html("li", {},
    html("b", {}, spaced(mode)), faint(` ${phase}, weight ${weight}`), html("div", {}, MODES[mode]),
    html("div", { class: "why" },
      turns.length > 0 && `${turns.length > 1 ? "Turns" : "Turn"} ${turns.join(", ")}. `,
      places.map((name, index) => [index > 0 && ", ", html("code", {}, idOf(details, name))])));
  return html("div", { class: "modes" },
    html("h3", {}, resolved === false ? "Why it failed" : "Why it may have failed"),
    resolved == null && note("The attempt has no verdict. These modes tell something only if it failed."),
    trace.modes.length ? html("ul", {}, trace.modes.map(item)) : note("None of the rules holds."));
}

function funnelView(trace, fullName) {
  const rows = ["Files", "Functions"].map((title, level) =>
    [title, grouped(trace.funnel[level].length), stackedBar(STAGES, trace.stages[level]), ...trace.stages[level].map(grouped)]);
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
    trace.inspected && inspectedView(trace.inspected),
    trace.funnel && funnelView(trace, fullName));
}
