"""A whole repository's definitions and graph."""

from typing import Any, Literal

from . import _native
from ._arguments import StrPath, Words, request, thread_count, word_list
from ._records import Record, parse, parse_rows
from ._repository import Repo, opened

_ANY_DEPTH = 2**32 - 1


class Index:
    """What `index` gives. `summary` has the fields of `locscope index --json`.

    A question takes a path or an id, or any end of one such as `"Cart.total"`, and raises `ValueError` unless exactly
    one thing fits. It follows up to `depth` edges, or any number with `None`. `kind` names the edges to follow.
    """

    def __init__(self, native: _native.Index) -> None:
        self._native = native
        self.summary = parse(Record, native.summary())

    def symbols(
        self,
        name: str | None = None,
        *,
        ignore_case: bool = False,
        kind: Words = (),
        path: Words = (),
        roles: Words | None = None,
        signatures: bool = False,
        outline: str | None = None,
    ) -> list[Record]:
        """The rows of `locscope symbols --json`, with the same options. `name` is a glob."""
        paths = [path] if isinstance(path, str) else path
        filters = request(name=name, ignore_case=ignore_case, kind=word_list(kind), path=paths, roles=roles)
        return parse_rows(self._native.symbols(filters | request(signatures=signatures, outline=outline)))

    def edges(self, kind: Words | None = None) -> list[Record]:
        """The rows of `locscope graph --json`, of some kinds such as `"calls"` or of all."""
        return self._ask(kind=kind)

    def callers(self, name: str, depth: int | None = 1) -> list[Record]:
        """The rows of `locscope graph --callers NAME --json`. See also `unknown_callers`."""
        return self._ask(depth, callers=name)

    def callees(self, name: str, depth: int | None = 1) -> list[Record]:
        """The calls that it, or anything in it, makes."""
        return self._ask(depth, callees=name)

    def subtypes(self, name: str, depth: int | None = 1) -> list[Record]:
        """What inherits from a class, or overrides a method."""
        return self._ask(depth, subtypes=name)

    def importers(self, name: str, depth: int | None = 1) -> list[Record]:
        """The imports of it, or of anything in it."""
        return self._ask(depth, importers=name)

    def dependents(self, name: str, depth: int | None = 1, *, kind: Words | None = None) -> list[Record]:
        """The edges that lead to it, by default of every kind but `contains`."""
        return self._ask(depth, kind, dependents=name)

    def dependencies(self, name: str, depth: int | None = 1, *, kind: Words | None = None) -> list[Record]:
        """The edges that lead from it, by default of every kind but `contains`."""
        return self._ask(depth, kind, dependencies=name)

    def unknown_callers(self, name: str) -> list[Record]:
        """The calls of its name on values of unknown type. Any of them may be a further caller."""
        return self._ask(callers=name, unknown=True)

    def path(self, start: str, goal: str, *, kind: Words | None = None) -> list[Record] | None:
        """A shortest chain of references, or `None` if there is none."""
        steps = self._graph("jsonl", kind, path=[start, goal])
        return None if steps is None else parse_rows(steps)

    def by(self, unit: Literal["file", "folder"], *, cycles: bool = False, kind: Words | None = None) -> list[Record]:
        """The dependencies between files or folders, or only those that lie on a cycle."""
        return self._ask(kind=kind, by=unit, cycles=cycles)

    def export(
        self,
        format: Literal["dot", "graphml"],
        *,
        by: Literal["file", "folder"] | None = None,
        kind: Words | None = None,
    ) -> str:
        """The edges, or the dependencies between files or folders, for Graphviz or for a graph library."""
        return self._graph(format, kind, by=by) or ""

    def _ask(self, depth: int | None = 1, kind: Words | None = None, **question: Any) -> list[Record]:
        if depth is not None and depth < 1:
            raise ValueError("depth must be 1 or more, or None for no limit")
        return parse_rows(self._graph("jsonl", kind, depth=min(depth or _ANY_DEPTH, _ANY_DEPTH), **question) or "")

    def _graph(self, format: str, kind: Words | None, **question: Any) -> str | None:
        return self._native.graph(request(kind=word_list(kind or ()), **question), format)


def index(repo: Repo = None, *, rev: str | None = None, threads: int | None = None, cache: bool = True) -> Index:
    """Build the graph of a folder, a working tree or a revision, or bring an open `Repository`'s up to date.

    Without `repo`, it is the git working tree that holds the current folder, or else that folder. Raises
    `RepositoryError`.
    """
    return Index(opened(repo, cache, rev, threads).index())


def bench(repo: StrPath | None = None, *, threads: int | None = None, runs: int = 3, verify: bool = False) -> Record:
    """Time the index of a tree, as `locscope bench --json` does. Raises `RepositoryError`."""
    return parse(Record, opened(repo, False).bench(request(threads=thread_count(threads), runs=runs, verify=verify)))


def cache(*, clear: bool = False) -> Record:
    """Tell where the cache lies and how large it is, after removing its files if `clear` is set."""
    return parse(Record, _native.cache(clear))
