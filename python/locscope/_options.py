"""The options that say what counts in a score. Every function that scores takes them as keywords."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypedDict, TypeVar

from ._arguments import Words

F = TypeVar("F", bound=Callable[..., Any])


class Scoring(TypedDict, total=False):
    """They mean what the flags of `locscope score` do."""

    roles: Words | None
    exclude: Words
    include: Words
    ignore_cosmetic: bool
    outermost: bool
    strict: bool


DEFAULTS: Scoring = {
    "roles": None,
    "exclude": (),
    "include": (),
    "ignore_cosmetic": False,
    "outermost": False,
    "strict": False,
}


def scoring(given: Mapping[str, Any]) -> dict[str, Any]:
    """As the native module takes them. A single text stands for a list of one."""
    for name in given.keys() - DEFAULTS.keys():
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    lists = {name for name, default in DEFAULTS.items() if default == ()}
    return {name: [value] if name in lists and isinstance(value, str) else value for name, value in given.items()}


def lists_scoring(function: F) -> F:
    """Lets `help` show each option in the place of `**options`."""
    signature = inspect.signature(function)
    own = [it for it in signature.parameters.values() if it.kind != it.VAR_KEYWORD]
    more = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=value) for name, value in DEFAULTS.items()]
    vars(function)["__signature__"] = signature.replace(parameters=own + more)
    return function
