"""What a pull makes of a PR's review."""

import json

from annotation.corpus import stored
from annotation.corpus.formats import to_row
from annotation.corpus.models import Defect
from tests.annotation.sources.forges.pulls import (
    AUTHOR,
    DIFF,
    FIRST,
    FORK,
    LAST,
    PEER,
    RABBIT,
    SENIOR,
    diff,
    inline,
    note,
    places,
    pull,
    review,
    runs,
    serve_pr,
    user,
)


def test_a_pr_is_pinned_to_what_was_first_reviewed_by_someone_else(team, server):
    own = inline(1, AUTHOR, 2, on="e" * 40, hour=8)
    serve_pr(server, comments=[own, inline(2, PEER, 2)], reviews=[review(3, SENIOR, on=LAST, hour=13)])
    job = pull(team)
    pr = team.project.pulls.get()
    assert (pr.pr_id, pr.outcome, pr.base_sha, pr.head_sha) == ("acme/shop/7", "merged", FORK, FIRST)
    assert diff(team) == DIFF
    assert pr.commit_messages == ["Charge the cart"]
    assert places(team) == {"2": ("human", (2, 2), "new")}
    assert "remarks by the PR's author left out: 1" in job["result"]["lines"]


def test_a_later_comment_is_followed_where_its_lines_are_the_same(team, server):
    later = {"on": LAST, "hour": 13}
    comments = [
        inline(1, PEER, 2),
        inline(2, PEER, 6, original_start_line=5, **later),  # two lines came in above it
        inline(3, PEER, 4, **later),  # the mended line
        inline(4, PEER, 1, path="tax.py", **later),  # a file that came later
        inline(5, PEER, 1, subject_type="file", **later),
        inline(6, PEER, 2, side="LEFT", **later),  # removed in both revisions
        inline(7, PEER, 3, side="LEFT", **later),  # still there in the first
    ]
    serve_pr(server, comments=comments, reviews=[review(8, PEER, "Better now.", **later)])
    assert pull(team)["result"]["left_out"]["stale comments"] == 5
    assert places(team) == {
        "1": ("human", (2, 2), "new"),
        "2": ("human", (3, 4), "new"),
        "6": ("human", (2, 2), "old"),
    }


def test_a_range_over_both_sides_and_a_comment_without_numbers_are_read_from_their_hunks(team, server):
    hunk = "@@ -10,2 +20,3 @@\n same\n-gone\n+new\n+newer"
    both = inline(1, PEER, 22, original_start_line=11, start_side="LEFT", diff_hunk=hunk)
    ancient = inline(2, PEER, None, side=None, diff_hunk="@@ -10,2 +20,3 @@\n same\n-gone")
    serve_pr(server, comments=[both, ancient])
    pull(team)
    assert places(team) == {"1": ("human", (21, 22), "new"), "2": ("human", (11, 11), "old")}


def test_a_run_is_charged_only_with_the_prs_that_it_reviewed(team, server):
    copilot, its_review = user(5, "Copilot", "Bot"), user(5, "copilot-pull-request-reviewer[bot]", "Bot")
    serve_pr(server, 7, [inline(1, copilot, 2), inline(2, None, 3)], [review(3, its_review, "Overview")])
    pending = {**review(6, PEER, "A draft"), "submitted_at": None}
    serve_pr(server, 8, reviews=[review(4, RABBIT), review(5, its_review, on=LAST, hour=13), pending])
    serve_pr(server, 9, [inline(7, copilot, 2)], user=user(6, "Copilot", "Bot"))
    assert pull(team, numbers="#7, 8 9")["state"] == "done"
    assert runs(team) == {
        "copilot": ("live", ["acme/shop/7", "acme/shop/9"]),
        "coderabbitai": ("live", ["acme/shop/8"]),  # it looked, and found nothing
        "human": ("human", ["acme/shop/7"]),
    }
    assert places(team)["review-3"] == ("copilot", None, "new")


def test_the_conversation_and_other_bots_are_taken_on_request(team, server):
    notes = [note(2, user(9, "linter"), "Two warnings."), note(3, PEER, "Thanks!", hour=13)]
    serve_pr(server, comments=[inline(1, PEER, 2, hour=11)], notes=notes)
    assert pull(team)["result"]["left_out"]["remarks in the conversation"] == 2
    assert pull(team, conversation=True, bots="Linter")["result"]["left_out"]["stale comments"] == 1
    assert places(team) == {"1": ("human", (2, 2), "new"), "note-2": ("linter", None, "new")}


def test_replies_are_exported_and_never_shown_to_an_annotator(team, server):
    reply = inline(2, AUTHOR, 2, hour=11, in_reply_to_id=1, body="Good catch, rabbit")
    serve_pr(server, comments=[inline(1, RABBIT, 2), reply, inline(3, RABBIT, 3, hour=12)])
    pull(team)
    exported = [to_row(comment) for _, comment in stored.comments(team.project.comments.all())]
    assert [(r["by"], r["text"]) for r in exported[0]["replies"]] == [("author", "Good catch, rabbit")]
    team.queue()
    tasks = team.first.work()
    assert len(tasks) == 2
    assert "rabbit" not in json.dumps(tasks).lower()


def test_a_senior_reviewers_comments_on_code_become_marked_defects(team, server):
    serve_pr(server, comments=[inline(1, SENIOR, 3), inline(2, PEER, 2)], reviews=[review(3, SENIOR, "LGTM")])
    pull(team)
    assert pull(team, seniors="@Senior-1")["result"]["stored"] == {"defects_added": 1}
    defect = Defect.objects.get()
    assert (defect.defect_id, defect.source, defect.line_range) == (
        "unlabelled-senior-1",
        "human_review",
        (3, 3),
    )
    assert "without labelling" in defect.extra["shortcut"]
    assert team.gold() == {}


def test_a_second_pull_adds_what_is_new_and_leaves_what_was_labelled(team, server):
    serve_pr(server, comments=[inline(1, SENIOR, 2)])
    pull(team, seniors="senior-1")
    team.queue()
    team.accept("H")
    edited, reply = inline(1, SENIOR, 2, body="Edited"), inline(2, AUTHOR, 2, hour=11, in_reply_to_id=1)
    earlier = review(4, PEER, on="e" * 40, hour=8)  # it would have moved the pin
    serve_pr(server, 7, [edited, reply, inline(3, RABBIT, 3)], [earlier], day="2025-03-12")
    job = pull(team, seniors="senior-1")
    assert job["result"]["stored"] == {"runs_added": 1, "comments_added": 1, "comments_updated": 1}
    assert team.gold() == {"remark 1": "H"}
    assert team.project.pulls.get().head_sha == FIRST


def test_naming_a_bot_later_does_not_repeat_its_comments(team, server):
    serve_pr(server, comments=[inline(1, PEER, 2)])
    pull(team)
    assert pull(team, bots="peer-1")["result"]["stored"] == {}
    assert runs(team) == {"human": ("human", ["acme/shop/7"])}
