import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from django.db import connection

from annotation.corpus.formats import folder_files, read_dataset
from annotation.corpus.importing import import_dataset
from evaluation.gold.export import project_files, write_folder
from reviewbench.cli import main
from tests.cast import P, Team, comment_rows
from tests.evaluation.reports.estimated import runs, without_estimates


def download(person, folder, **query):
    response = person.call("get", "export/", query)
    zipfile.ZipFile(io.BytesIO(response.getvalue())).extractall(folder)
    return {path.name: path.read_text() for path in folder.iterdir()}


def evaluate(folder):
    files = [f"--{kind}={folder / kind}.jsonl" for kind in ("prs", "defects", "runs")]
    result = CliRunner().invoke(main, ["evaluate", str(folder / "comments.jsonl"), *files, "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def demo(db):
    """The demo, which has every stage under way, and a run that is half labelled."""
    team = Team.of_the_demo()
    late = {"pr_id": "shop-api/101", "reviewer": "late", "original_comment": "Too slow."}
    team.load([late, {**late, "label": "F"}])
    return team


def test_the_gold_export_evaluates_to_the_leaderboard_and_the_full_one_imports_to_it(demo, tmp_path):
    settings = {"min_severity": "medium", "high_risk": ["cart/**"], "minutes_gained_l": 90}
    demo.set(**settings)
    board = demo.leaderboard()
    assert [run["basis"] for run in board["runs"]].count("judged") == 6
    assert runs(board)["late"]["judged_share"] == 1 / 2
    download(demo.lead, tmp_path / "gold", gold=True)
    assert evaluate(tmp_path / "gold") == without_estimates(board)

    exported = download(demo.lead, tmp_path / "all")
    copy = Team("copy", **settings)
    for project in (copy.project, demo.project):
        summary = import_dataset(
            project=project, dataset=read_dataset(**folder_files(tmp_path / "all")), by=None
        )
    assert summary.changes() == {}
    assert copy.leaderboard() == board
    assert download(copy.lead, tmp_path / "again") == exported


def test_only_gold_labels_and_all_unknown_fields_are_written(team, tmp_path):
    team.queue(comment_rows(1, model={"temperature": 0.2}), prs=[{"pr_id": "shop/1", "language": "Go"}])
    team.label("F")
    files = download(team.lead, tmp_path)
    assert json.loads(files["comments.jsonl"]) == comment_rows(1, model={"temperature": 0.2})[0]
    assert json.loads(files["prs.jsonl"]) == {"pr_id": "shop/1", "language": "Go"}


@pytest.mark.django_db(transaction=True)
def test_an_export_is_one_snapshot_and_holds_nobody_up(team, tmp_path):
    def meanwhile():
        team.load(comment_rows(30))
        connection.close()

    def files():
        for name, lines in project_files(team.project, gold=False):
            yield name, lines
            with ThreadPoolExecutor() as pool:
                pool.submit(meanwhile).result(timeout=10)

    team.load(comment_rows(3))
    write_folder(files(), tmp_path)
    assert team.project.comments.count() == 30
    assert len((tmp_path / "comments.jsonl").read_text().splitlines()) == 3


def test_an_old_export_does_not_undo_a_leads_decisions(team, tmp_path):
    team.load(comment_rows(1, label="F"))
    team.lead.ok("post", "exclusions/", {"pattern": "*", "reason": "a mistake"})
    download(team.lead, tmp_path)
    team.lead.ok("delete", f"exclusions/{team.project.comments.get().pk}/")
    team.lead.ok("patch", f"runs/{team.project.runs.get().pk}/", {"kind": "human"})
    summary = import_dataset(project=team.project, dataset=read_dataset(**folder_files(tmp_path)), by=None)
    assert (summary.changes(), summary.corrections_kept) == ({}, 2)


def test_a_copy_keeps_out_the_runs_and_prs_that_the_original_does(team, tmp_path):
    team.load(comment_rows(1, label="F"), runs=[{"reviewer": "announced"}])
    team.load(comment_rows(3, per_pr=1, reviewer="later"))
    download(team.lead, tmp_path)
    copy = Team("copy")
    import_dataset(project=copy.project, dataset=read_dataset(**folder_files(tmp_path)), by=None)
    for each in (team, copy):
        each.load(comment_rows(1, reviewer="announced"))
    assert (copy.leaderboard(), copy.leaderboard()["prs"]) == (team.leaderboard(), 1)


def test_a_new_project_takes_an_exports_settings_and_a_used_one_is_told(team, tmp_path, monkeypatch):
    monkeypatch.setattr("reviewbench.startup.prepare", lambda: None)
    team.set(min_severity="high", minutes_gained_s=60)
    team.load(comment_rows(1, **P))
    download(team.lead, tmp_path)
    new, used = Team("new"), Team("used", minutes_read=3)
    said = {
        slug: CliRunner().invoke(main, ["import", slug, str(tmp_path)]).stderr for slug in ("new", "used")
    }
    assert new.leaderboard() == team.leaderboard()
    assert "keeps its own min_severity, minutes_read, minutes_gained_s" in said["used"]
    assert used.leaderboard()["runs"][0]["cer"] == 20 / 3
