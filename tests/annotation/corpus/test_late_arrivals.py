"""Files come in any order, and exports meet files that never went through the project."""

import json

import pytest
from click.testing import CliRunner

from annotation.corpus.formats import InputFile, folder_files, read_dataset
from annotation.corpus.importing import import_dataset
from annotation.corpus.uploads import queue_import
from evaluation.gold.export import project_files, write_folder
from reviewbench.cli import main
from tests.cast import jsonl, run_waiting

DIFF = (
    "diff --git a/pay.py b/pay.py\nindex {}..{} 100644\n--- a/pay.py\n+++ b/pay.py\n@@ -1 +1 @@\n-old\n+{}\n"
)
PR = {"pr_id": "shop/7", "diff": DIFF.format("1" * 40, "2" * 40, "new")}
MASKED = "src/‹term-0123456789ab›/pay.py"


@pytest.mark.parametrize("label", [None, "F"])
def test_an_absolute_path_is_resolved_when_its_diff_arrives_and_the_comment_stays_one(team, tmp_path, label):
    rows = [{"pr_id": "shop/7", "file_path": "/ci/shop/pay.py", "original_comment": "Odd.", "label": label}]
    team.load(rows)
    team.load(rows, prs=[PR])
    write_folder(project_files(team.project, gold=False), tmp_path)
    import_dataset(project=team.project, dataset=read_dataset(**folder_files(tmp_path)), by=None)
    assert list(team.project.comments.values_list("file_path", "label")) == [("pay.py", label)]


def test_shortened_index_hashes_are_the_same_revision(team):
    team.load([{"pr_id": "shop/7", "original_comment": "Odd.", "label": "F"}], prs=[PR])
    assert team.load(prs=[{**PR, "diff": DIFF.format("1" * 7, "2" * 7, "new")}]).changes() == {}


def test_a_jobs_notes_mask_what_the_pr_has_made_known(team):
    secret = "hunter2" + "Xy99"
    team.load(prs=[{**PR, "diff": DIFF.format(1, 2, f'password = "{secret}"'), "participants": ["zquux"]}])
    answer = InputFile("model.txt", f"stray zquux {secret}\npay.py:1: It leaks\n".encode())
    job = queue_import(project=team.project, by=team.lead.user, files={"comments": [answer]}, pr="shop/7")
    run_waiting()
    notes = str(team.lead.ok("get", f"jobs/{job.pk}/")["result"]["notes"])
    assert "stray ‹user-" in notes
    assert secret not in notes


def evaluate(folder, comment, *options):
    place = {"pr_id": "shop/7", "file_path": MASKED, "line_range": [3, 3]}
    files = {
        "prs": [{"pr_id": "shop/7"}],
        "defects": [{**place, "defect_id": "d", "description": "It leaks."}],
    }
    for name, rows in {
        **files,
        "run": [{"line_range": [3, 3], "original_comment": "It leaks.", **comment}],
    }.items():
        (folder / f"{name}.jsonl").write_bytes(jsonl(rows))
    named = [f"--{name}={folder / name}.jsonl" for name in files]
    return CliRunner().invoke(main, ["evaluate", str(folder / "run.jsonl"), *named, "--json", *options])


@pytest.mark.parametrize(
    ("path", "options", "cause"),
    [
        ("src/falcon/pay.py", ["--pr=shop/7"], "Import the run"),
        (MASKED, ["--pr=shop/7", "--repo=."], "masked paths"),
        (MASKED, ["--pr=shop/77"], "not among the PRs"),
    ],
)
def test_evaluate_refuses_what_it_would_score_as_found_nothing(tmp_path, path, options, cause):
    result = evaluate(tmp_path, {"file_path": path}, *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(("path", "hits"), [(MASKED, 1), ("src/falcon/cart.py", 0)])
def test_evaluate_scores_paths_that_are_masked_alike_or_plainly_others(tmp_path, path, hits):
    assert (
        json.loads(evaluate(tmp_path, {"file_path": path}, "--pr=shop/7").stdout)["runs"][0]["hits"] == hits
    )
