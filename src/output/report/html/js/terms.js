// The page's vocabulary. Each term is explained beside the figures that use it.

const { phases: PHASES, stages: STAGES, patches: PATCH_SOURCES, modes: MODES } = data("trace-words");

/** How a miss is connected to the edits. The first that holds is given. */
const REASONS = {
  caller: "Calls or names an edited function",
  override: "Overrides an edited method, or is overridden by one",
  declaration: "Declares an edited function, or is declared by one",
  callee: "Is called or named by an edited function",
  same_class: "Is in an edited class",
  same_file: "Is in an edited file",
  importer: "Is in a file that imports from an edited file",
  distant: "Is connected in some other way, within eight steps",
  unconnected: "Has no short path to an edit",
};

const STATUSES = {
  ok: "The patch applied as written.",
  repaired: "The patch applied after repairs.",
  partial: "Only a part of the patch applied.",
  empty: "The prediction is empty.",
  unreadable: "The prediction holds no diff.",
  missing: "No prediction.",
  error: "The attempt could not be scored, and is left out of the figures.",
};

const TERMS = {
  Precision: "The share of what a run edited that the reference edits too",
  Recall: "The share of what the reference edits that the run edited too",
  F1: "The harmonic mean of precision and recall",
  Coverage: "The share of the dataset's tasks for which the run has a prediction",
  Resolved: "The share of the tasks with a verdict whose tests passed",
  n: "The number of tasks behind the figures to its left. A task counts at a level only if its reference has something there",
  "If edited": "Precision over the attempts that edited something. An attempt that gives up otherwise counts as 0",
  "Recall inside": "Recall within the folders in which the run edited something",
  "Share outside": "The share of the reference that lies in other folders",
  "Acc@k": "The share of tasks whose top k hold every target, or nothing but targets",
  MRR: "The mean of one over the rank of the first hit",
  MAP: "The mean of the precisions at the targets' ranks",
  nDCG: "The gain of the hits, discounted by rank, as a share of the best possible gain",
  understand: "Reads the task's own text or files, or thinks before the first look at the repository",
  plan: "Keeps a list of things to do or notes, or thinks later on",
  localize: "Lists, searches or reads the repository",
  edit: "Changes the project, or tries to",
  verify: "Writes or runs tests, builds, lints, or reads its own diff",
  other: "Installs, submits, or was rejected",
  "Repair loop": "The turns after a failed validation that follows an edit, up to the next one that passes",
  Inspected: "A call that reads the file or function showed at least one of its lines. The hits of a search do not count",
  F2P: "The tests that fail before the change, and must pass after it",
  P2P: "The tests that must pass both before and after it",
  Agent: "The attempt has no usable log",
  Solution: "The attempt's log was analysed",
  Units: "The failure modes of one attempt share one unit by their weights, and each mode belongs to one phase",
  "Not analysed": "The task cannot be scored, the patch is not known, or the log disagrees with the patch",
  Unresolved: "The unresolved attempts that were scored, at tasks whose reference has an existing place at this level",
  "no edit": "It edited nothing that counts",
  "wrong place": "It edited something, and none of the reference's places",
  partly: "It edited some of the reference's places",
  "right place": "It edited all of the reference's places, so the fault lies in what it wrote",
  unseen: "Not even the path of its file was shown to the model",
  named: "Its file's path or other parts of its file were shown, and none of its own lines",
  glimpsed: "Some of its lines were shown",
  read: "At least half of the lines that the reference changes in it were shown",
  edited: "The candidate touched it",
  ...Object.fromEntries(Object.entries(MODES).map(([mode, sentence]) => [spaced(mode), sentence.slice(0, -1)])),
  ...Object.fromEntries(Object.entries(REASONS).map(([reason, meaning]) => [spaced(reason), meaning])),
};

/** The meanings of some terms, to stand under a table. */
function glossary(terms) {
  const entry = (term) => html("div", {}, html("dt", {}, term), html("dd", {}, `${TERMS[term]}.`));
  return html("dl", { class: "glossary faint" }, terms.map(entry));
}
