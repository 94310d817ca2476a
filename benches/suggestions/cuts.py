"""Changes that are known to be unfinished: real commits with some of their edits taken out."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from ..locate.cases import SUFFIXES, Row, run

NO_SOURCE = re.compile(
    r"(^|/)(tests?|testing|testdata|__tests__|spec|fixtures|docs?|examples?|vendor)/|[._](test|spec|pb)\.\w+$|(^|/)test_"
)


def is_source(path: str) -> bool:
    return path.endswith((*SUFFIXES, ".cs", ".tsx")) and not NO_SOURCE.search(path)


def features(clone: str) -> Iterator[tuple[str, list[str]]]:
    """The latest commits that mostly add to 3 to 40 source files, each with the files whose edits are taken out.

    Those are the modified files of a folder that has at most half of the files, or else one modified file.
    """
    log = run("git", "-C", clone, "log", "-4000", "--no-merges", "--no-renames", "--raw", "--format=%x00%H").decode()
    for commit, *lines in (entry.strip().splitlines() for entry in log.split("\0")[1:]):
        statuses = {path: head[-1] for head, _, path in (line.partition("\t") for line in lines) if is_source(path)}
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
            yield commit, random.Random(f"cut {commit}").choice(lesser or single)


def ask(locscope: str, clone: str, commit: str, dropped: list[str]) -> Row:
    """What `omissions` says of the commit without its edits of the `dropped` files."""
    paths = [".", *(f":(exclude,literal){path}" for path in dropped)]
    patch = run("git", "-C", clone, "diff", "--binary", "--no-renames", f"{commit}^", commit, "--", *paths)
    options = ["--repo", clone, "--base", f"{commit}^", "--signals", "--json"]
    answer = json.loads(run(locscope, "omissions", "-", *options, stdin=patch))
    named = [finding["wanted_in"] or finding["path"] for finding in answer["findings"]]
    return {"clone": clone, "commit": commit, "dropped": dropped, "named": named, "trials": answer["trials"]}
