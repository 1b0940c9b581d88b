import json
import re
import shlex
import sys
from pathlib import Path

import msgspec
import pytest
import yaml
from click.testing import CliRunner

from annotation.corpus.formats import to_jsonl
from annotation.corpus.records import Dataset, Run
from evaluation.scoring import SETTINGS_FILE, Settings, score
from evaluation.scoring.report.terminal import as_table
from reviewbench.cli import main
from tests.evaluation.scoring.cast import contest, defect, pick, says, worked_example


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(sys, "path", [*sys.path])


def export(dataset):
    Path("gold").mkdir(exist_ok=True)
    for kind in ("prs", "comments", "defects", "runs"):
        if records := getattr(dataset, kind):
            Path("gold", f"{kind}.jsonl").write_bytes(b"".join(map(to_jsonl, records)))
    return "gold"


def evaluate(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)], catch_exceptions=False)


def test_an_export_gives_the_librarys_report_under_its_own_settings():
    dataset, settings = worked_example(), Settings(high_risk=("stock/",), minutes_gained_by_size={"M": 90})
    Path(export(dataset), SETTINGS_FILE).write_bytes(msgspec.json.encode(settings))
    result = evaluate("gold", "--json")
    assert json.loads(result.stdout) == score(dataset, settings).report
    assert SETTINGS_FILE in result.stderr
    flagged = json.loads(evaluate("gold/comments.jsonl", "--json", "--min-severity", "Major").stdout)
    assert pick(flagged["settings"], "min_severity high_risk") == ("high", ["stock/"])


def test_the_published_example_files_come_out_exactly(public_data):
    files = {path.stem: path for path in (public_data.parent / "design/example").iterdir()}
    inputs = files["chatty"], files["terse"], "--prs", files["prs"], "--defects", files["defects"]
    runs = json.loads(evaluate(*inputs, "--high-risk", "payments/**", "--json").stdout)["runs"]
    assert [pick(run, "name f1 weighted_recall cer") for run in runs] == [
        ("terse", 4 / 6, 4 / 5, 40 / 4.5),
        ("chatty", 2 / 13, 1 / 5, 20 / 15),
    ]


def test_the_table_fits_80_columns_and_shows_names_as_text():
    dataset = worked_example()
    dataset.comments += [says("[red]x:smile:", "S"), says("long" * 30, None)]
    dataset.runs = [Run(reviewer="quiet")]
    text = evaluate(export(dataset)).stdout
    assert max(map(len, text.splitlines())) <= 80
    assert "…" not in text
    words = " ".join(text.split())
    for expected in ("1 terse 0.67", "[red]x:smile:", "n/a for Prec., CER: no comments", "risk tolerance: 1"):
        assert expected in words
    assert score(dataset).report["gold_hash"] in text


def test_a_name_cannot_send_escapes_to_the_terminal():
    text = as_table(score(Dataset(comments=[says("a\x1b[2J\u202e", "S")])))
    assert "a\\x1b[2J\\u202e" in text


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--require cer>=1", 0, "Passed: chatty"),
        ("--require cer>=1 --require fpir<0.5", 1, "FAILED: chatty: fpir<0.5"),
        ("--require fpir<0.5 --run terse", 0, "Passed: terse"),
        ("--require cer>=1 --minutes-read 3", 1, "FAILED: chatty"),  # 20 / (10 x 3)
        ("--require by_category.Security.recall>=0.95 --run terse", 0, "it is 1"),
        ("--require by_severity.major.recall==1 --run chatty", 0, "it is 1"),
        ("--require by_category.resource.recall>=0", 1, "no defect counts"),
        ("--require by_category.security.precision>=0", 1, "do not carry"),
        ("--require severity_kappa.kappa>=0", 1, "n/a: no hit has both"),
        ("--require intervals.cer.low>1", 1, "it is 0"),
        ("--require recal>=1", 2, "did you mean 'recall'"),
        ("--require by_category.security.recal>=1", 2, "no figure"),
        ("--require by_severity.dire.recall>=1", 2, "no figure"),
        ("--require name>=1", 2, "no figure"),
        ("--require cer", 2, "expected a gate"),
        ("--run nobody", 2, "terse, chatty"),
        ("--baseline terse --run terse", 2, "no other run"),
        ("--minutes-read 0", 2, "minutes_read"),
        ("--settings gold/prs.jsonl", 2, "gold/prs.jsonl"),
        ("--defects absent.jsonl", 2, "absent.jsonl"),
        ("--defects gold/prs.jsonl", 2, "defect_id"),
        ("--category Security --require recall==1 --run terse", 0, "Passed: terse"),
        ("--category secruity", 2, "'security'"),
        ("--repository shop --require recall>0", 0, "Passed: chatty"),
        ("--repository shpo", 2, "No PR is in the repository"),
        ("--json --csv -", 2, "Only one report"),
        ("--html absent/report.html", 2, "Cannot write"),
        ("--measure absent:figures", 2, "cannot load"),
        ("--report math:sqrt", 2, "math:sqrt raised TypeError"),
    ],
)
def test_exit_status_tells_failed_gates_from_bad_input(arguments, status, message):
    result = evaluate(export(worked_example()), *arguments.split())
    assert (result.exit_code, bool(result.stdout)) == (status, status != 2)
    assert message in result.stderr


