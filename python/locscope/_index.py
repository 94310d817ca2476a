"""A whole repository's definitions and graph."""

import os

from . import _native
from ._arguments import StrPath, thread_count
from ._records import Record, parse, parse_list

_ANY_DEPTH = 2**32 - 1


class Index:
    """What `index` gives. `summary` has the fields of `locscope index --json`.

    A question takes a path or an id, or any end of one such as `"Cart.total"`, and raises `ValueError` unless exactly
    one thing fits. It follows up to `depth` edges, or any number with `None`.
    """

    def __init__(self, native: _native.Index) -> None:
        self._native = native
        self.summary = parse(Record, native.summary())

    def symbols(self) -> list[Record]:
        """The rows of `locscope symbols --json`."""
        return parse_list(self._native.symbols())

    def edges(self, kind: str | None = None) -> list[Record]:
        """The rows of `locscope graph --json`, of one kind such as `"calls"` or of all."""
        return parse_list(self._native.edges(kind))

    def callers(self, name: str, depth: int | None = 1) -> list[Record]:
        """The rows of `locscope graph --callers NAME --json`. See also `unknown_callers`."""
        return self._ask("callers", name, depth)

    def callees(self, name: str, depth: int | None = 1) -> list[Record]:
        """The calls that it, or anything in it, makes."""
        return self._ask("callees", name, depth)

    def subtypes(self, name: str, depth: int | None = 1) -> list[Record]:
        """What inherits from a class, or overrides a method."""
        return self._ask("subtypes", name, depth)

    def dependents(self, name: str, depth: int | None = 1) -> list[Record]:
        """The edges that lead to it, of every kind but `contains`."""
        return self._ask("dependents", name, depth)

    def dependencies(self, name: str, depth: int | None = 1) -> list[Record]:
        """The edges that lead from it, of every kind but `contains`."""
        return self._ask("dependencies", name, depth)

    def unknown_callers(self, name: str) -> list[Record]:
        """The calls of its name on values of unknown type. Any of them may be a further caller."""
        return parse_list(self._native.unknown_callers(name))

    def path(self, start: str, goal: str) -> list[Record] | None:
        """A shortest chain of references, or `None` if there is none."""
        steps = self._native.path(start, goal)
        return None if steps is None else parse_list(steps)

    def _ask(self, question: str, name: str, depth: int | None) -> list[Record]:
        if depth is not None and depth < 1:
            raise ValueError("depth must be 1 or more, or None for no limit")
        return parse_list(self._native.ask(question, name, min(depth or _ANY_DEPTH, _ANY_DEPTH)))


def index(
    repo: StrPath | None = None, *, rev: str | None = None, threads: int | None = None, cache: bool = True
) -> Index:
    """Build the graph of a folder, a working tree or a revision. Raises `RepositoryError`.

    Without `repo`, it is the git working tree that holds the current folder, or else that folder.
    """
    return Index(_native.Index(None if repo is None else os.fspath(repo), rev, thread_count(threads), cache))
