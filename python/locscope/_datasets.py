"""Gold locations, guides, rankings and difficulty for all tasks of a dataset.

`repos` holds the clones, and `clone_from` and the three `only_` options are those of `evaluate`. What is passed over
becomes a warning. Each function raises `DatasetError`, or `RepositoryError` if no task has its clone.
"""

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _native
from ._arguments import StrPath, Words, request, word_list
from ._evaluation import Runs, named_paths
from ._records import GuidedDataset, Record, Stats, parse, parse_rows

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Choosing(TypedDict, total=False):
    clone_from: str | None
    only_id: Words
    only_repo: Words
    only_language: Words


def _choice(repos: StrPath | None, given: Mapping[str, Any]) -> dict[str, Any]:
    for name in given.keys() - Choosing.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    return request(repos=repos, **{name: it if name == "clone_from" else word_list(it) for name, it in given.items()})


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=3)


def oracle_tasks(
    tasks: StrPath,
    *,
    repos: StrPath,
    format: Literal["locscope", "locagent"] = "locscope",
    **choice: "Unpack[Choosing]",
) -> list[Record]:
    """The rows of `locscope oracle --tasks`: what each task's reference touches."""
    rows, messages = _native.oracle_tasks(request(tasks=tasks, format=format) | _choice(repos, choice))
    _warn(messages)
    return parse_rows(rows)


def locate_tasks(
    tasks: StrPath,
    *,
    repos: StrPath,
    top: int = 10,
    method: Literal["blend", "bm25"] = "blend",
    roles: Words | None = None,
    cache: bool = True,
    **choice: "Unpack[Choosing]",
) -> list[Record]:
    """The rows of `locscope locate --tasks`: each task's ranking, from its text."""
    given = request(tasks=tasks, top=top, method=method, roles=roles)
    rows, messages = _native.locate_tasks(given | _choice(repos, choice), cache)
    _warn(messages)
    return parse_rows(rows)


def guide_tasks(
    tasks: StrPath,
    *,
    repos: StrPath,
    out: StrPath,
    level: Literal["tree", "api", "full"] = "api",
    private: bool = False,
    docs: bool = True,
    tested: bool = False,
    with_tested: bool = False,
    roles: Words | None = None,
    budget: int | None = None,
    from_text: bool = False,
    top: int | None = None,
    cache: bool = True,
    **choice: "Unpack[Choosing]",
) -> GuidedDataset:
    """Copy a dataset into `out`, with a guide after each task's text, as `locscope guide --tasks` does."""
    if top is not None and not from_text:
        raise ValueError("top needs from_text")
    if from_text and (level != "api" or private or not docs or tested or with_tested or budget is not None):
        raise ValueError("from_text takes none of level, private, docs, tested, with_tested and budget")
    given = request(tasks=tasks, out=out, roles=roles, budget=budget, from_text=from_text, top=top)
    detail = request(level=level, private=private, no_docs=not docs, tested=tested, with_tested=with_tested)
    text, messages = _native.guide_tasks(given | detail | _choice(repos, choice), cache)
    result = parse(GuidedDataset, text)
    _warn(messages + result.warnings)
    return result


def stats(
    tasks: Runs,
    *,
    repos: StrPath | None = None,
    method: Literal["blend", "bm25"] = "blend",
    format: Literal["text", "markdown", "latex", "csv"] = "text",
    cache: bool = True,
    **choice: "Unpack[Choosing]",
) -> Stats:
    """Tell how hard datasets are, as `locscope stats` does. `tasks` are paths, or map names to paths."""
    given = request(tasks=named_paths(tasks), method=method)
    text, table, task_table = _native.stats(given | _choice(repos, choice), format, cache)
    result = parse(Stats, text)
    result.table, result.task_table = table, task_table
    _warn(result.warnings)
    return result
