"""Times `Task.score` against git and `ast` on one candidate in Python, and watches memory over many calls.

usage: reward.py REPOSITORY BASE REFERENCE CANDIDATE [CALLS]    (REFERENCE and CANDIDATE are patch files)
"""

import ast
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import locscope

ROUNDS = 15


def git_and_ast(repository: str, base: str, patch: bytes) -> None:
    """Applies the patch to a scratch index, with no checkout, and parses both sides of its files."""
    with tempfile.TemporaryDirectory() as scratch:

        def git(*words: str, stdin: bytes = b"", **settings: str) -> bytes:
            command = ["git", "-C", repository, *words]
            return subprocess.run(
                command, input=stdin, capture_output=True, check=True, env=os.environ | settings
            ).stdout

        objects = git("rev-parse", "--path-format=absolute", "--git-path", "objects").decode().strip()
        aside = {
            "GIT_INDEX_FILE": f"{scratch}/index",
            "GIT_OBJECT_DIRECTORY": scratch,
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": objects,
        }
        git("read-tree", base, stdin=b"", **aside)
        git("apply", "--cached", stdin=patch, **aside)
        edited = git("diff", "--cached", "--name-only", "--diff-filter=M", base, "--", "*.py", stdin=b"", **aside)
        for path in edited.decode().splitlines():
            for side in (base, ""):
                ast.parse(git("show", f"{side}:{path}", stdin=b"", **aside))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(repository: str, base: str, reference: str, candidate: str, calls: str = "100000") -> None:
    task, patch = locscope.Task(repository, Path(reference), base), Path(candidate).read_bytes()
    pairs = [
        (seconds(lambda: task.score(patch)), seconds(lambda: git_and_ast(repository, base, patch)))
        for _ in range(ROUNDS)
    ]
    ours, theirs = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    print(f"Task {ours:.2f} ms, git and ast {theirs:.1f} ms, {theirs / ours:.0f} times")
    for call in range(1, int(calls) + 1):
        # Each candidate differs, so that a cache of them would show.
        task.score(patch.replace(b"\n+ ", b"\n+ # %d\n+ " % call, 1))
        if call % (int(calls) // 10) == 0:
            print(f"{call} calls: peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.1f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
