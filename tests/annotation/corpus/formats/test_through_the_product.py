import json

from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from reviewbench.cli import main
from tests.annotation.corpus.formats.reading import diff_of
from tests.cast import run_waiting


def upload(team, name, text, **options):
    body = {"comments": [SimpleUploadedFile(name, text.encode())], **options}
    job = team.lead.client.post(f"{team.lead.root}imports/", body).json()
    run_waiting()
    return team.lead.ok("get", f"jobs/{job['id']}/")


def test_reports_uploaded_one_by_one_add_up_to_one_run_on_the_stored_files(team):
    team.load(prs=[{"pr_id": "shop/7", "diff": diff_of("src/a.py")}])
    options = {"pr": "shop/{name}", "reviewer": "model"}
    job = upload(team, "7.txt", "My review:\nC:\\ci\\src\\a.py:1: It leaks", **options)
    upload(team, "8.txt", "No issues found.", **options)
    assert team.project.comments.get().file_path == "src/a.py"
    assert team.project.runs.get().pr_ids == ["shop/7", "shop/8"]
    assert "row 1: not read as a finding" in team.lead.browser().get(f"/p/shop/imports/{job['id']}/").text


def test_a_report_imported_again_once_there_is_a_diff_moves_and_adds_nothing(team):
    upload(team, "m.txt", "/ci/src/a.py:1: It leaks", pr="shop/7")
    team.load(prs=[{"pr_id": "shop/7", "diff": diff_of("src/a.py")}])
    upload(team, "m.txt", "/ci/src/a.py:1: It leaks", pr="shop/7")
    assert team.project.comments.get().file_path == "src/a.py"


def test_evaluate_scores_a_folder_of_answers_against_a_table_of_defects(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "model").mkdir()
    files = {
        "model/7.txt": "Hello\n/ci/src/a.py:1: It leaks",
        "model/8.txt": "",
        "prs.json": json.dumps([{"pr_id": n, "diff": diff_of("src/a.py")} for n in (7, 8, 9)]),
        "d.csv": "pr_id;defect_id;description;file_path;line_range\n"
        + "".join(f"{n};d;A leak;src/a.py;1\n" for n in (7, 8, 9)),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = CliRunner().invoke(
        main, "evaluate model --prs prs.json --defects d.csv --matcher location --json"
    )
    # It found the defect of PR 7, missed that of PR 8, and never saw PR 9.
    assert [(run["name"], run["recall"]) for run in json.loads(result.stdout)["runs"]] == [("model", 0.5)]
    assert "not read as a finding: 'Hello'" in result.stderr
