"""Results: the commands' JSON, with its keys as attributes too."""

import json
from typing import Any, TypeVar

R = TypeVar("R", bound="Record")


class Record(dict[str, Any]):
    """A dict whose keys are attributes too. `class` and `from` are spelled `class_` and `from_`.

    A list of records loads with `pandas.json_normalize` or `pandas.DataFrame`.
    """

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name.removesuffix("_")]
        except KeyError:
            raise AttributeError(f"{name} is none of {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*self, *super().__dir__()]

    def to_dict(self) -> dict[str, Any]:
        """A copy made of plain dicts and lists."""
        return dict(json.loads(json.dumps(self)))


class Level(Record):
    """Two sets compared. The figures are `None` where the reference's set is empty or unknown."""

    precision: float | None
    recall: float | None
    f1: float | None
    hit: list[str]
    missed: list[str]
    extra: list[str]


class Score(Record):
    """How far a candidate changed what the reference changed. `misses` and `extras` come with `explain=True`."""

    status: str
    repairs: list[str]
    unplaced: list[Record]
    warnings: list[Record]
    folder: Level
    file: Level
    class_: Level
    function: Level
    line: Level
    added: Record
    left_out: list[Record]
    misses: list[Record]
    extras: list[Record]


class Footprint(Record):
    """What a change adds, modifies and deletes. Without a repository, only its files are known."""

    status: str
    files: list[Record]
    classes: list[Record] | None
    functions: list[Record] | None
    warnings: list[Record]


class Guide(Record):
    """Hints for a change. `markdown` is the text to append to a task."""

    markdown: str
    tree: list[Record]
    apis: list[Record]
    unparsed: list[str]
    edits: list[str]
    affected: list[Record]
    order: list[str]
    warnings: list[Record]


class Located(Record):
    """Ranked files and functions, the likeliest first, each with its `score` and `evidence`.

    `likely` has the `files` and `functions` that are more likely to be edited than not. It is `None` where no chances
    are calibrated, as with a change or with plain BM25.
    """

    files: list[Record]
    functions: list[Record]
    likely: Record | None
    confidence: str | None
    notes: list[str]
    warnings: list[Record]


class Omissions(Record):
    """What a change leaves out. Findings are sure, and suggestions are likely."""

    changed_files: int
    findings: list[Record]
    suggestions: list[Record]
    warnings: list[Record]


class GuidedDataset(Record):
    """Where a dataset's guided copy lies, and the ids of the tasks that got no guide."""

    path: str
    guided: int
    unguided: list[str]
    warnings: list[str]


class Stats(Record):
    """How hard datasets are. `table` has the means and medians, and `task_table` a row for each task."""

    table: str
    task_table: str
    tasks: int
    mean: Record
    median: Record
    n: Record
    datasets: list[Record]
    warnings: list[str]


class Trace(Record):
    """What each turn of a log was spent on, and what the model saw. A count that the log lacks is `None`.

    `seen` and `reading` need a repository, and `patch`, `funnel` and `score` need a reference. Where the log's
    patch is not known, the score's status is `error`.
    """

    format: str
    turns: int
    prompts: int | None
    tokens: Record
    phases: Record
    steps: list[Record]
    seen: list[Record] | None
    reading: Record | None
    patch: str | None
    funnel: Record | None
    score: Score | None
    warnings: list[str]


def _record(fields: dict[str, Any]) -> Record:
    return Level(fields) if "missed" in fields and "f1" in fields else Record(fields)


def parse(kind: type[R], text: str) -> R:
    return kind(json.loads(text, object_hook=_record))


def parse_rows(lines: str) -> list[Record]:
    """One call of the parser is much faster than one for each of millions of lines."""
    return list(json.loads("[" + lines.rstrip("\n").replace("\n", ",") + "]", object_hook=Record))
