"""Questions with known answers: the tasks of datasets, and commits of which half is hidden."""

import json
import random
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]
SUFFIXES = (".c", ".cc", ".cpp", ".go", ".h", ".java", ".js", ".php", ".py", ".rb", ".rs", ".scala", ".ts")


@dataclass(frozen=True)
class Case:
    """`kind` is `text` or `edits`, as in weights.toml, and `question` is a task's text or a patch.

    Where `base` is empty, `clone` is a plain folder.
    """

    kind: str
    group: str
    name: str
    repo: str
    clone: str
    base: str
    question: bytes
    targets: dict[str, set[str]]


def run(*command: str, stdin: bytes = b"") -> bytes:
    return subprocess.run(command, input=stdin, capture_output=True, check=True).stdout


def clone_of(template: str, repo: str) -> str:
    """Datasets lower-case the names of repositories, and clones keep them as they are."""
    owner, name = repo.split("/")
    found = Path(Path(template).anchor)
    for part in Path(template.format(owner=owner, name=name)).relative_to(found).parts:
        found /= next((child.name for child in found.iterdir() if child.name.lower() == part.lower()), part)
    return str(found)


def targets(footprint: Row) -> dict[str, set[str]]:
    """What `locate` ranks: the existing files and functions, without tests and docs."""

    def counted(rows: list[Row], key: str) -> set[str]:
        return {row[key] for row in rows if row["status"] != "added" and row["role"] not in ("test", "docs")}

    return {"file": counted(footprint["files"], "path"), "function": counted(footprint["functions"], "id")}


def of_tasks(locscope: str, path: Path, clones: str) -> Iterator[Case]:
    """`path` is a file of JSON Lines."""
    tasks = {row["instance_id"]: row for row in map(json.loads, path.read_bytes().splitlines())}
    for gold in map(json.loads, run(locscope, "oracle", "--tasks", str(path), "--repos", clones).splitlines()):
        if "files" in gold and targets(gold)["file"]:
            name, repo = gold["instance_id"], gold["repo"]
            text = tasks[name]["problem_statement"].encode()
            yield Case("text", path.stem, name, repo, clone_of(clones, repo), gold["base_commit"], text, targets(gold))


def of_commits(locscope: str, repo: str, head: str, clones: str, count: int) -> Iterator[Case]:
    """The latest commits that modify 4 to 40 files of code, other than tests. Half of those files are hidden."""
    clone, found = clone_of(clones, repo), 0
    options = ["--no-merges", "--no-renames", "--diff-filter=M", "--name-only", "--format=%x00%H"]
    log = run("git", "-C", clone, "log", "-2000", *options, head).decode()
    for commit, *paths in (entry.strip().split("\n") for entry in log.split("\0")[1:]):
        if found == count:
            return
        if not 4 <= sum(path.endswith(SUFFIXES) for path in paths) <= 80:
            continue
        changed = targets(json.loads(run(locscope, "oracle", f"{commit}^..{commit}", "--repo", clone, "--json")))
        files = sorted(path for path in changed["file"] if path.endswith(SUFFIXES) and path in paths)
        if 4 <= len(files) <= 40:
            hidden = set(random.Random(commit).sample(files, len(files) // 2))
            patch = run("git", "-C", clone, "diff", f"{commit}^", commit, "--", *sorted(set(files) - hidden))
            functions = {name for name in changed["function"] if name.split("::")[0] in hidden}
            found += 1
            yield Case(
                "edits", "commits", commit, repo, clone, f"{commit}^", patch, {"file": hidden, "function": functions}
            )