@pytest.mark.parametrize(("hits", "status"), [(28, 0), (19, 0), (10, 1)])
def test_the_baseline_gate_fails_only_on_a_drop_beyond_noise(hits, status):
    assert evaluate(export(contest({"old": 20, "new": hits})), "--baseline", "old").exit_code == status


def test_a_partial_run_meets_the_baseline_on_common_prs():
    dataset = contest({"old": 20, "new": 5})
    dataset.runs = [Run(reviewer="new", pr_ids=tuple(f"shop/{n}" for n in range(20)))]
    assert evaluate(export(dataset), "--baseline", "old").exit_code == 2
    assert evaluate("gold", "--baseline", "old", "--common-prs").exit_code == 1


def test_a_reviewer_that_wrote_an_empty_file_fails_its_gate():
    Path("crashed.jsonl").touch()
    result = evaluate(export(worked_example()), "crashed.jsonl", "--require", "recall>0")
    assert (result.exit_code, "FAILED: crashed" in result.stderr) == (1, True)


def test_files_are_written_even_when_a_gate_fails():
    files = "--html", "r.html", "--csv", "f.csv", "--comments-csv", "c.csv", "--markdown", "-"
    result = evaluate(export(worked_example()), *files, "--require", "fpir<0.5")
    assert (result.exit_code, result.stdout.startswith("### `terse` ranks first")) == (1, True)
    assert "**Failed**: `chatty`, `fpir<0.5`" in result.stdout
    assert [len(Path(name).read_bytes().splitlines()) for name in ("f.csv", "c.csv")] == [1 + 2, 1 + 13]
    assert "<svg" in Path("r.html").read_text()


def test_nothing_to_score_is_bad_input():
    assert evaluate("--require", "cer>=1").exit_code == 2


def test_all_four_steps_can_come_from_the_working_directory():
    Path("own_steps.py").write_text(
        "classify = lambda asked: ['F' for _ in asked.comments]\n"
        "normalise = lambda comments, defects: ('one' for _ in comments)\n"
        "measure = lambda run, settings: {'said': len(run.comments)}\n"
        "report = lambda result: str([result.report['runs'][0][k] for k in ('fpir', 'hits', 'said')])\n"
    )
    folder = export(Dataset(comments=[says("bot", None), says("bot", "P"), says("bot", "P")]))
    steps = [f"--{step}=own_steps:{step}" for step in ("classify", "normalise", "measure", "report")]
    result = evaluate(folder, *steps, "--require", "said==3")
    assert (result.exit_code, result.stdout) == (0, "[1.0, 1, 3]\n")


@pytest.mark.parametrize(("found", "status"), [(19, 0), (18, 1)])  # of 20: 95% and 90%
def test_the_documented_ci_jobs_gate_on_security_recall(found, status):
    gold = contest({"production": 15}, prs=20)
    gold.defects = [defect("d", pr=d.pr_id, at="a.py:5", category="security") for d in gold.defects]
    export(gold)
    comments = [says("candidate", None, pr=f"shop/{n}", at="a.py:6") for n in range(found)]
    Path("candidate.jsonl").write_bytes(b"".join(map(to_jsonl, comments)))
    page = (Path(__file__).parents[2] / "docs/ci-gate.md").read_text()
    github, gitlab = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", page, re.DOTALL))
    for command in (github["jobs"]["gate"]["steps"][-1]["run"], gitlab["reviewer-quality"]["script"][-1]):
        assert evaluate(*shlex.split(command.partition(" > ")[0])[2:]).exit_code == status
