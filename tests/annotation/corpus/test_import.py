import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.corpus.records import BadInput
from annotation.projects.models import JobFile
from tests.cast import P, comment_rows, jsonl, run_waiting

DIFF = "--- a/cart.py\n+++ b/cart.py\n@@ -1 +1 @@\n-old\n+new\n"
DEFECT = {"pr_id": "shop/1", "defect_id": "d1", "description": "It leaks."}


def refused(team, *args, **kwargs):
    with pytest.raises(BadInput) as error:
        team.load(*args, **kwargs)
    return [(problem.file, problem.row, problem.field) for problem in error.value.problems]


def upload(team, comments, **options):
    body = {"comments": SimpleUploadedFile("review-bot.jsonl", comments), **options}
    response = team.lead.client.post("/api/projects/shop/imports/", body, format="multipart")
    assert (response.status_code, response.json()["state"]) == (202, "queued")
    run_waiting()
    return team.lead.ok("get", f"jobs/{response.json()['id']}/")


def test_importing_again_adds_nothing_and_recomputes_nothing(team):
    records = {
        "comments": comment_rows(3, **P, created_at="2026-03-01T10:00:00+02:00", tool={"cost": 1.5}),
        "prs": [{"pr_id": "shop/1", "diff": DIFF, "commit_messages": ["one"]}],
        "defects": [{**DEFECT, "file_path": "cart.py", "line_range": [1, 2]}],
        "runs": [{"reviewer": "bot", "kind": "live", "pr_ids": ["shop/1"]}],
    }
    assert team.load(**records).changes() == dict.fromkeys(
        ("prs_added", "runs_added", "defects_added"), 1
    ) | {
        "comments_added": 3,
        "labels_added": 3,
    }
    team.leaderboard()
    assert team.load(**records).changes() == {}
    assert "pending" not in team.lead.ok("get", "leaderboard/")


def test_two_equal_comments_stay_two(team):
    twins = [{"pr_id": "shop/1", "original_comment": "Rename this."}] * 2
    assert (team.load(twins).comments_added, team.load(twins).comments_added) == (2, 0)


def test_text_changes_freely_until_the_comment_is_queued(team):
    team.load(comment_rows(1))
    assert team.load(comment_rows(1, original_comment="better")).comments_updated == 1
    team.queue()
    assert refused(team, comment_rows(1)) == [("comments.jsonl", 1, "original_comment")]
    assert team.first.next()["comment"]["text"] == "better"


def test_every_conflict_is_named_and_nothing_is_stored(team):
    team.load(comment_rows(3, label="S"), prs=[{"pr_id": "shop/1", "diff": DIFF}], defects=[DEFECT])
    rows = comment_rows(20, label="S")
    rows[0]["original_comment"], rows[1]["label"], rows[2]["line_range"] = "other", "F", [99, 99]
    problems = refused(
        team,
        rows,
        prs=[{"pr_id": "shop/1", "diff": DIFF + " more\n"}],
        defects=[{**DEFECT, "description": "?"}],
    )
    assert sorted(problems) == [
        ("comments.jsonl", 1, "original_comment"),
        ("comments.jsonl", 2, "label"),
        ("comments.jsonl", 3, "line_range"),
        ("defects.jsonl", 1, "description"),
        ("prs.jsonl", 1, "diff"),
    ]
    assert (team.project.comments.count(), team.project.pulls.count()) == (3, 1)


def test_the_unlabelled_file_again_keeps_peoples_labels(team):
    rows = comment_rows(2, severity="low")
    team.queue(rows)
    team.accept(P)
    assert team.load(rows).changes() == {}
    assert set(team.project.comments.values_list("severity", "reviewer_severity")) == {("high", "low")}


def test_labels_arrive_later_and_are_marked_as_imported(team):
    team.load(comment_rows(2))
    assert team.load(comment_rows(2, label="F")).labels_added == 2
    assert team.lead.ok("get", "runs/")[0]["imported_labels"] == 2
    assert team.leaderboard()["runs"][0]["labels"]["F"] == 2


