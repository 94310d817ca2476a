"""Ranked places, with no reference."""

import json
from typing import Literal

from . import _arguments as arguments
from . import _native
from ._arguments import Change, StrPath, Words
from ._records import Located, parse


def locate(
    text: str = "",
    *,
    change: Change | None = None,
    repo: StrPath | None = None,
    base: str | None = None,
    top: int = 10,
    method: Literal["blend", "bm25"] = "blend",
    roles: Words | None = None,
    cache: bool = True,
) -> Located:
    """Rank the existing files and functions that a task most likely has to edit.

    `text` is the task's text, and `change` holds the edits so far: patch text, a `Path` or a range. Give either or
    both. The other options are those of `locscope locate`.

    Raises `ValueError` if there is nothing to rank by, `RepositoryError`, or `ChangeError` if nothing of the change
    applies.
    """
    settings = json.dumps({"top": top, "method": method, "roles": arguments.role_list(roles), "cache": cache})
    edits = None if change is None else arguments.change(change)
    return parse(Located, _native.locate(arguments.start(repo, base), text.encode(errors="replace"), edits, settings))
