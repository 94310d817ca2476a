"""Turns callers' arguments into what the native module takes."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias, cast

from .errors import ChangeError

StrPath: TypeAlias = str | os.PathLike[str]
Change: TypeAlias = str | bytes | os.PathLike[str]
Words: TypeAlias = str | Iterable[str]

MOST_PATCH_BYTES = 64 << 20
RANGE = re.compile(r"[^\s.]\S{0,255}\.\.\S{0,255}[^\s.]")


def patch_bytes(patch: str | bytes | None) -> bytes:
    """Models write lone surrogates, and files read with `surrogateescape` hold bytes in them."""
    if patch is None or isinstance(patch, bytes):
        return patch or b""
    if not isinstance(patch, str):
        raise TypeError(f"a patch must be text or bytes, not {type(patch).__name__}")
    try:
        return patch.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return patch.encode(errors="replace")


def change(given: Change) -> str | bytes:
    """A range as text, or a patch as bytes. Text never names a file."""
    if isinstance(given, os.PathLike):
        try:
            with Path(given).open("rb") as file:
                # One byte past the limit is enough to be refused.
                return file.read(MOST_PATCH_BYTES + 1)
        except OSError as error:
            raise ChangeError(f"{given}: cannot be read ({error.strerror}). Give a patch file.") from error
    if isinstance(given, str) and RANGE.fullmatch(given):
        return given
    return patch_bytes(given)


def changes(given: Change | Sequence[Change]) -> list[str | bytes]:
    if isinstance(given, str | bytes) or not isinstance(given, Sequence):
        return [change(given)]
    return [change(each) for each in cast(Sequence[Change], given)]


def request(**fields: Any) -> dict[str, Any]:
    """A request for the native module. It knows the defaults, so what is `None` is left out."""
    return {name: _plain(value) for name, value in fields.items() if value is not None}


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [_plain(each) for each in value]
    return value


def thread_count(threads: int | None) -> int | None:
    if threads is not None and threads < 1:
        raise ValueError(f"threads must be 1 or more, not {threads}")
    return threads


def word_list(words: Words) -> list[str]:
    return words.split(",") if isinstance(words, str) else list(words)
