"""Changes that are known to be unfinished: real commits with some of their edits taken out."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from ..locate.cases import SUFFIXES, Row, run

CODE = (*SUFFIXES, ".cs", ".tsx")
TEST = re.compile(r"(^|/)(tests?|testing|testdata|__tests__|spec|fixtures)/|[._](test|spec)\.\w+$|(^|/)test_")
NO_SOURCE = re.compile(r"(^|/)(docs?|examples?|vendor)/|\.pb\.go$")


def is_source(path: str) -> bool:
    return path.endswith(CODE) and not TEST.search(path) and not NO_SOURCE.search(path)


def is_other(path: str) -> bool:
    return not path.endswith(CODE) and not TEST.search(path)


def features(clone: str) -> Iterator[tuple[str, list[list[str]]]]:
    """The latest commits that mostly add to 3 to 40 source files, each with its cuts.

    The first cut takes out the modified source files of a folder that has at most half of the files, or else one
    modified file. A second takes out the modified docs and settings, if there are any.
    """
    options = ["--min-parents=1", "--no-merges", "--no-renames", "--raw", "--format=%x00%H"]
    log = run("git", "-C", clone, "log", "-4000", *options).decode()
    for commit, *lines in (entry.strip().splitlines() for entry in log.split("\0")[1:]):
        changed = {path: head[-1] for head, _, path in (line.partition("\t") for line in lines if line)}
        statuses = {path: status for path, status in changed.items() if is_source(path)}
        others = [path for path, status in changed.items() if status == "M" and is_other(path)]
        folders = defaultdict(list)
        for path in (path for path, status in statuses.items() if status == "M"):
            folders[PurePosixPath(path).parent].append(path)
        if not (3 <= len(statuses) <= 40 and folders):
            continue
        counts = run("git", "-C", clone, "show", "--shortstat", "--format=", commit, "--", *statuses).decode()
        added, removed = (sum(map(int, re.findall(rf"(\d+) {word}", counts))) for word in ("insertion", "deletion"))
        if added >= max(20, 2 * removed):
            lesser = [paths for paths in folders.values() if 2 * len(paths) <= len(statuses)]
            single = [[path] for paths in folders.values() for path in paths]
            cut = random.Random(f"cut {commit}").choice(lesser or single)
            yield commit, [cut, others] if others else [cut]


def ask(locscope: str, clone: str, commit: str, dropped: list[str]) -> Row:
    """What `omissions` says of the commit without its edits of the `dropped` files."""
    paths = [".", *(f":(exclude,literal){path}" for path in dropped)]
    patch = run("git", "-C", clone, "diff", "--binary", "--no-renames", f"{commit}^", commit, "--", *paths)
    options = ["--repo", clone, "--base", f"{commit}^", "--signals", "--json"]
    answer = json.loads(run(locscope, "omissions", "-", *options, stdin=patch))
    named = [finding["wanted_in"] or finding["path"] for finding in answer["findings"]]
    return {"clone": clone, "commit": commit, "dropped": dropped, "named": named, "trials": answer["trials"]}
