// The lines that the reference and each candidate changed in one file.

const MOST_RANGES = 12;

/** @param {number[]} bounds The first and the last line of each range, in turn. */
function spellRanges(bounds) {
  const ranges = [];
  for (let at = 0; at < bounds.length; at += 2) {
    const [first, last] = [bounds[at], bounds[at + 1]];
    ranges.push(first === last ? String(first) : `${first}–${last}`);
  }
  const more = ranges.length - MOST_RANGES;
  return ranges.slice(0, MOST_RANGES).join(", ") + (more > 0 ? `, and ${counted(more, "more range")}` : "");
}

/** Lines of the base carry their numbers. */
function diffView([, lines, omitted]) {
  if (!lines.length) return note("No line changed.");
  let number;
  const row = (line) => {
    if (line.startsWith("@@")) {
      const isFirst = number == null;
      number = Number(line.slice(3));
      return !isFirst && html("div", { class: "gap" }, "⋯");
    }
    const kind = { "+": "added", "-": "removed" }[line[0]];
    return html("div", { class: kind }, html("i", {}, kind === "added" ? "" : String(number++)), line);
  };
  return [
    html("div", { class: "diff", tabindex: 0 }, lines.map(row)),
    omitted > 0 && note(`Cut here, before ${counted(omitted, "more line")}.`),
  ];
}

function whyNoText(diffs, isOfLog) {
  if (isOfLog) return "This patch comes from a log, whose text is never shown.";
  return diffs ? "The text is not in this page. The file is binary, or the page had no room for it." : "The text is kept only with --explain.";
}

/**
 * One change's part of a file.
 * @param {?number} ranges The position of its list of ranges among the task's shared values.
 * @param {?Array} diffs Null without --explain.
 */
function changeColumn(details, title, file, { isTouched, ranges, diffs, isOfLog }) {
  const column = (...children) => html("div", {}, html("h4", {}, title), children);
  if (!isTouched) return column(note("Does not change this file."));
  const bounds = details.shared[ranges].map((index) => details.shared[index]).find(([name]) => name === file);
  const diff = diffs?.find(([name]) => name === file);
  return column(bounds && note(`Lines of the base: ${spellRanges(bounds.slice(1))}.`), diff ? diffView(diff) : note(whyNoText(diffs, isOfLog)));
}

/** @param {Side[]} sides */
function changedLines(details, sides, file) {
  const touches = (side, verdict) => [verdict, "hit"].includes(placeOf(side, "file", file)?.verdict);
  // A ranking's score has no lines, so a patch's score is asked first.
  const wanting = [...sides].sort((a, b) => a.isRanking - b.isRanking).find((side) => touches(side, "missed"));
  const reference = { isTouched: Boolean(wanting), ranges: wanting?.trial.lines[0], diffs: details.diff };
  const ofSide = (side) =>
    changeColumn(details, side.run, file, {
      isTouched: touches(side, "extra"),
      ranges: side.trial.lines[1],
      diffs: side.trial.diff,
      isOfLog: ["submitted", "replayed"].includes(side.trial.trace?.patch),
    });
  const patches = sides.filter((side) => hasPrediction(side) && !side.isRanking);
  return html("div", { class: "columns" }, changeColumn(details, "The reference", file, reference), patches.map(ofSide));
}
