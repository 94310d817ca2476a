"""Fits the suggestions of `locscope omissions`, and measures each repository with a fit that left it out.

usage: python -m benches.suggestions LOCSCOPE ANSWERS CLONE... [--commits COUNT] [--write]

ANSWERS is a folder that keeps what the command said of each clone's commits. Empty it when the signals change.
"""

import argparse
import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..locate.cases import Row
from .cuts import ask, features
from .fit import RULES, figures, fit, left_out

MODELS = Path(__file__).parents[2] / "src/analysis/omissions/suggestions.toml"
HEADER = "# The logistic models of suggestions. `python -m benches.suggestions` fits them, and writes this file.\n"
# The cut is the lowest chance at which no more than this share of the whole commits get a source file suggested.
MOST_NUDGED = 0.23


def answers(locscope: str, folder: Path, clone: Path, count: int) -> list[Row]:
    stored = folder / f"{clone.parent.name}+{clone.name}.json"
    if not stored.exists():
        commits = itertools.islice(features(str(clone)), count)
        rows = [ask(locscope, str(clone), commit, dropped) for commit, cuts in commits for dropped in [[], *cuts]]
        stored.write_text(json.dumps(rows))
    return list(json.loads(stored.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("locscope")
    parser.add_argument("answers", type=Path)
    parser.add_argument("clones", type=Path, nargs="+")
    parser.add_argument("--commits", type=int, default=45)
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    options.answers.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        each = pool.map(lambda it: answers(options.locscope, options.answers, it, options.commits), options.clones)
        changes = list(itertools.chain.from_iterable(each))
    print(sum(not change["dropped"] for change in changes), "commits")
    text = HEADER
    for name, has_history in ("with_history", True), ("without_history", False):
        chances, model = left_out(changes, has_history), fit(changes, has_history)
        cuts = (percent / 100 for percent in range(10, 100))
        least = next(cut for cut in cuts if figures(changes, chances, cut)["nudged"] <= MOST_NUDGED)
        print(name, least, {figure: round(value, 3) for figure, value in figures(changes, chances, least).items()})
        text += f"\n[{name}]\nleast_chance = {least}\nintercept = {model.intercept:.2f}\n\n[{name}.weights]\n"
        text += "".join(f"{signal} = {weight:.2f}\n" for signal, weight in model.weights.items() if round(weight, 2))
        if has_history:
            rules = model.rules
    text += "\n[rules]\n"
    text += "".join(f"{name} = {{ least_value = {RULES[name]}, chance = {it:.2f} }}\n" for name, it in rules.items())
    if options.write:
        MODELS.write_text(text)


if __name__ == "__main__":
    main()
