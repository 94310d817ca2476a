"""Fits the weights of `locscope locate`, and measures each repository with a fit that left it out.

usage: python -m benches.locate LOCSCOPE CLONES [--tasks FILE]... [--commits OWNER/NAME@REVISION]... [--write]

CLONES is a template such as /clones/{owner}/{name}. The second round of a ranking depends on the weights of the first,
so run this again after --write, until the weights stay as they are. Then run benches.locate.likely.
"""

import argparse
import json
import statistics
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import tomllib

from .cases import Case, Row, of_commits, of_tasks, run
from .fit import Sample, fit

WEIGHTS = Path(__file__).parents[2] / "src/analysis/locate/weights.toml"
HEADER = """# The weight of each signal of `locate`. `python -m benches.locate` fits `text` and `edits`, and writes
# this file. `bm25` is the baseline. It ranks code before other files, and its weights are not fitted.
# `likely` gives the log odds that a place is edited. `python -m benches.locate.likely` fits it, after `text`.
"""
LEVELS = {"file": ("files", "path"), "function": ("functions", "id")}
CANDIDATES = 200
Weights = dict[str, dict[str, dict[str, float]]]


def spelled(weights: Weights) -> str:
    text = HEADER
    for kind, levels in weights.items():
        for level, blend in levels.items():
            text += f"\n[{kind}.{level}]\n" + "".join(f"{name} = {weight:z.2f}\n" for name, weight in blend.items())
    return text


def ask(locscope: str, case: Case, weights: Weights, *options: str) -> Row:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(spelled(weights))
        file.flush()
        question = "--text" if case.kind == "text" else "--change"
        base = ["--base", case.base] if case.base else []
        place = ["--repo", case.clone, *base, "--top", str(CANDIDATES), "--weights", file.name]
        answer: Row = json.loads(
            run(locscope, "locate", question, "-", *place, *options, "--json", stdin=case.question)
        )
    return answer


def samples(cases: list[Case], answers: list[Row], level: str) -> tuple[list[str], list[Sample]]:
    """The names of the signals, and a sample for each case."""
    field, key = LEVELS[level]
    names = list(next(answer[field][0]["signals"] for answer in answers if answer[field]))
    found = []
    for case, answer in zip(cases, answers, strict=True):
        signals = np.array([[row["signals"][name] for name in names] for row in answer[field]]).reshape(-1, len(names))
        found.append(Sample(signals, np.array([row[key] in case.targets[level] for row in answer[field]], dtype=bool)))
    return names, found


def figures(case: Case, answer: Row) -> dict[str, float]:
    """Acc@k is LocAgent's: the first k places hold all targets, or nothing else."""
    result: dict[str, float] = {}
    for level, (field, key) in LEVELS.items():
        targets = case.targets[level]
        ranks = [rank for rank, row in enumerate(answer[field], 1) if row[key] in targets]
        if targets:
            hits = {k: sum(rank <= k for rank in ranks) for k in (1, 5, 10, 20, 50)}
            result |= {f"{level} acc@{k}": float(hits[k] == min(k, len(targets))) for k in (1, 5, 10)}
            result |= {f"{level} recall@{k}": hits[k] / len(targets) for k in (10, 20, 50)}
            result[f"{level} mrr"] = 1 / ranks[0] if ranks else 0.0
    return result


def report(title: str, cases: list[Case], answers: list[Row]) -> None:
    """A line of JSON for each dataset, each of its repositories, and each confidence."""
    groups: dict[tuple[str, str], list[dict[str, float]]] = defaultdict(list)
    for case, answer in zip(cases, answers, strict=True):
        for key in (case.group, ""), (case.group, case.repo), (case.kind, f"confidence {answer['confidence']}"):
            groups[key].append(figures(case, answer))
    for (group, part), rows in sorted(groups.items()):
        names = dict.fromkeys(name for row in rows for name in row)
        means = {name: round(statistics.mean(row[name] for row in rows if name in row), 3) for name in names}
        print(json.dumps({"ranking": title, "group": group, "part": part, "n": len(rows), **means}), flush=True)


def fit_and_measure(locscope: str, cases: list[Case], weights: Weights) -> dict[str, dict[str, float]]:
    """All cases are of one kind. Gives the weights from all of them."""
    kind = cases[0].kind
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda case: ask(locscope, case, weights), cases))
        levels = {level: samples(cases, answers, level) for level in LEVELS}

        def fitted_without(repo: str | None) -> dict[str, dict[str, float]]:
            blends = {}
            for level, (names, found) in levels.items():
                kept = [sample for case, sample in zip(cases, found, strict=True) if case.repo != repo]
                blends[level] = dict(zip(names, fit(kept).tolist(), strict=True))
            return blends

        held_out = {repo: weights | {kind: fitted_without(repo)} for repo in {case.repo for case in cases}}
        report("held out", cases, list(pool.map(lambda case: ask(locscope, case, held_out[case.repo]), cases)))
        if kind == "text":
            report("bm25", cases, list(pool.map(lambda case: ask(locscope, case, weights, "--method", "bm25"), cases)))
    return fitted_without(None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("locscope")
    parser.add_argument("clones")
    parser.add_argument("--tasks", type=Path, action="append", default=[], help="a dataset in JSON Lines")
    parser.add_argument("--commits", action="append", default=[], help="a history whose commits are half hidden")
    parser.add_argument("--count", type=int, default=60, help="how many commits to take of each history")
    parser.add_argument("--write", action="store_true", help="store the weights from all cases")
    arguments = parser.parse_args()
    locscope, clones = arguments.locscope, str(Path(arguments.clones).absolute())
    texts = [case for path in arguments.tasks for case in of_tasks(locscope, path, clones)]
    histories = [history.split("@") for history in arguments.commits]
    edits = [case for repo, head in histories for case in of_commits(locscope, repo, head, clones, arguments.count)]
    weights: Weights = tomllib.loads(WEIGHTS.read_text())
    for cases in filter(None, [texts, edits]):
        weights[cases[0].kind] = fit_and_measure(locscope, cases, weights)
    if arguments.write:
        WEIGHTS.write_text(spelled(weights))


if __name__ == "__main__":
    main()
