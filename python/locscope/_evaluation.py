"""Whole runs on a dataset."""

import os
import tempfile
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _arguments as arguments
from . import _native
from ._arguments import StrPath, Words, request
from ._options import Scoring, lists_scoring, scoring
from ._records import Record, Score, parse

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack

Runs: TypeAlias = StrPath | Iterable[StrPath] | Mapping[str, StrPath | Iterable[StrPath]]


@dataclass(frozen=True)
class Evaluation:
    """`summary` is `summary.json`, and `attempts` are the rows of `attempts.jsonl`."""

    summary: Record
    attempts: list[Score]

    def to_dict(self) -> dict[str, Any]:
        """Both, made of plain dicts and lists."""
        return {"summary": self.summary.to_dict(), "attempts": [attempt.to_dict() for attempt in self.attempts]}

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each attempt, with columns such as `function.f1`."""
        import pandas

        return pandas.json_normalize(list(self.attempts))


def absolute_paths(paths: StrPath | Iterable[StrPath]) -> list[str]:
    return [os.path.abspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def named_paths(runs: Runs) -> list[str]:
    if isinstance(runs, Mapping):
        return [f"{name}={path}" for name, parts in runs.items() for path in absolute_paths(parts)]
    return absolute_paths(runs)


def _into(out: StrPath | None, write: Callable[[str], None]) -> Evaluation:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch if out is None else out)
        write(str(folder))
        summary = parse(Record, (folder / "summary.json").read_text(encoding="utf-8"))
        with open(folder / "attempts.jsonl", encoding="utf-8") as rows:
            evaluation = Evaluation(summary, [parse(Score, row) for row in rows])
    for warning in summary.inputs.warnings + summary.warnings:
        warnings.warn(warning, stacklevel=3)
    return evaluation


@lists_scoring
def evaluate(
    tasks: StrPath,
    runs: Runs,
    *,
    repos: StrPath,
    out: StrPath | None = None,
    resolved: Runs = (),
    traces: Runs = (),
    on: Literal["all", "submitted", "common"] = "all",
    baseline: str | Mapping[str, str] | None = None,
    only_id: Words = (),
    only_repo: Words = (),
    only_language: Words = (),
    clone_from: str | None = None,
    config: StrPath | None = None,
    explain: bool = False,
    k: Iterable[int] = (1, 3, 5, 10),
    seed: int = 0,
    resamples: int = 2000,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    cache: bool = True,
    **options: "Unpack[Scoring]",
) -> Evaluation:
    """Score runs on a dataset, as `locscope eval` does.

    `runs`, `resolved` and `traces` are paths, or map each run's name to its path or to the paths of its parts. A run
    may itself be agents' logs, and `traces` adds logs to a run of patches. With `out`, the files stay in that folder,
    and an interrupted call resumes when it is made again. What is passed over becomes a warning. `baseline` names
    the run that all others are compared with, or maps runs to their own baselines. The three `only_` options choose
    some of the tasks.

    Raises `DatasetError`, `RepositoryError` if no task has its clone, or `LocscopeError` if `out` cannot be written.
    """
    threads = arguments.thread_count(threads)
    job = request(
        tasks=os.path.abspath(tasks),
        repos=os.path.abspath(repos),
        clone_from=clone_from,
        runs=named_paths(runs),
        resolved=named_paths(resolved),
        traces=named_paths(traces),
        shard=shard,
        on=on,
        baseline=[baseline] if isinstance(baseline, str) else ["=".join(it) for it in (baseline or {}).items()],
        only_id=arguments.word_list(only_id),
        only_repo=arguments.word_list(only_repo),
        only_language=arguments.word_list(only_language),
        config=config,
        explain=explain,
        k=k,
        seed=seed,
        resamples=resamples,
        **scoring(options),
    )
    return _into(out, lambda folder: _native.evaluate(job | {"out": folder}, threads, cache))


def merge(shards: Iterable[StrPath], *, out: StrPath | None = None) -> Evaluation:
    """Join the folders of all shards into the results of one run. Raises `DatasetError`."""
    return _into(out, lambda folder: _native.merge([os.fspath(shard) for shard in shards], folder))
