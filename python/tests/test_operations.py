"""Each operation gives what the command prints."""

import json
import shutil
import subprocess
import sys

import pytest

import locscope


def printed(*words):
    command = [sys.executable, "-m", "locscope", *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def rows(*words):
    return [json.loads(line) for line in printed(*words).splitlines()]


def test_omissions_checks_committed_work_and_a_patch_that_is_held(repository, tmp_path):
    folder = shutil.copytree(repository, tmp_path / "copy")
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run([*git, "checkout", "-qB", "main"], check=True)
    subprocess.run([*git, "checkout", "-qb", "feature"], check=True)
    (folder / "shop" / "prices.py").write_text("")
    patch = subprocess.check_output([*git, "diff"], text=True)
    subprocess.run([*git, "commit", "-qam", "Empty the prices"], check=True)
    found = locscope.omissions(repo=folder)
    assert found.changed_files == 1 and found.findings[0].path == "shop/cart.py"
    assert locscope.omissions(patch, repo=locscope.Repository(folder, cache=False)) == found
    assert locscope.omissions(repo=folder, base="HEAD").changed_files == 0


def test_an_open_repository_keeps_up_with_edits(repository, tmp_path):
    folder = shutil.copytree(repository, tmp_path / "copy")
    repo = locscope.Repository(folder, cache=False)
    assert locscope.omissions(repo=repo).findings == []
    assert len(locscope.index(repo).callers("unit_price")) > 0
    (folder / "shop" / "prices.py").write_text("")
    found = locscope.omissions(repo=repo)
    assert found.findings and found == json.loads(printed("omissions", "--repo", folder, "--json"))
    assert locscope.index(repo).symbols("unit_price") == []
    located = locscope.locate(uncommitted=True, repo=repo)
    assert located == json.loads(printed("locate", "--change", "--repo", folder, "--json"))
    assert repo.files_read > 0
    with pytest.raises(ValueError, match="when the Repository is opened"):
        locscope.index(repo, rev="HEAD")


def test_questions_take_the_options_of_the_command(example):
    repo = example / "repo"
    index = locscope.index(repo)
    for answer, words in [
        (index.importers("prices.py"), "graph --importers prices.py"),
        (index.dependents("unit_price", kind="calls"), "graph --dependents unit_price --kind calls"),
        (index.by("file"), "graph --by file"),
        (index.symbols("UNIT_*", ignore_case=True, signatures=True), "symbols --name UNIT_* -i --signatures"),
        (index.symbols(kind="class", path="shop"), "symbols --kind class --path shop"),
    ]:
        assert answer and answer == rows(*words.split(), "--repo", repo, "--json")
    assert index.export("dot", by="file") == printed("graph", repo, "--by", "file", "--format", "dot")


def test_datasets_give_what_the_command_gives(example, tmp_path):
    tasks, repos = example / "tasks.jsonl", example.parent
    flags = ["--tasks", tasks, "--repos", repos]
    assert locscope.oracle_tasks(tasks, repos=repos) == rows("oracle", *flags)
    with pytest.warns(UserWarning, match="no history"):
        located = locscope.locate_tasks(tasks, repos=repos, top=2, only_id="bulk-*")
    assert len(located) == 1 and located == rows("locate", *flags, "--top", "2", "--only-id", "bulk-*")
    stats = locscope.stats(tasks, repos=repos, format="markdown")
    assert stats == json.loads(printed("stats", *flags, "--json"))
    assert stats.table == printed("stats", *flags, "--format", "markdown")
    assert locscope.guide_tasks(tasks, repos=repos, out=tmp_path / "one", level="tree").guided == 3
    printed("guide", *flags, "--out", tmp_path / "two", "--level", "tree")
    assert (tmp_path / "one" / "tasks.jsonl").read_bytes() == (tmp_path / "two" / "tasks.jsonl").read_bytes()


def test_a_score_takes_a_page_and_a_file_of_settings(example, tmp_path):
    (tmp_path / "settings.toml").write_text('exclude = ["billing"]')
    changes = example / "reference.patch", example / "agent.patch"
    score = locscope.score(*changes, repo=example / "repo", config=tmp_path / "settings.toml", html=tmp_path / "a.html")
    assert score.file.recall == 1 and "locscope report" in (tmp_path / "a.html").read_text()
    with pytest.raises(locscope.LocscopeError, match="would be replaced"):
        locscope.score(*changes, repo=example / "repo", html=tmp_path / "settings.toml")
    assert locscope.Task(example / "repo", changes[0], include="shop").reward(changes[1].read_text()) == 1
    with pytest.raises(TypeError, match="outmost"):
        locscope.score(*changes, outmost=True)


def test_the_cache_and_the_benchmark(example):
    assert locscope.cache(clear=True).bytes == 0
    assert locscope.bench(example / "repo", runs=1).files == locscope.index(example / "repo").summary.files


def test_options_that_the_command_refuses_together_are_not_ignored(example, tmp_path):
    with pytest.raises(ValueError, match="either change or uncommitted"):
        locscope.locate(change=example / "agent.patch", uncommitted=True, repo=example / "repo")
    for options in [{"tested": True, "with_tested": True}, {"tests": ""}]:
        with pytest.raises(ValueError, match="tested or with_tested"):
            locscope.guide(example / "agent.patch", repo=example / "repo", **options)
    for options in [{"top": 3}, {"from_text": True, "budget": 100}, {"from_text": True, "level": "full"}]:
        with pytest.raises(ValueError, match="from_text"):
            locscope.guide_tasks(example / "tasks.jsonl", repos=example.parent, out=tmp_path / "out", **options)


def test_an_old_index_gives_no_function_the_signature_of_another(tmp_path):
    (tmp_path / "a.py").write_text("def a(x): pass\ndef b(y): pass\n")
    index = locscope.index(tmp_path, cache=False)
    assert [it.get("signature") for it in index.symbols(signatures=True)] == ["def a(x)", "def b(y)"]
    (tmp_path / "a.py").write_text("def b(y): pass\ndef a(x): pass\n")
    assert [it.get("signature") for it in index.symbols(signatures=True)] == [None, None]
