from collections import Counter

import pytest

from annotation.corpus.formats import folder_files, read_dataset
from annotation.corpus.importing import import_dataset
from annotation.corpus.records import BadInput
from tests.annotation.corpus.formats.reading import file, refused

URL = "https://github.com/acme/shop/pull/7"
GOLDEN = [{"pr_title": "Retry", "url": URL, "comments": [{"comment": "It leaks", "severity": "High"}]}]


def test_all_of_aacr_imports_with_its_verdicts_and_without_labels(public_data, team):
    dataset = read_dataset(**folder_files(public_data / "aacr"))
    summary = import_dataset(project=team.project, dataset=dataset, by=None)
    assert (summary.prs_added, summary.comments_added, summary.labels_added) == (200, 2145, 0)
    assert Counter(c.extra["aacr_verdict"] for c in dataset.comments) == {"valid": 1505, "invalid": 640}
    assert Counter(c.side for c in dataset.comments)["old"] == 11
    assert Counter(run.kind for run in dataset.runs) == {"replay": 6, "human": 1}
    assert all("alibaba/aacr-bench" in run.extra["credit"] for run in dataset.runs)


def test_aacr_verdicts_are_not_guessed():
    assert "positive_samples.json" in refused("samples.json", [], format="aacr")[0].message


def test_martian_gives_twelve_reviewers_through_one_judge(public_data):
    dataset = read_dataset(**folder_files(public_data / "martian"), format="martian")
    assert [len(each) for each in (dataset.prs, dataset.defects, dataset.comments)] == [30, 78, 864]
    assert [len(run.pr_ids) for run in dataset.runs] == [30] * 12
    assert sum(len(comment.extra["martian_matches"]) for comment in dataset.comments) == 323
    assert not any(comment.label or comment.defect_id for comment in dataset.comments)
    assert "openai_gpt-5.2" in " ".join(dataset.notes)


def test_a_tool_that_martian_skipped_did_not_review_and_a_silent_one_did():
    files = [
        file("shop.json", GOLDEN),
        file("candidates.json", {URL: {"loud": [{"text": "A leak"}]}}),
        file("evaluations.json", {URL: {"silent": {"skipped": False}, "broken": {"skipped": True}}}),
    ]
    runs = {run.reviewer: run.pr_ids for run in read_dataset(comments=files).runs}
    assert runs == {"broken": (), "loud": ("acme/shop/7",), "silent": ("acme/shop/7",)}
    with pytest.raises(BadInput, match="golden_comments"):
        read_dataset(comments=files[1:])
    with pytest.raises(BadInput, match="one judge"):
        read_dataset(comments=[*files, file("candidates.json", {URL: {"loud": []}})])
