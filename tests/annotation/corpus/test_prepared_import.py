"""An import is masked and compared before it takes the lock, so the project may change in between."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.corpus.formats import InputFile, read_dataset
from annotation.corpus.importing import Import
from tests.cast import comment_rows, jsonl, run_waiting


def prepare(team, rows):
    return Import(team.project, read_dataset(comments=[InputFile("c.jsonl", jsonl(rows))]), relabel=False)


def texts(team):
    return list(team.project.comments.order_by("id").values_list("original_comment", flat=True))


def test_preparing_writes_nothing_and_storing_reads_no_unchanged_comment(team):
    team.load(comment_rows(3))
    with CaptureQueriesContext(connection) as before:
        prepared = prepare(team, comment_rows(3))
    with CaptureQueriesContext(connection) as locked:
        summary = prepared.store(by=None)
    assert {query["sql"].split()[0] for query in before} == {"SELECT"}
    assert not [query for query in locked if "original_comment" in query["sql"]]
    assert summary.lines() == ["nothing new", "comments unchanged: 3", "PRs without diff: 1"]


def test_a_comment_that_changed_meanwhile_is_compared_again(team):
    team.load(comment_rows(1, original_comment="ours"))
    prepared = prepare(team, comment_rows(1, original_comment="ours"))
    team.load(comment_rows(1, original_comment="theirs"))
    assert prepared.store(by=None).comments_updated == 1
    assert texts(team) == ["ours"]


@pytest.mark.parametrize("worker_ran", [False, True])
def test_a_rule_that_was_applied_meanwhile_masks_it(team, worker_ran):
    prepared = prepare(team, comment_rows(1, original_comment="Falcon leaks"))
    team.lead.ok("post", "redaction/rules/", {"kind": "term", "values": ["falcon"]})
    team.lead.ok("post", "redaction/apply/")
    if worker_ran:
        run_waiting()
    prepared.store(by=None)
    assert texts(team)[0].startswith("‹term-")


def test_a_participant_who_became_known_meanwhile_is_masked(team):
    team.load(prs=[{"pr_id": "shop/1"}])
    prepared = prepare(team, comment_rows(1, original_comment="dev-77 broke it"))
    assert team.load(prs=[{"pr_id": "shop/1", "participants": ["dev-77"]}]).changes() == {}
    prepared.store(by=None)
    assert texts(team)[0].startswith("‹user-")


def test_two_first_imports_give_a_value_one_placeholder(team):
    one, other = (prepare(team, comment_rows(1, reviewer=n, original_comment="a@example.com")) for n in "ab")
    one.store(by=None, dry_run=True)
    team.load(comment_rows(1, original_comment="a@example.com"))
    other.store(by=None)
    first, second = texts(team)
    assert first == second != "a@example.com"
