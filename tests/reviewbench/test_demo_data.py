"""The demo's data stays consistent when someone edits it."""

import json

import msgspec
import pytest
from unidiff.patch import PatchSet

from annotation.corpus.records import Comment, Defect, PullRequest
from reviewbench.demo.script import RUNS, ScriptedPR, load_script

SCRIPT = load_script()
each_pr = pytest.mark.parametrize("scripted", SCRIPT.prs, ids=lambda scripted: scripted.pr["pr_id"])


def test_there_are_at_least_a_dozen_distinct_prs() -> None:
    assert len({scripted.pr["pr_id"] for scripted in SCRIPT.prs}) == len(SCRIPT.prs) >= 12


@each_pr
def test_every_place_lies_inside_the_diff(scripted: ScriptedPR) -> None:
    shown = {
        (file.path, side, number)
        for file in PatchSet(scripted.pr["diff"])
        for hunk in file
        for line in hunk
        for side, number in (("old", line.source_line_no), ("new", line.target_line_no))
    }
    assert shown
    for row in scripted.comments + scripted.defects:
        if "file_path" in row:
            first, last = row["line_range"]
            place = {(row["file_path"], row.get("side", "new"), n) for n in range(first, last + 1)}
            assert place and place <= shown, row


@each_pr
def test_rows_are_records_without_answers(scripted: ScriptedPR) -> None:
    for record, rows in (
        (PullRequest, [scripted.pr]),
        (Defect, scripted.defects),
        (Comment, scripted.comments),
    ):
        for row in rows:
            assert set(row) <= set(record.__struct_fields__)
            msgspec.json.decode(json.dumps(row), type=record)
    assert not any("label" in row or "defect_id" in row for row in scripted.comments)
    assert {row["reviewer"] for row in scripted.comments} <= set(RUNS)
    assert len({(row["reviewer"], row["local_id"]) for row in scripted.comments}) == len(scripted.comments)


@each_pr
def test_answers_follow_the_labelling_rules(scripted: ScriptedPR) -> None:
    answers = scripted.answers.values()
    causes = {row["defect_id"] for row in scripted.defects} | {a.defect_id for a in answers if a.label == "P"}
    assert any(answer.dissent for answer in answers)
    for answer in answers:
        assert (answer.defect_id in causes - {None}) == (answer.label in "PH"), answer
        if answer.dissent:
            assert answer.dissent.label != answer.label, answer
            assert answer.reason and answer.dissent.reason and answer.ruling, answer
        for given in filter(None, (answer, answer.dissent)):
            details = (given.severity, given.fix_size, given.category)
            assert all(details) if given.label == "P" else not any(details), given
            assert given.label == "S" or not given.vague, given


@each_pr
def test_a_duplicate_repeats_a_comment_that_its_reviewer_could_see(scripted: ScriptedPR) -> None:
    rows = {(row["reviewer"], str(row["local_id"])): row for row in scripted.comments}
    for (reviewer, _, key), answer in scripted.answers.items():
        if answer.duplicate_of:
            row, earlier = (
                rows[reviewer, key],
                rows[answer.duplicate_of["reviewer"], answer.duplicate_of["key"]],
            )
            assert answer.label == "D"
            if earlier["reviewer"] == reviewer:
                assert earlier["local_id"] < row["local_id"]
            else:
                assert (RUNS[reviewer], RUNS[earlier["reviewer"]]) == ("live", "human")
                assert earlier["created_at"] < row["created_at"]
