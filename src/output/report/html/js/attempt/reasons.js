// Why a place was missed: its reason, and each step of the path to it.

const VERBS = {
  contains: "contains",
  imports: "imports",
  inherits: "inherits from",
  calls: "calls",
  overrides: "overrides",
  uses: "uses",
  declares: "declares",
};
const FOLDER_REACHED = 1;
const SIGNATURE_CHANGED = 2;

/** Each step is a clause that starts where its edge starts, so a caller always stands before its callee. */
function pathClauses(details, names, edges) {
  const home = pathOf(details, names.at(-1));
  const spell = (name) => {
    const [path, symbol] = [pathOf(details, name), symbolOf(details, name)];
    const file = path.split("/").pop();
    return html("code", { title: idOf(details, name) }, symbol && path !== home ? `${file}::${symbol}` : symbol || file);
  };
  const steps = names.slice(1).map((far, step) => {
    // The rows of an earlier release have no edges.
    const [kind, isForward] = edges[step] ?? [null, true];
    return { kind, ends: isForward ? [names[step], far] : [far, names[step]] };
  });
  // Beside a single other edge, the names already tell what contains what.
  const others = steps.filter(({ kind }) => kind !== "contains");
  return (others.length === 1 ? others : steps).map(({ kind, ends: [from, to] }, index) =>
    [index > 0 && "; ", spell(from), ` ${VERBS[kind] ?? "is linked to"} `, spell(to)]);
}

/** An extra edit is seen from the reference's edits, and a ranking's miss from the ranked places. */
function reasonSentence(reason, isExtra, isRanking) {
  const sentence = REASONS[reason];
  if (isExtra) return sentence.replace(/an edited (\w+)/, "a $1 that the reference edits").replace(/an edit$/, "the reference's edits");
  return isRanking ? sentence.replace("an edited", "a ranked").replace(/an edit$/, "a ranked place") : sentence;
}

/** @param {Side} side */
function reasonNote(details, side, { name, kind, verdict }) {
  // Without any edit, there is nothing that a miss could be connected to. Only files and functions are explained.
  if (!side.hasEdits || verdict === "hit" || kind === "class" || !side.relations.has(name)) return null;
  const [, reasonIndex, flags, via, edges] = side.relations.get(name);
  const reason = details.shared[reasonIndex];
  const isExtra = verdict === "extra";
  const showsPath = via.length > 0 && !["same_class", "same_file"].includes(reason);
  return html("div", { class: "why" },
    reasonSentence(reason, isExtra, side.isRanking),
    Boolean(flags & SIGNATURE_CHANGED) && via.length === 1 && ", whose signature changed",
    showsPath && [": ", pathClauses(details, [...via, name], details.shared[edges])],
    ".",
    !(flags & FOLDER_REACHED) && (isExtra ? " The reference edits nothing in its folder." : " Its folder was not reached."));
}
