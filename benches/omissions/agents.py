"""Measures `locscope omissions` on real agents' attempts, whose verdicts are known.

Of the unresolved attempts that missed an existing source file of the reference, how many are told of one? Of the
resolved attempts, how many get a finding, and how many a suggestion? Each finding on a resolved attempt is printed, to
be read. Empty patches, and those that do not apply whole, are counted apart.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..locate.cases import Row, clone_of


@dataclass(frozen=True)
class Attempt:
    name: str
    clone: str
    base: str
    patch: str
    is_resolved: bool
    missed: frozenset[str]


def rows_of(path: Path) -> list[Row]:
    """Reads JSON Lines, a JSON list, or a JSON object of rows by their `instance_id`."""
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in text.split("\n") if line.strip()]
    rows = json.loads(text)
    return rows if isinstance(rows, list) else [{"instance_id": key, **row} for key, row in rows.items()]


def scored(options: argparse.Namespace) -> list[Row]:
    """The rows of `locscope eval`, which hold each attempt's verdict and the files that it missed."""
    with tempfile.TemporaryDirectory() as out:
        command = [options.locscope, "eval", "--tasks", options.tasks, "--repos", options.clones, "--out", out]
        command += ["--on", "submitted", "--roles", "source", "--resamples", "0", "--resolved", options.resolved]
        done = subprocess.run(command + [f"{run.stem}={run}" for run in options.runs], capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        return rows_of(Path(out, "attempts.jsonl"))


def attempts_of(options: argparse.Namespace, left_out: Counter[str]) -> list[Attempt]:
    tasks = {task["instance_id"]: task for task in rows_of(options.tasks)}
    patches = {(run.stem, row["instance_id"]): row.get("model_patch") for run in options.runs for row in rows_of(run)}
    attempts = []
    for row in scored(options):
        if row["resolved"] is None:
            left_out["no verdict"] += 1
        elif row["status"] not in ("ok", "repaired"):
            left_out[f"status {row['status']}"] += 1
        elif not row["resolved"] and not row["file"]["missed"]:
            left_out["unresolved, and missed no file"] += 1
        else:
            run, task = row["run"], tasks[row["instance_id"]]
            name, patch = f"{run} {task['instance_id']}", patches[run, task["instance_id"]] or ""
            clone, missed = clone_of(options.clones, task["repo"]), frozenset(row["file"]["missed"])
            attempts.append(Attempt(name, clone, task["base_commit"], patch, row["resolved"], missed))
    return sorted(attempts, key=lambda attempt: attempt.name)


def ask(locscope: str, attempt: Attempt) -> Row | None:
    command = [locscope, "omissions", "-", "--repo", attempt.clone, "--base", attempt.base, "--json"]
    done = subprocess.run(command, input=attempt.patch.encode(), capture_output=True)
    if done.returncode:
        print(f"failed: {attempt.name}: {done.stderr.decode(errors='replace').strip()}", file=sys.stderr)
        return None
    return dict(json.loads(done.stdout))


def outcomes(attempt: Attempt, answer: Row) -> dict[str, bool]:
    found = {row.get(key) for row in answer["findings"] for key in ("path", "wanted_in")}
    suggested = {row["path"] for row in answer["suggestions"]}
    spoken = {"attempts": True, "with a finding": bool(found), "with a suggestion": bool(suggested)}
    if attempt.is_resolved:
        return spoken
    return spoken | {
        "told of a missed file": bool(attempt.missed & (found | suggested)),
        "told by a finding": bool(attempt.missed & found),
        "told by a suggestion": bool(attempt.missed & suggested),
    }


def measure(locscope: str, attempts: list[Attempt], jobs: int) -> Counter[str]:
    totals = Counter[str]()
    with ThreadPoolExecutor(jobs) as pool:
        for attempt, answer in zip(attempts, pool.map(lambda attempt: ask(locscope, attempt), attempts), strict=True):
            if answer is None:
                totals["failed"] += 1
                continue
            totals.update({key: int(holds) for key, holds in outcomes(attempt, answer).items()})
            if attempt.is_resolved:
                for row in answer["findings"]:
                    print(f"resolved {attempt.name}: {row['path']}:{row['line']}: {row['kind']}: {row['evidence']}")
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m benches.omissions.agents", description=__doc__)
    parser.add_argument("locscope")
    parser.add_argument("clones", help="a template such as /clones/{owner}/{name}")
    parser.add_argument("runs", nargs="+", type=Path, help="predictions as JSON or JSON Lines, with `model_patch`")
    parser.add_argument("--tasks", type=Path, required=True, help="a dataset as JSON or JSON Lines")
    parser.add_argument("--resolved", required=True, help="the verdicts, as for `locscope eval`")
    parser.add_argument("--most", type=int, help="take a seeded sample of this many attempts of each verdict")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()

    left_out = Counter[str]()
    attempts = attempts_of(options, left_out)
    figures = {}
    for title, is_resolved in (("unresolved, and missed a file", False), ("resolved", True)):
        group = [attempt for attempt in attempts if attempt.is_resolved == is_resolved]
        if options.most is not None and options.most < len(group):
            left_out["not in the sample"] += len(group) - options.most
            group = random.Random(0).sample(group, options.most)
        figures[title] = measure(options.locscope, group, options.jobs)
    print(json.dumps(figures | {"left out": left_out}, indent=2))


if __name__ == "__main__":
    main()
