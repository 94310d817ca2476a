// The figures of the attempts that the toolbar chooses.

/**
 * @typedef {Object} View What `views.rs` writes for one choice. Every figure in it is rounded and spelled.
 * @property {string} scope
 * @property {Object[]} runs Best first. Each has its `index` in the page's data, its `number` and its `label`.
 * @property {Object} leads By the key of a column of the leaderboard.
 * @property {Object} gaps By baseline, by run and by figure.
 * @property {{key: string, title: string, rows: string[][]}[]} tables
 * @property {Object} causes By a column of the tables of failures, and by run: its attempts.
 * @property {Array[]} grid For each task that counts: its position, and a cell for each run.
 */

const LEVEL_OPTIONS = [["function", "functions"], ["file", "files"]];
const FIGURE_TITLES = { precision: "precision", recall: "recall", f1: "F1" };
const VERDICTS = ["resolved", "unresolved"];
const FILTER_KEYS = ["on", "repo", "language", "outcome"];

const chosenLevel = () => chosenAmong("level", LEVEL_OPTIONS.map(([level]) => level));

/** The filters that hold. One of a repository or language that has no figures here does not. */
function chosenFilters(overview) {
  const repo = chosenAmong("repo", ["", ...overview.repos]);
  return {
    on: chosenAmong("on", overview.ons),
    repo,
    language: repo ? "" : chosenAmong("language", ["", ...overview.languages]),
    outcome: chosenAmong("outcome", ["", ...VERDICTS]),
  };
}

/** The id of the chosen view's block, or null if no attempt fits. */
function chosenBlock(overview) {
  const filters = chosenFilters(overview);
  const view = overview.views.find((it) => FILTER_KEYS.every((key, at) => it[at] === filters[key]));
  return view ? `view-${view.at(-1)}` : null;
}

const views = new Map();

/** A view is gzip in base 64, and is unpacked when it is first chosen. */
async function unpackView(overview, id) {
  const bytes = Uint8Array.from(atob(data(id)), (it) => it.charCodeAt(0));
  const view = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
  view.runs.forEach((run, place) => {
    const name = overview.runs[run.index];
    Object.assign(run, { ...overview.about[run.index], run: name, number: place + 1, label: `${place + 1}. ${name}` });
  });
  views.set(id, view);
}

/** @returns {?View} Null if no attempt fits. */
function chosenView(overview) {
  const view = views.get(chosenBlock(overview));
  return view ? { ...view, ...chosenFilters(overview) } : null;
}

/** The end of each caption, so that a table which is copied alone still says what it is of. */
function filterClause({ repo, language, outcome }) {
  const tasks = repo ? ` in ${repo}` : language ? ` whose language is ${language}` : "";
  return outcome ? ` Only the ${outcome} attempts${tasks && ` at tasks${tasks}`} count.` : tasks && ` Only the tasks${tasks} count.`;
}
