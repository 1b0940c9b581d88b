import json

import pytest
from click.testing import CliRunner
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.projects.models import Job, Project
from evaluation.gold.export import project_files, write_folder
from evaluation.gold.freezing import create_release
from evaluation.reports import leaderboard
from evaluation.reports.models import Leaderboard
from evaluation.reports.selection import WHOLE
from reviewbench.cli import main
from tests.cast import P, Team, comment_rows, run_waiting
from tests.evaluation.scoring.report.field import field_rows

PAGES = ("", "reviewer/", "compare/", "comments/", "defects/", "pull-requests/")


def settled(team, path):
    for _ in range(3):
        if "pending" not in (answer := team.viewer.ok("get", f"leaderboard/{path}")):
            return answer
        run_waiting()
    pytest.fail(f"{path} stays pending")


def evaluate(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)], catch_exceptions=False)


def test_a_filtered_leaderboard_comes_from_one_job_and_equals_evaluate(scored, tmp_path):
    query = "?repository=acme/shop&category=logic&common_prs=true"
    for page in PAGES:
        assert "being computed" in scored.viewer.browser().get(f"/p/shop/leaderboard/{page}{query}").text
        assert scored.viewer.ok("get", f"leaderboard/{page}{query}")["pending"]
    assert scored.project.jobs.filter(state="queued").count() == 1

    write_folder(project_files(scored.project, gold=True), tmp_path)
    flags = "--json", "--repository", "acme/shop", "--category", "Logic", "--common-prs"
    assert settled(scored, query) == json.loads(evaluate(tmp_path, *flags).stdout)
    assert "still charged" in scored.viewer.browser().get(f"/p/shop/leaderboard/{query}").text


def test_a_filtered_leaderboard_follows_a_change_and_a_release_does_not(scored, monkeypatch, tmp_path):
    release = create_release(project=scored.project, name="v1", by=None)
    filtered, frozen = "?category=logic", f"?release={release.pk}&category=logic"
    before = settled(scored, filtered)
    assert settled(scored, frozen)["runs"] == before["runs"]
    false = settled(scored, f"comments/{frozen}&label=F")

    scored.project.comments.filter(label="F").update(label="S")
    scored.set(minutes_read=3)
    assert scored.viewer.ok("get", f"leaderboard/{filtered}") == before | {"pending": True}
    assert settled(scored, filtered)["runs"][0]["cer"] == before["runs"][0]["cer"] / 2
    assert settled(scored, f"comments/{filtered}&label=F")["count"] == 0
    assert scored.viewer.ok("get", f"leaderboard/comments/{frozen}&label=F") == false
    assert all(row["text"].startswith("Remark") for row in false["results"])
    assert settled(scored, f"?release={release.pk}") == release.figures

    monkeypatch.setattr("reviewbench.startup.prepare", lambda: None)  # the tests have a database already
    assert json.loads(evaluate("--release", "shop/v1", "--json").stdout) == release.figures
    (candidate := tmp_path / "candidate.jsonl").write_text(
        '{"pr_id": "acme/shop/0", "original_comment": "hm"}'
    )
    assert "candidate (estimated)" in " ".join(
        evaluate(candidate, "--release", "shop/v1", "--markdown", "-").stdout.replace("`", "").split()
    )
    assert evaluate(candidate, "--reviewer", "noisy", "--release", "shop/v1").exit_code == 2
    assert evaluate("--release", "shop/v2").exit_code == 2

    other = Team("other", roles={"viewer": "viewer"})
    assert other.viewer.call("get", f"leaderboard/?release={release.pk}").status_code == 404


def test_an_older_result_never_replaces_a_newer(team):
    team.load(comment_rows(1, **P))
    old = Project.objects.get(pk=team.project.pk)
    result = WHOLE.score(*WHOLE.read(old))
    team.set(minutes_read=5)
    newer = team.leaderboard()
    leaderboard.store(old, WHOLE, result)
    assert team.viewer.ok("get", "leaderboard/") == newer != result.report


def test_old_filtered_leaderboards_make_room_and_come_back_when_asked_for(scored, monkeypatch):
    monkeypatch.setattr(leaderboard, "KEPT", 1)
    first = settled(scored, "?category=logic")
    settled(scored, "?category=security")
    assert Leaderboard.objects.count() == 2
    Leaderboard.objects.all().delete()
    assert settled(scored, "?category=logic") == first


def test_a_failed_job_is_shown_and_not_queued_again_by_every_visit(scored):
    browser, page = scored.viewer.browser(), "/p/shop/leaderboard/?category=logic"
    browser.get(page)
    Job.objects.filter(state="queued").update(state="failed", error="Out of memory.")
    assert "Out of memory." in browser.get(page).text
    assert not Job.objects.filter(state="queued").exists()


def test_other_times_change_cer_but_not_the_project(scored):
    usual = scored.viewer.ok("get", "leaderboard/reviewer/")["worth"]
    tried = scored.viewer.ok("get", "leaderboard/reviewer/?minutes_gained=2&minutes_read=3")["worth"]
    assert tried["cer"] == pytest.approx(usual["cer"] / 20)
    assert (usual["verdict"]["code"], tried["verdict"]["code"]) == ("worth", "costly")
    assert scored.viewer.ok("get", "leaderboard/reviewer/")["worth"] == usual
    assert not Job.objects.filter(state="queued").exists()


def test_bad_queries_are_refused_by_the_api_and_break_no_page(scored):
    browser = scored.viewer.browser()
    for path in (
        *(
            "?category=nothing",
            "?release=x",
            f"?release={10**30}",
            "?repository=%00",
            "reviewer/?reviewer=nobody",
        ),
        *(f"reviewer/?minutes_read={value}" for value in ("0", "-1", "nan", "inf", "x")),
        *("compare/?a=nobody", "comments/?label=X", "comments/?band=99", "defects/?outcome=found"),
        *("defects/?reviewer=noisy&other=noisy", "pull-requests/?reviewer=nobody"),
    ):
        assert scored.viewer.call("get", f"leaderboard/{path}").status_code == 400, path
        assert browser.get(f"/p/shop/leaderboard/{path}").status_code in (200, 400), path
    assert not Job.objects.filter(state="queued").exists()


def test_an_empty_project_has_every_page(team):
    for page in PAGES:
        assert "No gold labels yet" in team.viewer.browser().get(f"/p/shop/leaderboard/{page}").text
    assert team.viewer.ok("get", "leaderboard/comments/")["count"] == 0
    assert team.viewer.ok("get", "leaderboard/overview/")["answer"] is None


def test_pages_take_as_many_queries_for_more_data(db):
    def queries(slug, prs):
        team = Team(slug, roles={"lead": "lead"})
        team.load(**field_rows(["a", "b", "c"], prs))
        team.leaderboard()
        browser = team.lead.browser()
        with CaptureQueriesContext(connection) as captured:
            assert all(browser.get(f"/p/{slug}/leaderboard/{page}").status_code == 200 for page in PAGES)
        return len(captured)

    assert queries("small", 3) == queries("large", 30)
