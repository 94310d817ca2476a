// Precision against recall, with a label for each run.

const PLOT = { left: 46, right: 486, top: 14, bottom: 310 };
/** With more runs than this, a label is only the run's number. */
const MOST_NAMED_POINTS = 12;
const LONGEST_LABEL = 24;
/** The room that a label's text is given, in the plot's units. */
const LETTER = { width: 6.6, height: 13 };
const DOT_RADIUS = 4;

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The nearest box for a label that lies in the plot and covers nothing in `taken`, and where a line to it ends. */
function freeSpot(point, text, taken) {
  const [width, height] = [text.length * LETTER.width, LETTER.height];
  let spot;
  for (let distance = 8; distance < PLOT.right; distance += 9) {
    for (const degrees of [0, 180, 330, 150, 30, 210, 300, 120, 60, 240, 270, 90]) {
      const angle = (degrees * Math.PI) / 180;
      const end = { x: point.x + distance * Math.cos(angle), y: point.y + distance * Math.sin(angle) };
      spot = { x: end.x < point.x ? end.x - width : end.x, y: end.y - height / 2, width, height, end, distance };
      const isInside = spot.x >= PLOT.left && spot.x + width <= PLOT.right + 12 && spot.y >= 0 && spot.y + height <= PLOT.bottom;
      if (isInside && !taken.some((box) => overlap(box, spot))) return spot;
    }
  }
  return spot;
}

/** The middle of a long name gives way. The number keeps labels distinct. */
function pointLabel(run, count) {
  if (count > MOST_NAMED_POINTS) return String(run.number);
  const half = LONGEST_LABEL / 2;
  return run.label.length > LONGEST_LABEL ? `${run.label.slice(0, half)}…${run.label.slice(1 - half)}` : run.label;
}

function scatterSection(view, level) {
  const { runs } = view;
  const x = (share) => PLOT.left + share * (PLOT.right - PLOT.left);
  const y = (share) => PLOT.bottom - share * (PLOT.bottom - PLOT.top);
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((tick) => [
    svg("line", { class: "rule", x1: x(0), x2: x(1), y1: y(tick), y2: y(tick) }),
    svg("line", { class: "rule", x1: x(tick), x2: x(tick), y1: y(0), y2: y(1) }),
    svg("text", { x: x(tick), y: 326, "text-anchor": "middle" }, String(tick)),
    svg("text", { x: 40, y: y(tick) + 4, "text-anchor": "end" }, String(tick)),
  ]);
  const points = runs.filter((run) => run.cells[`${level}_f1`][0] != null).map((run) => {
    const [[, precision, vertical], [, recall, horizontal]] = ["precision", "recall"].map((name) => run.cells[`${level}_${name}`]);
    return { run, precision, recall, x: x(Number(recall)), y: y(Number(precision)), across: horizontal?.map(Number).map(x), up: vertical?.map(Number).map(y) };
  });
  const cross = ({ across, up, ...point }) =>
    across && svg("path", { class: "span", opacity: 0.2, d: `M${across[0]} ${point.y}H${across[1]}M${point.x} ${up[0]}V${up[1]}` });
  const taken = points.map((it) => ({ x: it.x - DOT_RADIUS, y: it.y - DOT_RADIUS, width: 2 * DOT_RADIUS, height: 2 * DOT_RADIUS }));
  const labelled = (point) => {
    const text = pointLabel(point.run, points.length);
    const spot = freeSpot(point, text, taken);
    taken.push(spot);
    // Text is anchored at the end that faces its point, since its width is only estimated.
    const anchor = spot.end.x < point.x ? "end" : "start";
    return svg("g", {},
      svg("title", {}, `${point.run.run}: precision ${figure(point.precision)}, recall ${figure(point.recall)}`),
      svg("line", { class: "leader", x1: point.x, y1: point.y, x2: spot.end.x, y2: spot.end.y }),
      svg("circle", { class: "point", cx: point.x, cy: point.y, r: DOT_RADIUS - 1 }),
      svg("text", { class: "label", x: spot.end.x, y: spot.end.y + 4, "text-anchor": anchor }, text));
  };
  const plot = svg("svg", { class: "plot", viewBox: "0 0 500 346", role: "img", "aria-label": "Precision against recall, as in the leaderboard" },
    ticks, points.map(cross), points.map(labelled),
    svg("text", { x: x(0.5), y: 343, "text-anchor": "middle" }, "Recall"),
    svg("text", { transform: `translate(9 ${y(0.5)}) rotate(-90)`, "text-anchor": "middle" }, "Precision"));
  return section("Precision against recall", note(`At ${level} level. Runs are numbered as in the leaderboard, and the crosses are 95% intervals.${filterClause(view)}`), plot);
}
