"""The logistic model of suggestions, and the figures that it reaches."""

import statistics
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..locate.cases import Row
from ..locate.fit import Floats, fit_logistic
from .cuts import is_source

PENALTY = 0.5
MOST_NAMED = 5
# Only these may speak against a file. Any other signal is a reason for it, and is shown as one.
PRIORS = {"added_lines", "edited_files", "new_files", "words", "recent_churn", "is_code", "is_docs"}
# A cut takes out a whole folder's edits, so a fit would learn that nothing beside an edited file is ever forgotten.
UNUSED = {"same_folder", "same_language", "is_parsed", "is_source", "generated"}
# From these values on, a signal is enough by itself: the only full list of some siblings, a file that changed in
# three of four commits to the edited ones, and the last of some implementations that were edited at the same lines.
RULES = {"whole_list": 0.99, "changes_with_all": 0.85, "parallel_copies": 0.75}
OF_HISTORY = ("change", "commits_", "recent_")


@dataclass
class Model:
    intercept: float
    weights: dict[str, float]
    rules: dict[str, float]

    def chances(self, change: Row) -> dict[str, float]:
        sums = signals([change], list(self.weights)) @ np.array(list(self.weights.values()))
        chances = expit(self.intercept + sums)
        for name, chance in self.rules.items():
            chances = np.maximum(chances, chance * (signals([change], [name])[:, 0] >= RULES[name]))
        return dict(zip(change["trials"], chances, strict=True))


def signals(changes: list[Row], names: list[str]) -> Floats:
    rows = [[trial[name] for name in names] for change in changes for trial in change["trials"].values()]
    return np.array(rows, dtype=np.float64).reshape(-1, len(names))


def fit(changes: list[Row], has_history: bool) -> Model:
    names = sorted(next(trial for change in changes for trial in change["trials"].values()).keys() - UNUSED)
    names = [name for name in names if has_history or not name.startswith(OF_HISTORY)]
    values = signals(changes, names)
    is_dropped = np.array([path in change["dropped"] for change in changes for path in change["trials"]])
    # The first column gives the intercept.
    columns = np.column_stack([np.ones(len(values)), values])
    penalties = np.array([0, *(2 * PENALTY for _ in names)])
    least = np.array([-np.inf, *(-np.inf if name in PRIORS else 0 for name in names)])
    numbers = fit_logistic(columns, is_dropped.astype(float), np.ones(len(values)), penalties, least)
    hits = {name: is_dropped[values[:, names.index(name)] >= least] for name, least in RULES.items() if name in names}
    rules = {name: (hit.sum() + 1) / (len(hit) + 2) for name, hit in hits.items()}
    return Model(numbers[0], dict(zip(names, numbers[1:], strict=True)), rules)


def left_out(changes: list[Row], has_history: bool) -> list[dict[str, float]]:
    """The chances of each change's files, by a fit that never saw its repository."""
    clones = {change["clone"] for change in changes}
    models = {clone: fit([it for it in changes if it["clone"] != clone], has_history) for clone in clones}
    return [models[change["clone"]].chances(change) for change in changes]


def figures(changes: list[Row], chances: list[dict[str, float]], least: float) -> dict[str, float]:
    """Means over the repositories, of what `docs/accuracy.md` defines."""
    values: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for change, chance in zip(changes, chances, strict=True):
        likely = [path for path in sorted(chance, key=chance.__getitem__, reverse=True) if chance[path] >= least]
        dropped, clone = change["dropped"], change["clone"]
        if not dropped:
            values["false findings"][clone].append(bool(change["named"]))
            values["nudged"][clone].append(any(map(is_source, likely[:MOST_NAMED])))
            values["nudged, in any kind of file"][clone].append(bool(likely))
            continue
        of_source = is_source(dropped[0])
        named = [path for path in dict.fromkeys(change["named"] + likely[:MOST_NAMED]) if is_source(path) == of_source]
        suffix, are_right = "" if of_source else ", in other files", [path in dropped for path in named[:MOST_NAMED]]
        values["caught" + suffix][clone].append(any(are_right))
        values["precision" + suffix][clone].extend(are_right)
    return {name: statistics.mean(statistics.mean(it) for it in by.values() if it) for name, by in values.items()}
