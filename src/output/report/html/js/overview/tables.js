// Draws the tables of leaderboard.md, which arrive with their captions and with every cell spelled.

/** The starts of the keys of the tables that each section shows. The leaderboard has the figures of its own table. */
const TABLE_KEYS = {
  leaderboard: ["leaderboard"],
  results: ["results", "language"],
  comparison: ["baselines", "comparison"],
  failures: ["unresolved", "failures", "modes"],
  rankings: ["rankings"],
  reasons: ["reasons"],
  harness: ["harness"],
  groups: ["groups"],
  phases: ["phases"],
  reading: ["inspected", "funnel", "reading"],
};

const homeOf = ({ key }) => Object.keys(TABLE_KEYS).find((home) => TABLE_KEYS[home].includes(key.split("-")[0])) ?? "more";

/** A section's tables. Given a level, it leaves out those of the other. */
function tablesOf(view, home, level) {
  const others = level ? LEVEL_OPTIONS.map(([name]) => name).filter((name) => name !== level) : [];
  return view.tables.filter((it) => homeOf(it) === home && !others.some((other) => it.key.endsWith(`-${other}`)));
}

/** An interval or a count that follows a figure is fainter. */
function spelledCell(text) {
  const [, value, interval, rest] = text.match(/^(.*?)( \[.*\])?( \(.*\))?$/s);
  return [figure(value), interval && below(interval.trim()), rest && faint(rest)];
}

/**
 * @param {View} view
 * @param {Object} options
 * @param {function(string): *} options.heading Draws a heading.
 * @param {function(string, string, ?Object): *} options.cell Draws a cell from its text, its heading and its run.
 * @param {string[]} options.bars The headings of the columns that a bar in each row is made of.
 */
function figureTable(view, { key, title, rows: [header, ...rows] }, { heading = (text) => text, cell = spelledCell, bars = [] } = {}) {
  const lengths = (row) => bars.map((kind) => parseFloat(row[header.indexOf(kind)]));
  const whole = Math.max(...rows.map((row) => extentOf(lengths(row))));
  const withBar = (cells, bar) => (bars.length ? cells.toSpliced(header.indexOf(bars[0]), 0, bar) : cells);
  const drawn = (row) => {
    const run = header[0] === "Run" ? view.runs.find((it) => it.run === row[0]) : null;
    const cells = row.map((text, column) => (column ? cell(text, header[column], run) : run?.label ?? text));
    return withBar(cells, stackedBar(bars, lengths(row), whole));
  };
  const headings = header.map((text) => (bars.includes(text) ? keyed(text) : heading(text)));
  return html("figure", { class: bars.length > 0 && "stacked", "data-key": key },
    html("figcaption", { class: "faint" }, `${title}.${filterClause(view)}`),
    table(withBar(headings, ""), rows.map(drawn)));
}

/** The meanings of those headings of some tables that are terms. */
const termsOf = (tables) => glossary([...new Set(tables.flatMap(({ rows }) => rows[0].map(spaced)))].filter((term) => term !== "n" && Object.hasOwn(TERMS, term)));