def test_a_label_for_a_comment_in_a_batch_is_a_conflict(team):
    team.queue(1)
    assert refused(team, comment_rows(1, label="F")) == [("comments.jsonl", 1, "label")]


def test_relabel_drops_the_files_labels(team):
    team.queue(comment_rows(2, **P, defect_id="d1"), relabel=True)
    team.accept("S")
    assert set(team.project.comments.values_list("label", "severity", "defect_id")) == {("S", None, None)}


def test_a_missing_diff_can_be_added_while_people_label(team):
    team.queue(1)
    assert team.first.next()["diff"] is None
    assert team.load(prs=[{"pr_id": "shop/1", "diff": DIFF}]).prs_updated == 1
    assert team.first.next()["diff"] == DIFF


def test_a_dry_run_reports_and_stores_nothing(team):
    assert team.load(comment_rows(3, label="S"), dry_run=True).comments_added == 3
    assert (team.project.pulls.count(), team.project.jobs.count()) == (0, 0)


@pytest.mark.parametrize("text", ['"', "\\.", "a\r\nb\\n\t", "\\N", "重试 🙂 %s", "x" * 200_000])
def test_text_is_stored_as_it_is(team, text):
    team.load(comment_rows(1, original_comment=text, note=text, file_path="d/" * 150 + "f.py"))
    comment = team.project.comments.get()
    assert (comment.original_comment, comment.extra) == (text, {"note": text})


def test_an_upload_is_a_job_that_leaves_no_file_behind(team):
    job = upload(
        team,
        jsonl([{"pr_id": "shop/1", "original_comment": "好"}]).decode().encode("gb18030"),
        encoding="gb18030",
    )
    assert (job["state"], job["result"]["comments_added"]) == ("done", 1)
    assert team.project.comments.values_list("run__reviewer", "original_comment").get() == (
        "review-bot",
        "好",
    )
    assert not JobFile.objects.exists()


def test_a_bad_upload_names_every_bad_row(team):
    rows = comment_rows(10_000)
    rows[4]["label"], rows[9998]["line_range"] = "Q", "soon"
    job = upload(team, jsonl(rows))
    assert job["state"] == "failed"
    assert [(p["row"], p["field"]) for p in job["result"]["problems"]] == [(5, "label"), (9999, "line_range")]
    assert not team.project.comments.exists()
    assert "9999" in team.lead.browser().get(f"/p/shop/imports/{job['id']}/").text


@pytest.mark.parametrize(("language", "start"), [("en", "expected one of"), ("zh-CN", "应为")])
def test_an_error_in_any_language_quotes_no_part_of_a_secret(team, language, start):
    team.lead.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    token = "gh" + "p_" + "aB3dE6gH9" * 4
    job = upload(team, jsonl(comment_rows(1, label=f"as the key is {token} and then some more words")))
    (problem,) = job["result"]["problems"]
    assert problem["message"].startswith(start)
    assert "aB3dE6" not in problem["message"]


def test_an_upload_without_a_file_is_refused(team):
    assert team.lead.client.post("/api/projects/shop/imports/", {}, format="multipart").status_code == 400


@pytest.mark.parametrize("first_record", [[], [{"reviewer": "bot", "pr_ids": ["shop/1"]}]])
def test_a_run_that_arrives_pr_by_pr_keeps_its_earlier_prs(team, first_record):
    one, two = comment_rows(2, per_pr=1, label="F")
    team.load([one], runs=first_record)
    team.load([two], runs=[{"reviewer": "bot", "pr_ids": ["shop/2"]}])
    assert team.leaderboard()["runs"][0]["comments"] == 2


def test_a_runs_counts_leave_out_its_excluded_comments(team):
    rows = comment_rows(7)
    for row in rows[:3]:
        row["label"] = "S"
    rows[0]["excluded"] = rows[3]["excluded"] = "A command"
    team.queue(rows[:6])
    team.load(rows)
    (run,) = team.lead.ok("get", "runs/")
    counts = [run[name] for name in ("comments", "unlabelled", "queued", "imported_labels", "excluded")]
    assert counts == [5, 3, 2, 2, 2]
