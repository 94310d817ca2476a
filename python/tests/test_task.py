import multiprocessing
import pickle
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import locscope


@pytest.fixture
def task(repository):
    return locscope.Task(repository, "HEAD~..HEAD")


@pytest.fixture
def agent(example):
    return (example / "agent.patch").read_text()


def test_a_reward_weighs_the_levels(task, agent):
    assert task.reward(agent) == pytest.approx((0.8 + 2 / 3) / 2)
    assert task.reward(agent, {"file": 3, "line": 1}) == pytest.approx((3 * 0.8 + 0.75) / 4)
    with pytest.raises(ValueError, match="functions"):
        task.reward(agent, {"functions": 1})


def test_a_candidate_is_only_patch_text_and_never_raises(task, agent, example):
    lost = agent + "--- a/shop/absent.py\n+++ b/shop/absent.py\n@@ -1 +1 @@\n-a\n+b\n"
    answers = ["HEAD~..HEAD", str(example / "reference.patch"), "\ud800\0", None, lost]
    statuses = ["unreadable", "unreadable", "unreadable", "empty", "partial"]
    assert [(task.reward(answer), task.reward(answer).status) for answer in answers] == [(0, it) for it in statuses]
    assert [task.score(answer).status for answer in answers] == statuses


def test_a_reference_that_can_reward_nothing_is_pointed_out(repository):
    with pytest.warns(UserWarning, match="every reward is 0"):
        locscope.Task(repository, "HEAD..HEAD")
    with pytest.warns(UserWarning, match="every reward is 0"):
        constant = "--- a/shop/prices.py\n+++ b/shop/prices.py\n@@ -1,0 +2 @@\n+LIMIT = 1\n"
        locscope.Task(repository, constant, "HEAD~").reward(constant, {"class": 1})


def test_a_task_and_its_results_pickle(task, agent):
    copy, score, reward = pickle.loads(pickle.dumps((task, task.score(agent), task.reward(agent))))
    assert (copy.score(agent), copy.reward(agent), reward.status) == (score, reward, "ok")
    assert score.function.recall == 0.5


def test_a_pickle_keeps_its_base_when_the_branch_moves(repository, agent, tmp_path):
    clone = tmp_path / "clone"
    subprocess.run(["git", "clone", "-q", repository, clone], check=True)
    task = locscope.Task(clone, "HEAD~..HEAD")
    stored = pickle.dumps(task)
    subprocess.run(["git", "-C", clone, "reset", "-q", "--hard", "HEAD~"], check=True)
    assert pickle.loads(stored).reward(agent) == task.reward(agent) > 0


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_task_survives_forks_while_threads_use_it(task, agent):
    expected, is_done = task.reward(agent), threading.Event()

    def keep_busy():
        while not is_done.is_set():
            assert task.reward(agent) == expected

    def in_child():
        assert task.reward(agent) == task.reward(agent.encode()) == expected

    with ThreadPoolExecutor(3) as pool:
        busy = [pool.submit(keep_busy) for _ in range(3)]
        children = [multiprocessing.get_context("fork").Process(target=in_child, daemon=True) for _ in range(10)]
        for child in children:
            child.start()
        is_done.set()
        assert [thread.exception() for thread in busy] == [None] * 3
    for child in children:
        child.join(60)
        assert child.exitcode == 0


def test_of_several_references_the_best_decides(repository, agent):
    task = locscope.Task(repository, ["HEAD~..HEAD", agent])
    for each in (task, pickle.loads(pickle.dumps(task))):
        assert (each.reward(agent), each.reward(agent).reference, each.score(agent).function.f1) == (1, 1, 1)
    with pytest.raises(ValueError, match="at least one"):
        locscope.Task(repository, [])


def test_a_pickle_with_a_single_reference_opens(task, agent):
    state = task.__getstate__()
    start, [reference], settings = state["_recipe"]
    restored = locscope.Task.__new__(locscope.Task)
    restored.__setstate__({**state, "_recipe": (start, reference, settings)})
    assert restored.reward(agent) == task.reward(agent)


def test_the_deepest_nesting_is_scored_on_a_small_stack(task):
    lines = "+struct A {\n" * 990 + "+};\n" * 990
    usual = threading.stack_size(1 << 20)
    try:
        with ThreadPoolExecutor(1) as pool:
            score = pool.submit(task.score, f"--- /dev/null\n+++ b/a.cc\n@@ -0,0 +1,1980 @@\n{lines}").result()
    finally:
        threading.stack_size(usual)
    assert len(score.added.class_.extra) == 990
