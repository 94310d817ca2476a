"""Fits the chances behind `likely`, and measures each repository with a fit that left it out.

usage: python -m benches.locate.likely LOCSCOPE CLONES --tasks FILE... [--write]

Give datasets of narrow tasks and of wide ones. Each dataset counts the same, however many tasks it has.
The ranking stays as it is. Run this again whenever its weights have changed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import tomllib
from scipy.special import expit

from .__main__ import LEVELS, WEIGHTS, Weights, ask, spelled
from .cases import Case, Row, of_tasks, run
from .fit import Floats, fit_logistic

# The ranking has weighed a file's signals already, so their weights here are drawn firmly towards 0.
SIGNAL_PENALTY, OTHER_PENALTY = 12.0, 0.1
# People also ask in a few words, or of a plain folder, and no dataset does. Two derived ones stand in, and count half.
TITLES, NO_HISTORY, DERIVED_COUNT = "titles", "no history", 0.5
TITLE_WORDS = 15
BANDS = [(0.0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 1.0)]


@dataclass
class Candidates:
    """One task's best places of one level, with a row of features each."""

    case: Case
    features: Floats
    is_target: Floats


def titles(cases: list[Case]) -> list[Case]:
    """Every second case, cut to the start of its first line."""
    lines = [(case, case.question.strip().splitlines()[0]) for case in cases[::2]]
    return [replace(case, group=TITLES, question=b" ".join(line.split()[:TITLE_WORDS])) for case, line in lines]


def without_history(cases: list[Case], scratch: str) -> list[Case]:
    """The other half of the cases, each with its base as a plain folder in `scratch`."""
    found = []
    for case in cases[1::2]:
        folder = tempfile.mkdtemp(dir=scratch)
        try:
            run("tar", "-xC", folder, stdin=run("git", "-C", case.clone, "archive", case.base))
        except subprocess.CalledProcessError as error:
            print(f"{case.name}: has no plain folder: {error.stderr.decode().strip()}", file=sys.stderr)
            continue
        found.append(replace(case, group=NO_HISTORY, clone=folder, base=""))
    return found


def candidates(cases: list[Case], answers: list[Row], level: str) -> tuple[list[str], list[Candidates]]:
    """The names of the features, and each case's candidates."""
    field, key = LEVELS[level]
    names = list(next(answer[field][0]["features"] for answer in answers if answer[field]))
    found = []
    for case, answer in zip(cases, answers, strict=True):
        rows = [row for row in answer[field] if "features" in row]
        features = np.array([[row["features"][name] for name in names] for row in rows]).reshape(-1, len(names))
        found.append(Candidates(case, features, np.array([float(row[key] in case.targets[level]) for row in rows])))
    return names, found


def fitted(found: list[Candidates], penalties: Floats) -> Floats:
    sizes = Counter(it.case.group for it in found)
    mean_size = len(found) / len(sizes)
    shares = {group: (DERIVED_COUNT if group in (TITLES, NO_HISTORY) else 1) / size for group, size in sizes.items()}
    counts = [np.full(len(it.is_target), mean_size * shares[it.case.group]) for it in found]
    features, is_target = np.concatenate([it.features for it in found]), np.concatenate([it.is_target for it in found])
    return fit_logistic(features, is_target, np.concatenate(counts), penalties)


def report_bands(level: str, found: list[Candidates], held_out: dict[str, Floats]) -> None:
    """How many of the places with some chance were edited."""
    for group in sorted({it.case.group for it in found}):
        own = [it for it in found if it.case.group == group]
        chances = np.concatenate([expit(it.features @ held_out[it.case.repo]) for it in own])
        is_target = np.concatenate([it.is_target for it in own])
        for low, high in BANDS:
            if (inside := (low < chances) & (chances <= high)).any():
                means = {"chance": round(chances[inside].mean(), 3), "edited": round(is_target[inside].mean(), 3)}
                print(json.dumps({"group": group, "level": level, "band": [low, high], "n": int(inside.sum())} | means))


def report_likely(cases: list[Case], answers: list[Row]) -> None:
    """Means over tasks. Precision is of those that have a likely place, and recall of those that have a target."""
    for group in sorted({case.group for case in cases}):
        for level, (field, _) in LEVELS.items():
            pairs = [
                (set(answer["likely"][field]), case.targets[level])
                for case, answer in zip(cases, answers, strict=True)
                if case.group == group and case.targets[level]
            ]
            precisions = [len(likely & targets) / len(likely) for likely, targets in pairs if likely]
            row = {"group": group, "level": level, "n": len(pairs), "with_likely": len(precisions)}
            row["precision"] = round(np.mean(precisions), 3) if precisions else None
            row["recall"] = round(np.mean([len(likely & targets) / len(targets) for likely, targets in pairs]), 3)
            print(json.dumps(row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("locscope")
    parser.add_argument("clones")
    parser.add_argument("--tasks", type=Path, action="append", required=True, help="a dataset in JSON Lines")
    parser.add_argument("--write", action="store_true", help="store the weights from all cases")
    arguments = parser.parse_args()
    locscope, clones = arguments.locscope, str(Path(arguments.clones).absolute())
    datasets = [list(of_tasks(locscope, path, clones)) for path in arguments.tasks]
    weights: Weights = tomllib.loads(WEIGHTS.read_text())
    with ThreadPoolExecutor(2) as pool, tempfile.TemporaryDirectory() as scratch:
        cases = [case for own in datasets for case in own + titles(own) + without_history(own, scratch)]
        trials: dict[str, Weights] = {case.repo: weights | {"likely": {}} for case in cases}
        answers = list(pool.map(lambda case: ask(locscope, case, weights), cases))
        for level in LEVELS:
            names, found = candidates(cases, answers, level)
            penalties = np.array([SIGNAL_PENALTY if it in weights["text"][level] else OTHER_PENALTY for it in names])
            held_out = {repo: fitted([it for it in found if it.case.repo != repo], penalties) for repo in trials}
            report_bands(level, found, held_out)
            for repo, trial in trials.items():
                trial["likely"][level] = dict(zip(names, held_out[repo].tolist(), strict=True))
            weights["likely"][level] = dict(zip(names, fitted(found, penalties).tolist(), strict=True))
        report_likely(cases, list(pool.map(lambda case: ask(locscope, case, trials[case.repo]), cases)))
    if arguments.write:
        WEIGHTS.write_text(spelled(weights))


if __name__ == "__main__":
    main()
