"""Times `eval` on as many attempts as LoLBench (arXiv 2609.37143) has: 100 tasks by 28 runs, with logs of 200 turns.

python benches/paper_size.py generate FOLDER CLONE...
python benches/paper_size.py measure FOLDER LOCSCOPE

The tasks, verdicts and logs are made up, so their scores mean nothing. The code that the logs show and edit is that
of the clones' HEAD. `measure` fails if `eval` takes more than 2 GB.
"""

import argparse
import json
import os
import random
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MOST_BYTES = 2 * 10**9
REPOSITORY_NAMES = 29
REFERENCE_FILES = 30
ROOT = "/testbed"
SOURCE = re.compile(r"[\w/-]+\.(py|go|java|rs|ts|c|cc|cpp|cs|rb|php)")
# A call in an indented line, whose name an edit changes.
CALL = re.compile(r"(?:\t| {4})\s*[\w.]+ ?:?=? [\w.]*?(\w+)\(")

Json = dict[str, Any]
Edits = dict[str, dict[int, str]]


@dataclass
class Clone:
    commit: str
    files: dict[str, list[str]]
    # For each file, the indices of some lines with a call. They lie apart, and no other line holds their text.
    spots: dict[str, list[int]]


@dataclass
class Turn:
    """A shell command, or a tool's call for the agents that have tools. Without either, the agent only speaks."""

    command: str = ""
    output: str = ""
    status: int = 0
    tool: tuple[str, Json, str] | None = None
    text: str = "Next."
    usage: tuple[int, int, int] = field(default=(0, 0, 0))

    def call(self) -> tuple[str, Json, str]:
        return self.tool or ("Bash", {"command": self.command}, self.output)


