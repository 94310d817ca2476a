// Reads the block of one task, which `task.rs` writes. A *name* is a position in the block's list of names.

/**
 * @typedef {Object} Side One trial of one run, ready to be shown.
 * @property {string} run
 * @property {?Object} trial As stored. Null if the run has no row for the task.
 * @property {Map<string, Place>} places By `placeKey`.
 * @property {Map<number, Array>} relations By name.
 * @property {boolean} isRanking
 * @property {boolean} hasEdits Whether it edited or ranked anything that counts.
 * @property {Set<string>} harnessPaths The files whose extra edits are put down to the harness.
 *
 * @typedef {{name: number, kind: string, isNew: boolean, verdict: ("hit"|"missed"|"extra")}} Place
 */

const KINDS = ["file", "class", "function"];

/** A localizer may rank a class among its functions, so one name can be a hit of one kind and an extra of another. */
const placeKey = ({ kind, name }) => `${kind} ${name}`;
const placeOf = (side, kind, name) => side.places.get(placeKey({ kind, name }));

const pathOf = (details, name) => details.paths[details.names[name][0]];
const symbolOf = (details, name) => details.names[name][1];
const idOf = (details, name) => [pathOf(details, name), symbolOf(details, name)].filter(Boolean).join("::");

/** A task's block, with its diffs if it was explained. They are empty if the page had no room for them. */
function taskDetails(index) {
  const details = data(`task-${index}`);
  if (!details.diff && document.getElementById(`diffs-${index}`)) {
    const { reference, runs } = data(`diffs-${index}`);
    details.diff = reference ?? [];
    for (const [run, trials] of Object.entries(details.attempts)) {
      trials.forEach((trial, at) => (trial.diff = runs?.[run][at] ?? []));
    }
  }
  return details;
}

/** The stored lists are of existing files, classes and functions, and then of new ones. */
function readPlaces(details, trial) {
  const places = new Map();
  trial.places.forEach(([wanted, hits, extra], list) => {
    const add = (name, verdict) => {
      const place = { name, kind: KINDS[list % KINDS.length], isNew: list >= KINDS.length, verdict };
      // A name that is both edited and added is shown as the edit, which is what the score counts.
      if (!places.has(placeKey(place))) places.set(placeKey(place), place);
    };
    details.shared[wanted].forEach((name, index) => add(name, hits[index] === "1" ? "hit" : "missed"));
    extra.forEach((name) => add(name, "extra"));
  });
  return places;
}

/**
 * @param {?Object} about What an evaluation knows of the whole run.
 * @returns {Side}
 */
function readSide(details, run, trial, about, repo) {
  const places = trial ? readPlaces(details, trial) : new Map();
  const relations = (trial?.relations ?? []).map((index) => details.shared[index]);
  return {
    run,
    trial,
    places,
    relations: new Map(relations.map((relation) => [relation[0], relation])),
    isRanking: Boolean(trial?.ranking ?? about?.isRanking),
    hasEdits: [...places.values()].some((place) => place.verdict !== "missed"),
    harnessPaths: new Set((about?.harnessEdits ?? []).filter((edit) => edit.repo === repo).map((edit) => edit.path)),
  };
}

/** @param {Side} side */
const hasPrediction = (side) => side.trial != null && side.trial.status !== "missing";
