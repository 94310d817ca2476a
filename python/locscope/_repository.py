"""A repository that stays open."""

import os
from typing import TypeAlias

from . import _native
from ._arguments import StrPath, thread_count


class Repository:
    """A folder, a working tree or a bare repository, kept open for many questions. Give it as `repo` to any function.

    It builds its index, and the words that `locate` ranks by, when they are first needed. Every answer is of the files
    as they are at that moment, and only those that changed are read again. With `rev`, the answers are of that
    revision. Without `path`, it is the git working tree that holds the current folder, or else that folder.

    Raises `RepositoryError`.
    """

    def __init__(
        self, path: StrPath | None = None, *, rev: str | None = None, threads: int | None = None, cache: bool = True
    ) -> None:
        self._native = _native.Repository(_absolute(path), rev, thread_count(threads), cache, True)

    @property
    def files_read(self) -> int:
        """How often a file was read from its folder, to index it or to take its words."""
        return self._native.files_read()


Repo: TypeAlias = StrPath | Repository | None


def _absolute(path: StrPath | None) -> str | None:
    return None if path is None else os.path.abspath(path)


def opened(repo: Repo, cache: bool, rev: str | None = None, threads: int | None = None) -> _native.Repository:
    """An open repository has its own cache, revision and threads. A path is opened for one question."""
    if not isinstance(repo, Repository):
        return _native.Repository(_absolute(repo), rev, thread_count(threads), cache, False)
    if not cache or rev is not None or threads is not None:
        raise ValueError("give cache, rev and threads when the Repository is opened")
    return repo._native