def read_clone(path: Path) -> Clone:
    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", "-C", path, *arguments], errors="replace")

    clone = Clone(git("rev-parse", "HEAD").strip(), {}, {})
    paths = [it for it in git("ls-tree", "-r", "--name-only", "HEAD").splitlines() if SOURCE.fullmatch(it)]
    paths = [it for it in paths if not re.search("test|example|doc|bench|fixture", it, re.IGNORECASE)]
    for name in random.Random(0).sample(paths, min(len(paths), 400)):
        text = git("cat-file", "blob", f"HEAD:{name}")
        lines = text.split("\n")[:-1]
        calls = {at // 20: at for at, line in enumerate(lines[:-1]) if at % 20 > 4 and CALL.match(line)}
        spots = [at for at in calls.values() if text.count(lines[at]) == 1]
        if spots and text.isascii():
            clone.files[name], clone.spots[name] = lines, spots
    if len(clone.files) < 2:
        sys.exit(f"{path} has too few source files with calls. Choose a larger repository.")
    return clone


def called(line: str) -> str:
    found = CALL.match(line)
    assert found
    return found[1]


def edited(line: str) -> str:
    return line.replace(f"{called(line)}(", f"{called(line)}x(", 1)


def patch_of(clone: Clone, edits: Edits) -> str:
    parts = []
    for path, changed in sorted(edits.items()):
        lines = clone.files[path]
        parts.append(f"diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n")
        for at, new in sorted(changed.items()):
            parts.append(f"@@ -{at},3 +{at},3 @@\n {lines[at - 1]}\n-{lines[at]}\n+{new}\n {lines[at + 1]}\n")
    return "".join(parts)


class Attempt:
    """An agent that explores first, and then edits, tests and repairs. `skill` is how often it finds the right file."""

    def __init__(self, clone: Clone, reference: Edits, skill: float, chance: random.Random) -> None:
        self.clone, self.reference, self.skill, self.chance = clone, reference, skill, chance
        self.edits: Edits = {}

    def turns(self, count: int) -> list[Turn]:
        turns = [Turn(text="I will read the task closely."), Turn("ls", "\n".join(sorted(self.clone.files)[:40]))]
        for at in range(2, count - 1):
            weights = [6, 3, 0, 0, 0.3] if at < count * 0.35 else [3, 1, 3, 1.5, 0.2]
            turns.append(self.chance.choices([self.read, self.search, self.edit, self.test, self.plan], weights)[0]())
        turns.append(Turn(text="The change is in place."))
        cached, new = 0, 6000
        for turn in turns:
            output = self.chance.randint(100, 900)
            turn.usage = (new, cached, output)
            cached, new = cached + new, output + len(turn.output) // 4
        return turns

    def place(self, accuracy: float) -> tuple[str, int]:
        if self.chance.random() < accuracy:
            path = self.chance.choice(list(self.reference))
            return path, self.chance.choice(list(self.reference[path]))
        path = self.chance.choice(list(self.clone.files))
        return path, self.chance.choice(self.clone.spots[path])

    def line(self, path: str, at: int) -> str:
        return self.edits.get(path, {}).get(at, self.clone.files[path][at])

    def read(self) -> Turn:
        path, at = self.place(self.skill * 0.6)
        shown = range(max(at - self.chance.randint(20, 120), 0), min(at + 120, len(self.clone.files[path])))
        numbered = "".join(f"{it + 1:6}\t{self.line(path, it)}\n" for it in shown)
        tool = ("Read", {"file_path": f"{ROOT}/{path}", "offset": shown[0] + 1, "limit": len(shown)}, numbered)
        return Turn(f"nl -ba {path} | sed -n '{shown[0] + 1},{shown[-1] + 1}p'", numbered, tool=tool)

    def search(self) -> Turn:
        path, at = self.place(self.skill)
        name, paths = called(self.line(path, at)), [path, *(self.place(0)[0] for _ in range(5))]
        lines = ((path, at, self.line(path, at)) for path in paths for at in range(len(self.clone.files[path])))
        hits = [f"{path}:{at + 1}:{line}\n" for path, at, line in lines if name in line]
        return Turn(f"grep -n {name} {' '.join(paths)} | head -50", "".join(hits[:50]))

    def edit(self) -> Turn:
        path, at = self.place(0.4 + self.skill * 0.6)
        old = self.line(path, at)
        new = self.edits.setdefault(path, {})[at] = edited(old)
        tool = ("Edit", {"file_path": f"{ROOT}/{path}", "old_string": old, "new_string": new}, "The file was updated.")
        return Turn(f"sed -i '{at + 1}s/{called(old)}(/{called(old)}x(/' {path}", tool=tool)

    def test(self) -> Turn:
        failed = 0 if self.chance.random() < 0.3 + self.skill / 2 else self.chance.randint(1, 9)
        lines = [f"tests/test_it.py::test_{it} {'FAILED' if it < failed else 'PASSED'}\n" for it in range(60)]
        summary = f"{failed} failed, {60 - failed} passed" if failed else "60 passed"
        return Turn("pytest -v tests/test_it.py", f"{''.join(lines)}===== {summary} in 4.20s =====\n", min(failed, 1))

    def plan(self) -> Turn:
        todos = {"todos": [{"content": "Mend the callers", "status": "pending"}]}
        return Turn("echo '- Mend the callers' >> /tmp/notes.md", tool=("TodoWrite", todos, "Noted."))


def atif_log(turns: list[Turn]) -> Iterator[Json]:
    steps: list[Json] = [{"step_id": 1, "source": "user", "message": "Do the task."}]
    for at, turn in enumerate(turns):
        (tool, arguments, result), (new, cached, output) = turn.call(), turn.usage
        metrics = {"prompt_tokens": new + cached, "cached_tokens": cached, "completion_tokens": output}
        steps.append({"step_id": at + 2, "source": "agent", "message": turn.text, "metrics": metrics})
        if turn.command:
            steps[-1]["tool_calls"] = [{"tool_call_id": f"c{at}", "function_name": tool, "arguments": arguments}]
            steps[-1]["observation"] = {"results": [{"source_call_id": f"c{at}", "content": result}]}
    yield {"schema_version": "ATIF-v1.7", "agent": {"name": "pi"}, "steps": steps}


def claude_log(turns: list[Turn]) -> Iterator[Json]:
    for at, turn in enumerate(turns):
        (tool, arguments, result), (new, cached, output) = turn.call(), turn.usage
        usage = {"input_tokens": new, "cache_read_input_tokens": cached, "output_tokens": output}
        call = {"type": "tool_use", "id": f"c{at}", "name": tool, "input": arguments}
        content = [call if turn.command else {"type": "text", "text": turn.text}]
        yield {"type": "assistant", "cwd": ROOT, "message": {"id": f"m{at}", "content": content, "usage": usage}}
        if turn.command:
            reply = {"type": "tool_result", "tool_use_id": f"c{at}", "content": result, "is_error": turn.status != 0}
            yield {"type": "user", "message": {"content": [reply]}}


def mini_log(turns: list[Turn]) -> Iterator[Json]:
    messages: list[Json] = [{"role": "user", "content": "Do the task."}]
    for turn in turns:
        new, cached, output = turn.usage
        usage = {"prompt_tokens": new + cached, "cached_tokens": cached, "completion_tokens": output}
        content = f"{turn.text}\n\n```bash\n{turn.command}\n```" if turn.command else turn.text
        messages.append({"role": "assistant", "content": content, "extra": {"response": {"usage": usage}}})
        if turn.command:
            reply = f"<returncode>{turn.status}</returncode>\n<output>\n{turn.output}</output>"
            messages.append({"role": "user", "content": reply})
    yield {"messages": messages, "trajectory_format": "mini-swe-agent-1"}


def opencode_log(turns: list[Turn]) -> Iterator[Json]:
    for at, turn in enumerate(turns):
        new, cached, output = turn.usage
        state = {"status": "completed", "input": {"command": turn.command}, "output": turn.output}
        call = {"type": "tool", "tool": "bash", "callID": f"c{at}", "state": state}
        tokens = {"input": new, "output": output, "reasoning": 0, "cache": {"read": cached, "write": 0}}
        middle = call if turn.command else {"type": "text", "text": turn.text}
        for part in [{"type": "step-start"}, middle, {"type": "step-finish", "tokens": tokens}]:
            yield {"sessionID": "s", "part": part}


def codex_log(turns: list[Turn]) -> Iterator[Json]:
    for turn in turns:
        call = {"command": turn.command, "aggregated_output": turn.output, "exit_code": turn.status}
        item = {"type": "command_execution", **call} if turn.command else {"type": "agent_message", "text": turn.text}
        yield {"type": "item.completed", "item": item}


# Each agent's name, and the file and the rows of its log.
AGENTS: list[tuple[str, str, Callable[[list[Turn]], Iterable[Json]]]] = [
    ("claude-code", "claude-code.txt", claude_log),
    ("pi", "trajectory.json", atif_log),
    ("mini-swe-agent", "mini-swe-agent.trajectory.json", mini_log),
    ("opencode", "opencode.txt", opencode_log),
    ("codex", "codex.txt", codex_log),
]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def write_trial(folder: Path, task: str, run: int, attempt: Attempt, count: int) -> None:
    (agent, log, rows), turns, chance = AGENTS[run % len(AGENTS)], attempt.turns(count), attempt.chance
    new, cached, output = map(sum, zip(*(turn.usage for turn in turns), strict=True))
    passed = 20 if chance.random() < attempt.skill / 6 else int(chance.random() * attempt.skill * 20)
    rewards = {"reward": int(passed == 20), "f2p_passed": passed, "f2p_total": 20, "p2p_total": 200}
    rewards |= {"p2p_passed": 200 if passed == 20 else chance.randint(100, 200)}
    rewards |= {"sections_completed": passed // 5, "sections_total": 4}
    spent = {"n_input_tokens": new + cached, "n_cache_tokens": cached, "n_output_tokens": output}
    end = f"2026-03-01T10:{chance.randint(20, 59)}:00Z"
    result = {
        "task_name": task,
        "agent_info": {"name": agent, "model_info": {"name": f"model-{run // len(AGENTS) + 1}"}},
        "agent_result": {**spent, "cost_usd": (new * 3 + cached * 0.3 + output * 15) / 1e6},
        "agent_execution": {"started_at": "2026-03-01T10:00:00Z", "finished_at": end},
        "verifier_result": {"rewards": rewards},
    }
    trial = folder / "jobs" / f"job-{run}" / f"{task}__1"
    write(trial / "result.json", json.dumps(result))
    write(trial / "artifacts/model.patch", patch_of(attempt.clone, attempt.edits))
    write(trial / "agent" / log, "".join(json.dumps(row) + "\n" for row in rows(turns)))


def generate(folder: Path, paths: list[Path], tasks: int, runs: int, turns: int) -> None:
    if folder.exists() and any(folder.iterdir()):
        sys.exit(f"{folder} is not empty. Choose a new folder.")
    clones, chance = [read_clone(path) for path in paths], random.Random(0)
    skills = [chance.uniform(0.2, 0.9) for _ in range(runs)]
    (folder / "repos/made").mkdir(parents=True)
    for number in range(tasks):
        task, repo = f"task-{number}", number % REPOSITORY_NAMES
        clone = clones[repo % len(clones)]
        if number == repo:
            (folder / f"repos/made/up-{repo}").symlink_to(paths[repo % len(clones)].resolve())
        reference = {
            path: {at: edited(clone.files[path][at]) for at in chance.choices(clone.spots[path], k=4)}
            for path in chance.sample(list(clone.files), min(REFERENCE_FILES, len(clone.files) // 2))
        }
        manifest = f'[metadata]\nrepo = "made/up-{repo}"\nbase_commit = "{clone.commit}"\n'
        write(folder / "tasks" / task / "task.toml", manifest)
        write(folder / "tasks" / task / "instruction.md", "Rename some calls.\n")
        write(folder / "tasks" / task / "solution/solution.patch", patch_of(clone, reference))
        for run, skill in enumerate(skills):
            write_trial(folder, task, run, Attempt(clone, reference, skill, chance), turns)


def measure(folder: Path, locscope: str) -> int:
    """It runs apart from `generate`, as a child's peak memory starts from that of its parent."""
    logs = [path.stat().st_size for path in folder.glob("jobs/*/*/agent/*")]
    command = [locscope, "eval", folder / "jobs", "--tasks", folder / "tasks", "--repos", folder / "repos"]
    start = time.perf_counter()
    subprocess.run([*map(str, command), "--out", str(folder / "results"), "--no-cache"], check=True)
    seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{len(logs)} attempts with {sum(logs) / 1e6:.0f} MB of logs, on {os.cpu_count()} cores:", end=" ")
    print(f"{seconds:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of CPU, {peak / 1e6:.0f} MB at the peak")
    return int(peak > MOST_BYTES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    generating, measuring = commands.add_parser("generate"), commands.add_parser("measure")
    generating.add_argument("folder", type=Path)
    generating.add_argument("clones", type=Path, nargs="+")
    for flag, default in [("--tasks", 100), ("--runs", 28), ("--turns", 200)]:
        generating.add_argument(flag, type=int, default=default)
    measuring.add_argument("folder", type=Path)
    measuring.add_argument("locscope")
    given = parser.parse_args()
    if given.command == "measure":
        return measure(given.folder, given.locscope)
    generate(given.folder, given.clones, given.tasks, given.runs, given.turns)
    return 0


if __name__ == "__main__":
    sys.exit(main())
