// The sections that take a run's figures apart. Each is given the view, the level and the overview.

const tableNamed = (view, key) => view.tables.find((it) => it.key === key);

/** Null for a section that has no table. */
function tableSection(title, view, tables, options, ...after) {
  return tables.length > 0 && section(title, tables.map((it) => figureTable(view, it, options)), after);
}

function verdictSection(view, level, { hasVerdicts }) {
  const title = "Recall, by whether the task was resolved";
  const recalls = tableNamed(view, `groups-verdict-recall-${level}`);
  if (!recalls) return section(title, note(hasVerdicts ? "None of these attempts has both a prediction and a verdict." : "No verdicts were given. Pass --resolved to eval."));
  const [header, ...rows] = recalls.rows;
  const row = (cells) => {
    const texts = VERDICTS.map((verdict) => (header.includes(verdict) ? cells[header.indexOf(verdict)] : "-"));
    const points = texts.map(parseFloat).map((it) => (Number.isNaN(it) ? null : it));
    return [view.runs.find(({ run }) => run === cells[0]).label, gauge(110, !points.includes(null) && points, points), ...texts.map(spelledCell)];
  };
  return section(title, note(`${recalls.title}.${filterClause(view)}`), table(["Run", "0 to 1", "●\u00a0Resolved", "○\u00a0Unresolved"], rows.map(row)));
}

function resultSection(view) {
  const tables = tablesOf(view, "results");
  const isUsed = (term) => tables.some(({ rows: [header] }) => header.some((heading) => heading.startsWith(term)));
  return tableSection("Tests and effort", view, tables, {}, glossary(["F2P", "P2P"].filter(isUsed)));
}

function rankingSection(view) {
  const tables = tablesOf(view, "rankings");
  return tables.length > 0 && section("Rankings",
    note("These runs give ranked lists of places and no patches. The other tables treat a whole list as a set of edits, so a long list lowers precision there."),
    coverageNote(view, view.runs.filter((run) => run.isRanking)),
    tables.map((it) => figureTable(view, it)),
    glossary(["Coverage", "Acc@k", "MRR", "MAP", "nDCG"]));
}

function harnessSection(view) {
  const files = (run) => {
    const edits = run.harnessEdits.filter(({ repo }) => !view.repo || repo === view.repo);
    return edits.length > 0 && html("p", {}, `${run.label}: ${[...new Set(edits.map(({ path }) => path))].join(", ")}`);
  };
  return tableSection("The harness's edits", view, tablesOf(view, "harness"), {},
    note("These runs make the same edits outside the reference in task after task, so their harness probably made them. The other figures include those edits, which are in these files."),
    view.runs.map(files));
}

function reasonSection(view, level, { isExplained }) {
  const tables = tablesOf(view, "reasons", level);
  const cell = (text, heading) => (Object.hasOwn(REASONS, heading) ? shaded(text, figure(text)) : figure(text));
  return tableSection("Misses by reason", view, tables, { heading: spaced, cell }, termsOf(tables)) ||
    section("Misses by reason", note(isExplained ? "None of these attempts has a miss to explain at this level." : "No misses were explained. Pass --explain to eval."));
}

const GROUPINGS = [["repo", "repository"], ["language", "language"], ["size", "files in the reference"]];
const GROUP_FIGURES = [["f1", "F1"], ["precision", "precision"], ["recall", "recall"]];

function groupSection(view, level) {
  const [grouping, name] = [["by", GROUPINGS], ["figure", GROUP_FIGURES]].map(([key, options]) => chosenAmong(key, options.map(([value]) => value)));
  const means = tableNamed(view, `groups-${grouping}-${name}-${level}`);
  return means && section("Figures by group of tasks",
    controls(menu("By", "by", GROUPINGS), menu("Figure", "figure", GROUP_FIGURES)),
    figureTable(view, means, { cell: (text) => shaded(text, spelledCell(text)) }));
}

function traceSections(view, level) {
  const reading = tablesOf(view, "reading", level);
  const drawn = (it) => {
    const isFunnel = it.key.startsWith("funnel");
    return [figureTable(view, it, { bars: isFunnel ? STAGES : [] }), isFunnel && glossary(STAGES), it.key.startsWith("inspected") && glossary(["Inspected"])];
  };
  return [
    tableSection("What the turns were spent on", view, tablesOf(view, "phases"), { bars: PHASES }, glossary([...PHASES, "Repair loop"])),
    reading.length > 0 && section("How far the agents came", reading.map(drawn)),
  ];
}

function moreSection(view, level) {
  return tableSection("More figures", view, tablesOf(view, "more", level));
}
