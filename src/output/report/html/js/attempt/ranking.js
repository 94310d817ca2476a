// A localizer's list for one task, and the names of its metrics.

const METRIC_TITLES = { mrr: "MRR", map: "MAP", ndcg: "nDCG" };
const metricTitle = (key) => METRIC_TITLES[key] ?? capitalized(key);

/** The keys of the metrics that are shown: each Acc@k by rising k, and then the others. */
function shownMetrics(metrics) {
  const accuracies = Object.keys(metrics).filter((key) => key.startsWith("acc@"));
  accuracies.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return [...accuracies, ...Object.keys(METRIC_TITLES).filter((key) => key in metrics)];
}

/** @param {Side} side */
function rankingView(details, side) {
  const item = (level, [rank, name, isUnmatched]) => {
    const isHit = placeOf(side, level, name)?.verdict === "hit";
    const isClass = level === "function" && placeOf(side, "class", name);
    return html("li", { value: rank, class: isHit && "hit" },
      idOf(details, name), isHit ? " ✓" : isUnmatched ? faint(" matches nothing") : isClass && faint(" is a class, so no hit at this level"));
  };
  return KINDS.filter((level) => side.trial.ranking[level]).map((level) => {
    const { metrics, length, ranks } = side.trial.ranking[level];
    return [
      html("h4", {}, `Ranking at ${level} level`),
      note(shownMetrics(metrics).map((key) => `${metricTitle(key)} ${figure(metrics[key])}`).join(", ")),
      html("ol", { class: "ranks" }, ranks.map((rank) => item(level, rank))),
      length > ranks.length && note(`Not shown: ${counted(length - ranks.length, "later rank")}, none of them a hit.`),
    ];
  });
}
