import pytest

import locscope


def test_a_ranking_is_the_commands_with_attributes(example, command):
    located = locscope.locate("invoice amount", repo=example / "repo", top=2)
    assert located.to_dict() == command("locate invoice amount --repo repo --top 2 --json")
    assert "billing/invoice.go::Line.Amount" in [function.id for function in located.functions]
    assert located.files[0].evidence[0].kind == "words"


def test_the_files_of_a_change_are_not_ranked(example):
    located = locscope.locate("cart invoice", change=example / "agent.patch", repo=example / "repo")
    paths = [file.path for file in located.files]
    assert paths[0] == "billing/invoice.go" and "shop/cart.py" not in paths


def test_a_question_without_content_is_refused(example):
    with pytest.raises(ValueError, match="is empty"):
        locscope.locate(repo=example / "repo")
    with pytest.raises(ValueError, match="expected `blend` or `bm25`"):
        locscope.locate("cart", repo=example / "repo", method="magic")


def test_likely_places_come_only_with_calibrated_chances(example):
    task, repo = (
        "In billing/invoice.go, `Line.Amount` must apply the bulk discount to an invoice line",
        example / "repo",
    )
    assert locscope.locate(task, repo=repo).likely.files == ["billing/invoice.go"]
    assert locscope.locate(task, repo=repo, method="bm25").likely is None
