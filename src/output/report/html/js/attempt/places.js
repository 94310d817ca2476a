// The files, classes and functions of an attempt, with a column for each run that is shown.

const MARKS = { hit: "✓", missed: "✗", extra: "+" };
const NEW_IN = { hit: "new in both", missed: "new in the reference only", extra: "new in this run only" };
const LEFT_OUT_BECAUSE = {
  excluded: "excluded by a setting",
  cosmetic: "only comments or layout changed",
  neutral: "no part of the task",
};
/** In an attempt of no more files than this, the changed lines are shown at once. */
const MOST_OPEN_FILES = 4;
/** A file's new definitions are folded away if there are more than this. */
const MOST_OPEN_ADDITIONS = 4;

/** @param {Side} side */
function verdictCell(details, side, { kind, name }) {
  const place = placeOf(side, kind, name);
  const cell = (...children) => html("div", { class: "verdict" }, children);
  if (!hasPrediction(side)) return cell(faint("no prediction"));
  if (!place) return cell(faint("–"));
  if (place.isNew) return cell(faint(NEW_IN[place.verdict]));
  const { verdict } = place;
  if (verdict === "extra" && side.harnessPaths.has(pathOf(details, name))) {
    return cell(html("span", { class: "tag" }, "harness"), faint(" An extra edit that recurs across tasks, so the harness probably made it."));
  }
  const rank = side.trial.ranking?.[place.kind]?.ranks.find(([, it]) => it === name)?.[0];
  return cell(
    html("span", { class: verdict }, `${MARKS[verdict]} ${verdict}`),
    rank && faint(` at rank ${rank}`),
    verdict === "missed" && kind !== "class" && stageNote(side.trial.trace, name),
    reasonNote(details, side, place));
}

/**
 * The places of all sides by file. The reference's existing files come first, then extra ones, and then new ones.
 * @returns {{path: string, file: ?Object, definitions: Object[]}[]}
 */
function placesByFile(details, sides) {
  const files = new Map();
  for (const place of new Map(sides.flatMap((side) => [...side.places])).values()) {
    const path = pathOf(details, place.name);
    if (!files.has(path)) files.set(path, { path, file: null, definitions: [] });
    if (place.kind === "file") files.get(path).file = place;
    else files.get(path).definitions.push(place);
  }
  const group = ({ file }) => (file?.isNew ? 2 : 0) + (!file || file.verdict === "extra" ? 1 : 0);
  return [...files.values()].sort((a, b) => group(a) - group(b) || compare(a.path, b.path));
}

function fileBlock(details, sides, { path, file, definitions }, isOpen) {
  const row = (style, label, place) =>
    html("div", { class: `place ${style}` }, html("div", { class: "label" }, label), place && sides.map((side) => verdictCell(details, side, place)));
  const classes = new Set(definitions.filter(({ kind }) => kind === "class").map(({ name }) => name));
  const definitionRow = (place) => {
    const isClass = place.kind === "class";
    return row("definition", [isClass && faint("class "), symbolOf(details, place.name), !isClass && classes.has(place.name) && faint(" as a function")], place);
  };
  definitions.sort((a, b) => compare(symbolOf(details, a.name), symbolOf(details, b.name)));
  const [existing, added] = [false, true].map((isNew) => definitions.filter((it) => it.isNew === isNew));
  const additions = () => added.map(definitionRow);
  const hasLines = file && (file.verdict !== "extra" || sides.some((side) => !side.isRanking && placeOf(side, "file", file.name)));
  const lines = hasLines && folded("Changed lines", () => changedLines(details, sides, file.name));
  if (lines) lines.open = isOpen && file.verdict !== "extra";
  return html("div", { class: "file" },
    row("path", path, file),
    existing.map(definitionRow),
    added.length > MOST_OPEN_ADDITIONS ? folded(counted(added.length, "new definition"), additions) : additions(),
    lines);
}

/** What the settings kept out of the figures, such as tests. */
function leftOutView(details, sides) {
  const scored = sides.filter((side) => side.trial);
  const lists = [["the reference", scored[0]?.trial.leftOut[0]], ...scored.map((side) => [side.run, side.trial.leftOut[1]])];
  const entries = new Map();
  for (const [owner, list] of lists) {
    for (const [name, reason] of details.shared[list] ?? []) {
      entries.set(name, { reason, owners: [...(entries.get(name)?.owners ?? []), owner] });
    }
  }
  const row = ([name, { reason, owners }]) => [idOf(details, name), LEFT_OUT_BECAUSE[reason] ?? `its role is ${reason}`, owners.join(", ")];
  const list = () => table(["Place", "Left out because", "Changed by"], [...entries].map(row));
  return entries.size > 0 && html("div", { class: "left-out" }, folded(`Left out of the figures (${entries.size})`, list));
}

/** @param {Side[]} sides */
function placesView(details, sides) {
  const files = placesByFile(details, sides);
  const isOpen = files.filter(({ file }) => file && file.verdict !== "extra").length <= MOST_OPEN_FILES;
  const heads = sides.length > 1 && html("div", { class: "place heads" }, html("div"), sides.map((side) => html("b", {}, side.run)));
  return [
    files.length > 0 && [
      html("h3", {}, "Files, classes and functions"),
      note("A hit is in both the reference and the run, a miss only in the reference, and an extra only in the run. New code is compared by name, and is in none of the figures."),
      html("div", { class: "places", style: `--sides:${sides.length}` }, heads, files.map((file) => fileBlock(details, sides, file, isOpen))),
    ],
    leftOutView(details, sides),
  ];
}
