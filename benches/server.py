"""Measures the server on Linux: each tool's answer after one edit against a cold index, and memory over many edits.

python benches/server.py LOCSCOPE WORKING_TREE [EDITS]

WORKING_TREE is a git working tree of the JDK's source. One of its files is edited, and put back at the end.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

QUESTIONS: dict[str, dict[str, str]] = {
    "symbols": {"name": "setEmptyValue"},
    "callers": {"name": "StringJoiner.setEmptyValue"},
    "locate": {"text": "StringJoiner.merge drops the prefix when the other joiner is empty"},
    "omissions": {},
}
REPEATS = 5


class Server:
    def __init__(self, locscope: str, tree: str) -> None:
        command = [locscope, "mcp", "--repo", tree]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        client = {"name": "bench", "version": "1"}
        self.request("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})

    def request(self, method: str, params: object) -> str:
        assert self.process.stdin and self.process.stdout
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        print(json.dumps(message), file=self.process.stdin, flush=True)
        line: str = self.process.stdout.readline()
        if json.loads(line).get("result", {"isError": True}).get("isError"):
            raise RuntimeError(line)
        return line

    def ask(self, tool: str, arguments: dict[str, str] | None = None) -> str:
        return self.request("tools/call", {"name": tool, "arguments": arguments or QUESTIONS[tool]})

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6

    def timed(self, tool: str, prepare: Callable[[], object]) -> tuple[float, float]:
        """The median wall time, and the mean CPU time with what is freed after the answer."""
        walls, cpu = [], self.cpu_seconds()
        for _ in range(REPEATS):
            prepare()
            start = time.perf_counter()
            self.ask(tool)
            walls.append(time.perf_counter() - start)
            time.sleep(0.1)
        return statistics.median(walls), (self.cpu_seconds() - cpu) / REPEATS


def cold_index(locscope: str, tree: str) -> tuple[float, float]:
    """Wall and CPU time, with an empty cache."""
    before, start = os.times(), time.perf_counter()
    subprocess.run([locscope, "index", tree], check=True, capture_output=True)
    wall, after = time.perf_counter() - start, os.times()
    return wall, after.children_user + after.children_system - before.children_user - before.children_system


def measure(locscope: str, tree: str, edit: Callable[[], str], edits: int) -> None:
    cold_wall, cold_cpu = cold_index(locscope, tree)
    print(f"cold index: {cold_wall:.3f} s wall, {cold_cpu:.3f} s CPU")
    server = Server(locscope, tree)
    with server.process:
        for tool in QUESTIONS:
            edit()
            server.ask(tool)
            for label, prepare in [("one edit", edit), ("no edit", lambda: "")]:
                wall, cpu = server.timed(tool, prepare)
                shares = f"{wall:.3f} s wall ({wall / cold_wall:.0%}), {cpu:.3f} s CPU ({cpu / cold_cpu:.0%})"
                print(f"{tool}, {label}: {shares}", flush=True)
        for number in range(1, edits + 1):
            name = edit()
            if f"StringJoiner.{name}" not in server.ask("symbols", {"name": name}):
                raise RuntimeError(f"edit {number} was not seen")
            if number % 10 == 0:
                for tool in QUESTIONS:
                    server.ask(tool)
            if number % max(edits // 10, 1) == 0:
                print(f"after {number} edits: {server.megabytes():.0f} MB resident", flush=True)


def main() -> int:
    if len(sys.argv) not in (3, 4):
        print(__doc__, file=sys.stderr)
        return 2
    locscope, tree = sys.argv[1:3]
    path = next(Path(tree).rglob("java/util/StringJoiner.java"))
    original = path.read_bytes()

    def edit() -> str:
        """Adds a method, in place of the one that was added before, and gives its name."""
        name = f"added{time.monotonic_ns()}"
        path.write_bytes(original.rpartition(b"}")[0] + f"    int {name}() {{ return length(); }}\n}}\n".encode())
        return name

    with tempfile.TemporaryDirectory() as cache:
        os.environ["LOCSCOPE_CACHE"] = cache
        try:
            measure(locscope, tree, edit, int(sys.argv[3]) if len(sys.argv) == 4 else 1000)
        finally:
            path.write_bytes(original)
    return 0


if __name__ == "__main__":
    sys.exit(main())
