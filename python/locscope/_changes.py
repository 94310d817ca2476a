"""One change, a pair of them, or a log.

A change is patch text, a `Path` to a patch, or a range such as `"main..fix"`. `repo` is a working tree, a bare
repository, a plain folder or an open `Repository`. `base` is the revision that patches start from; by default it is the
start of a range, or else the folder's files as they stand. No `locscope.toml` is read unless `config` names it.
"""

from typing import TYPE_CHECKING, Literal

from . import _arguments as arguments
from ._arguments import Change, StrPath, Words, request
from ._options import Scoring, lists_scoring, scoring
from ._records import Footprint, Guide, Located, Omissions, Score, Trace, parse
from ._repository import Repo, opened

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _change(given: Change | None) -> str | bytes | None:
    return None if given is None else arguments.change(given)


@lists_scoring
def score(
    reference: Change,
    candidate: Change,
    *,
    repo: Repo = None,
    base: str | None = None,
    reference_has_no_tests: bool = False,
    explain: bool = False,
    html: StrPath | None = None,
    config: StrPath | None = None,
    cache: bool = True,
    **options: "Unpack[Scoring]",
) -> Score:
    """Compare where a candidate changed code with where the reference did.

    Each change is patch text, a `Path` or a range such as `"main..fix"`, so give a model's answers to `Task` instead.
    The options are those of `locscope score`. `reference_has_no_tests` takes no file of the reference for a test, as
    `evaluate` does where a dataset has split the tests off. `explain` indexes the repository, through the `cache`.

    Raises `RepositoryError`, or `ChangeError` if the reference does not apply whole.
    """
    changes = request(reference=arguments.change(reference), candidate=arguments.change(candidate), base=base)
    settings = request(reference_has_no_tests=reference_has_no_tests, config=config, **scoring(options))
    return parse(Score, opened(repo, cache).score(changes | settings | request(explain=explain, html=html)))


@lists_scoring
def trace(
    log: StrPath,
    *,
    repo: Repo = None,
    base: str | None = None,
    reference: Change | None = None,
    id: str | None = None,
    reference_has_no_tests: bool = False,
    explain: bool = False,
    html: StrPath | None = None,
    config: StrPath | None = None,
    cache: bool = True,
    **options: "Unpack[Scoring]",
) -> Trace:
    """Read an agent's log: what each turn was spent on, and which lines of `repo` the model saw.

    `log` is a file's path, and `id` chooses a task in a file that has the logs of several. With a `reference`, the
    log's own patch is scored, and each file and function of the reference gets the furthest stage that it reached. The
    other options are those of `score`. Nothing in the log is run, and the result holds none of its text.

    Raises `DatasetError` if the log cannot be read, `RepositoryError`, or `ChangeError` if the reference does not apply
    whole.
    """
    given = request(log=log, id=id, reference=_change(reference), base=base, explain=explain, html=html)
    settings = request(reference_has_no_tests=reference_has_no_tests, config=config, **scoring(options))
    result = parse(Trace, opened(repo, cache).trace(given | settings))
    if result.score is not None:
        result["score"] = Score(result.score)
    return result


def oracle(change: Change, *, repo: Repo = None, base: str | None = None) -> Footprint:
    """List the files, classes and functions that a change adds, modifies or deletes, in every role.

    Raises `RepositoryError`, or `ChangeError` if nothing of the change applies.
    """
    return parse(Footprint, opened(repo, True).oracle(request(change=arguments.change(change), base=base)))


def guide(
    change: Change,
    *,
    repo: Repo = None,
    base: str | None = None,
    level: Literal["tree", "api", "full"] = "api",
    private: bool = False,
    docs: bool = True,
    tested: bool = False,
    with_tested: bool = False,
    tests: str | bytes | None = None,
    roles: Words | None = None,
    budget: int | None = None,
    cache: bool = True,
) -> Guide:
    """Write hints that say where a change goes and what it declares, and never how it works.

    The options are those of `locscope guide`; `tests` is the text of a patch of tests, for `tested` or
    `with_tested`.

    Raises `ValueError` for options that do not go together, `RepositoryError`, or `ChangeError` if the change does
    not apply whole.
    """
    if tested and with_tested:
        raise ValueError("give either tested or with_tested")
    if tests is not None and not (tested or with_tested):
        raise ValueError("tests needs tested or with_tested")
    given = request(change=arguments.change(change), base=base, tests=arguments.patch_bytes(tests), budget=budget)
    detail = request(level=level, private=private, no_docs=not docs, tested=tested, with_tested=with_tested)
    text, markdown = opened(repo, cache).guide(given | detail | request(roles=roles))
    result = parse(Guide, text)
    result.markdown = markdown
    return result


def omissions(
    change: Change | None = None, *, repo: Repo = None, base: str | None = None, cache: bool = True
) -> Omissions:
    """Tell what a change leaves out, with no reference.

    Without a change, or with a patch that the working tree already holds, it is all the work since the branch left its
    upstream or the default branch, or since `base`. Where `changed_files` is 0, nothing was checked.

    Raises `RepositoryError`, or `ChangeError` if the change does not apply whole.
    """
    return parse(Omissions, opened(repo, cache).omissions(request(change=_change(change), base=base)))


def locate(
    text: str = "",
    *,
    change: Change | None = None,
    uncommitted: bool = False,
    repo: Repo = None,
    base: str | None = None,
    top: int = 10,
    method: Literal["blend", "bm25"] = "blend",
    roles: Words | None = None,
    cache: bool = True,
) -> Located:
    """Rank the existing files and functions that a task most likely has to edit.

    `text` is the task's text, and `change` holds the edits so far: patch text, a `Path` or a range. Give either or
    both. `uncommitted` takes the edits from the working tree. The other options are those of `locscope locate`.

    Raises `ValueError` if there is nothing to rank by, `RepositoryError`, or `ChangeError` if nothing of the change
    applies.
    """
    if uncommitted and change is not None:
        raise ValueError("give either change or uncommitted")
    words = [text.encode(errors="replace").decode()]
    given = request(words=words, change=_change(change), uncommitted=uncommitted, base=base)
    return parse(Located, opened(repo, cache).locate(given | request(top=top, method=method, roles=roles)))
