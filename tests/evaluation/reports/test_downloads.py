from click.testing import CliRunner

from annotation.projects.jobs import runner
from annotation.projects.models import Job
from evaluation.gold.export import project_files, write_folder
from evaluation.reports import files
from evaluation.reports.models import Leaderboard
from evaluation.scoring.report.files import FORMATS
from reviewbench.cli import main
from tests.cast import run_waiting


def ask(team, format, **filters):
    return team.viewer.ok("post", "leaderboard/files/", {"format": format, **filters})["id"]


def download(team, job):
    return team.viewer.call("get", f"leaderboard/files/{job}/download/")


def test_the_sites_files_are_those_of_evaluate(scored, tmp_path):
    write_folder(project_files(scored.project, gold=True), tmp_path)
    for format, flags in {
        "json": ["--json"],
        "csv": ["--csv=-"],
        "comments_csv": ["--comments-csv=-"],
    }.items():
        job = ask(scored, format, category="logic")
        assert (download(scored, job).status_code, ask(scored, format, category="logic")) == (409, job)
        run_waiting()
        printed = CliRunner().invoke(main, ["evaluate", str(tmp_path), "--category=logic", *flags])
        assert download(scored, job).content == printed.stdout_bytes


def test_a_file_is_an_attachment_that_carries_its_revision(scored):
    job = ask(scored, "html")
    run_waiting()
    response = download(scored, job)
    assert response["Content-Disposition"] == 'attachment; filename="shop-report.html"'
    assert "good &amp; co/v1" in response.text
    scored.project.refresh_from_db()
    assert (
        scored.viewer.ok("get", f"leaderboard/files/{job}/")["result"]["revision"] == scored.project.revision
    )


def test_only_report_files_are_reached_and_only_the_latest_kept(scored, monkeypatch):
    scoring = scored.project.jobs.last().pk
    assert scored.viewer.call("get", f"leaderboard/files/{scoring}/").status_code == 404
    assert (
        scored.viewer.call("post", "leaderboard/files/", {"format": "csv", "category": "x"}).status_code
        == 400
    )
    monkeypatch.setattr(files, "KEPT", 1)
    jobs = [ask(scored, "markdown"), ask(scored, "csv")]
    run_waiting()
    assert [download(scored, job).status_code for job in jobs] == [404, 200]


def test_a_file_is_the_same_from_the_stored_leaderboard_and_never_from_an_outdated_one(scored):
    def written():
        jobs = [Job.objects.get(pk=ask(scored, format)) for format in FORMATS]
        for job in jobs:  # before any job that would bring the leaderboard up to date
            runner.run(job.pk, files.write_file)
        return [files.content_of(job) for job in jobs]

    from_stored = written()
    Leaderboard.objects.update(revision=0, report="{}")
    assert written() == from_stored
