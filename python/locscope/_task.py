"""A reference that is analysed once, to score or reward many candidates."""

import json
import math
import os
import warnings
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from . import _arguments as arguments
from . import _native
from ._arguments import Change, StrPath, request
from ._native import LEVELS
from ._options import Scoring, lists_scoring, scoring
from ._records import Score, parse

if TYPE_CHECKING:
    from typing_extensions import Unpack

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=partial(_native.after_fork, False),
        after_in_child=partial(_native.after_fork, True),
    )


class Reward(float):
    """A number from 0 to 1, with the `status` of the candidate that earned it.

    `reference` is the position of the reference that gave it, from 0.
    """

    status: str
    reference: int


def _by_level(weights: Mapping[str, float]) -> list[float]:
    if not isinstance(weights, Mapping):
        raise TypeError(f"weights must map levels to numbers, not be a {type(weights).__name__}")
    values = [float(weights.get(level, 0)) for level in LEVELS]
    if set(weights) - set(LEVELS) or not all(0 <= value < math.inf for value in values) or not any(values):
        raise ValueError(f"weights must map some of {', '.join(LEVELS)} to positive numbers, not {dict(weights)}")
    return values


class Task:
    """One task of a benchmark. It pickles, and threads and forked processes can share it.

    `reference` is patch text, a `Path` or a range. Where a task has several right solutions it is a list of those, and
    a candidate is judged by the one that rewards it most. A candidate is only ever patch text, so a model cannot
    answer with the reference's path or range, and no text raises an exception. `weights` says how much each level's
    F1 counts in a reward; by default files and functions count alike. The other options are those of `score`.

    Raises `RepositoryError`, or `ChangeError` if the reference does not apply whole.
    """

    @lists_scoring
    def __init__(
        self,
        repo: StrPath,
        reference: Change | Sequence[Change],
        base: str | None = None,
        *,
        weights: Mapping[str, float] | None = None,
        reference_has_no_tests: bool = False,
        **options: "Unpack[Scoring]",
    ) -> None:
        self._weights = _by_level({"file": 1, "function": 1} if weights is None else weights)
        folder, references = None if repo is None else os.path.abspath(repo), arguments.changes(reference)
        settings = json.dumps(request(**scoring(options))), reference_has_no_tests
        self._open((folder, base), references, settings)
        revision, ranges = self._native.lasting_names
        references = [name or given for name, given in zip(ranges, references, strict=True)]
        self._recipe = (folder, revision), references, settings
        self._warn_if_nothing_counts(self._weights)

    def _open(
        self, start: tuple[str | None, str | None], references: list[str | bytes], settings: tuple[str, bool]
    ) -> None:
        options = request(**json.loads(settings[0]), reference_has_no_tests=settings[1])
        self._native = _native.Task(start, references, options)

    def _warn_if_nothing_counts(self, levels: list[float]) -> None:
        if not self._native.can_reward(levels):
            warnings.warn("the reference edits no existing code that counts, so every reward is 0", stacklevel=3)

    def score(self, candidate: str | bytes | None) -> Score:
        """The same as `locscope.score` gives: a candidate that applies in part is scored as far as it applies."""
        return parse(Score, self._native.score(arguments.patch_bytes(candidate), self._weights))

    def reward(self, candidate: str | bytes | None, weights: Mapping[str, float] | None = None) -> Reward:
        """The weighted mean of the levels' F1, over the levels at which the reference has something.

        A candidate that does not apply whole gets 0. Edits of comments, layout or modes alone earn nothing.
        """
        levels = self._weights if weights is None else _by_level(weights)
        value, status, reference = self._native.reward(arguments.patch_bytes(candidate), levels)
        if weights is not None and not value:
            self._warn_if_nothing_counts(levels)
        reward = Reward(value)
        reward.status = status
        reward.reference = reference
        return reward

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        start, references, settings = state["_recipe"]
        # An older pickle holds a single reference, and not a list.
        self._recipe = start, references if isinstance(references, list) else [references], settings
        self._open(*self._recipe)
