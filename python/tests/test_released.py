"""What a release offered in Python is still offered. A later release adds to these tables, and nothing leaves them."""

import dataclasses
import inspect
import pkgutil
import typing
from inspect import Parameter
from pathlib import Path

import pytest

import locscope

STORED = Path(__file__).parents[2] / "tests" / "released" / "7e9cde7"

EXPORTS = """ChangeError DatasetError Evaluation Footprint Guide Index Level Located LocscopeError Record
    RepositoryError Reward Score Task Trace __version__ evaluate guide index locate merge oracle score trace
    GuidedDataset Omissions Repository Stats bench cache guide_tasks locate_tasks omissions oracle_tasks
    stats""".split()

REQUIRED = Parameter.empty
START = dict(repo=None, base=None)
SCORING = dict(roles=None, exclude=(), include=(), ignore_cosmetic=False, outermost=False, strict=False)
GUIDING = dict(level="api", private=False, docs=True, tested=False, roles=None, budget=None, cache=True)
FILES = dict(html=None, config=None)
RANKING = dict(top=10, method="blend", roles=None, cache=True)
DATASET = dict(repos=REQUIRED, out=None, resolved=())
EVALUATING = dict(on="all", clone_from=None, explain=False, k=(1, 3, 5, 10), seed=0, resamples=2000, shard=None)
CHOOSING = dict(only_id=(), only_repo=(), only_language=())


def required(*names):
    return dict.fromkeys(names, REQUIRED)


QUESTION = (required("self", "name") | dict(depth=1), {})

# The arguments that can be given by position, and those that need their name, each with its default.
SIGNATURES = {
    "score": (
        required("reference", "candidate"),
        START | SCORING | dict(reference_has_no_tests=False, explain=False, cache=True) | FILES,
    ),
    "oracle": (required("change"), START),
    "guide": (required("change"), START | GUIDING | dict(tests=None, with_tested=False)),
    "evaluate": (
        required("tasks", "runs"),
        DATASET
        | SCORING
        | EVALUATING
        | CHOOSING
        | dict(traces=(), baseline=None, config=None, threads=None, cache=True),
    ),
    "locate": (dict(text=""), START | RANKING | dict(change=None, uncommitted=False)),
    "trace": (
        required("log"),
        START
        | SCORING
        | dict(reference=None, id=None, reference_has_no_tests=False, explain=False, cache=True)
        | FILES,
    ),
    "merge": (required("shards"), dict(out=None)),
    "index": (dict(repo=None), dict(rev=None, threads=None, cache=True)),
    "omissions": (dict(change=None), START | dict(cache=True)),
    "oracle_tasks": (required("tasks"), dict(repos=REQUIRED, format="locscope")),
    "locate_tasks": (required("tasks"), required("repos") | RANKING),
    "guide_tasks": (
        required("tasks"),
        required("repos", "out") | GUIDING | dict(with_tested=False, from_text=False, top=None),
    ),
    "stats": (required("tasks"), dict(repos=None, method="blend", format="text", cache=True)),
    "bench": (dict(repo=None), dict(threads=None, runs=3, verify=False)),
    "cache": ({}, dict(clear=False)),
    "Repository": (dict(path=None), dict(rev=None, threads=None, cache=True)),
    "ray.evaluate": (required("tasks", "runs"), DATASET | dict(shards=None, threads=1, options=REQUIRED)),
    "Task": (
        required("repo", "reference") | dict(base=None),
        SCORING | dict(weights=None, reference_has_no_tests=False),
    ),
    "Task.score": (required("self", "candidate"), {}),
    "Task.reward": (required("self", "candidate") | dict(weights=None), {}),
    "Index.symbols": (
        required("self") | dict(name=None),
        dict(ignore_case=False, kind=(), path=(), roles=None, signatures=False, outline=None),
    ),
    "Index.edges": (required("self") | dict(kind=None), {}),
    "Index.callers": QUESTION,
    "Index.callees": QUESTION,
    "Index.subtypes": QUESTION,
    "Index.importers": QUESTION,
    "Index.dependents": (QUESTION[0], dict(kind=None)),
    "Index.dependencies": (QUESTION[0], dict(kind=None)),
    "Index.by": (required("self", "unit"), dict(cycles=False, kind=None)),
    "Index.export": (required("self", "format"), dict(by=None, kind=None)),
    "Index.unknown_callers": (required("self", "name"), {}),
    "Index.path": (required("self", "start", "goal"), dict(kind=None)),
    "Evaluation": (required("summary", "attempts"), {}),
    "Evaluation.to_dict": (required("self"), {}),
    "Evaluation.to_pandas": (required("self"), {}),
    "Record.to_dict": (required("self"), {}),
    "__main__.main": ({}, {}),
}

# Each class's base and declared fields.
CLASSES = {
    "Record": (dict, ""),
    "Level": (locscope.Record, "precision recall f1 hit missed extra"),
    "Score": (
        locscope.Record,
        "status repairs unplaced warnings folder file class_ function line added left_out misses extras",
    ),
    "Footprint": (locscope.Record, "status files classes functions warnings"),
    "Guide": (locscope.Record, "markdown tree apis unparsed edits affected order warnings"),
    "Located": (locscope.Record, "files functions confidence notes warnings"),
    "Trace": (locscope.Record, "format turns tokens phases steps seen reading patch funnel score warnings"),
    "Omissions": (locscope.Record, "findings warnings"),
    "GuidedDataset": (locscope.Record, "path guided unguided warnings"),
    "Stats": (locscope.Record, "table task_table tasks mean median n datasets warnings"),
    "Evaluation": (object, "summary attempts"),
    "Reward": (float, "status"),
    "errors.LocscopeError": (Exception, ""),
    "errors.RepositoryError": (locscope.LocscopeError, ""),
    "errors.ChangeError": (locscope.LocscopeError, ""),
    "errors.DatasetError": (locscope.LocscopeError, ""),
}


def test_no_export_is_gone():
    assert [name for name in EXPORTS if name not in locscope.__all__ or not hasattr(locscope, name)] == []


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_released_call_still_fits(name):
    positional, named = SIGNATURES[name]
    parameters = inspect.signature(pkgutil.resolve_name(f"locscope.{name}")).parameters
    in_order = [it.name for it in parameters.values() if it.kind == it.POSITIONAL_OR_KEYWORD]
    assert in_order[: len(positional)] == list(positional)
    released = positional | named
    assert [argument for argument in released if argument not in parameters] == []
    defaults = {argument: default for argument, default in released.items() if default is not REQUIRED}
    assert {argument: parameters[argument].default for argument in defaults} == defaults
    added = [it for it in parameters.values() if it.name not in released]
    assert [it for it in added if it.default is REQUIRED and it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)] == []


@pytest.mark.parametrize("name", CLASSES)
def test_classes_keep_their_bases_and_fields(name):
    base, fields = CLASSES[name]
    kind = pkgutil.resolve_name(f"locscope.{name}")
    assert issubclass(kind, base)
    assert set(fields.split()) - set(typing.get_type_hints(kind)) == set()


def test_an_index_has_its_summary(example):
    assert locscope.index(example / "repo").summary.files > 0


def test_a_repository_counts_the_files_that_it_read(example):
    assert locscope.Repository(example / "repo").files_read == 0


def test_old_shards_merge():
    merged = locscope.merge([STORED / "shard-1", STORED / "shard-2"])
    assert dataclasses.is_dataclass(merged)
    assert merged.summary.evaluation == "b2b98b13c2cda624"
    first = merged.attempts[0]
    assert (first.run, first.instance_id, first.file.f1) == ("careful", "bulk-discount", 0.8)
