import json
from compression import zstd
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner
from django.apps import apps
from django.db import connection

from annotation.corpus.formats import InputFile, folder_files, read_dataset
from annotation.corpus.importing import import_dataset
from annotation.corpus.records import BadInput
from annotation.corpus.uploads import queue_import
from evaluation.gold.export import project_files, release_files, write_folder
from evaluation.gold.freezing import create_release
from evaluation.hindsight.models import Fix, FixedLines
from reviewbench.cli import main
from tests.cast import P, Team, jsonl, run_waiting

TOKEN = "gh" + "p_" + "aB3dE6gH9" * 4
WEAK = "tr0ub" + "4dor3"
PRIVATE = (TOKEN, WEAK, "dev@example.com", "dev-77")
PATH = "falcon/config/pay.py"
DIFF = f'--- a/{PATH}\n+++ b/{PATH}\n@@ -0,0 +1,2 @@\n+password = "{WEAK}"\n+falcon("{TOKEN}")\n'
PR = {"pr_id": "shop/1", "title": "Falcon", "diff": DIFF, "commit_messages": ["By dev@example.com"]}


def find(reviewer, text, path=PATH, **more):
    row = {"pr_id": "shop/1", "reviewer": reviewer, "file_path": path, "line_range": [1, 1]}
    return {**row, "original_comment": text, **P, **more}


ROWS = {
    "prs": [{**PR, "participants": ["dev-77"], "author": {"login": "dev-77"}}],
    "comments": [
        # These two are one defect through their wording alone, and that is all in the rules.
        find("a", "Falcon ledger rollover overflows"),
        find("b", "falcon_ledger_rollover crashes, truncating balances"),
        find("a", f"@dev-77 `{WEAK}` is hard-coded", defect_id="d1"),
        # One defect in two files, whose order the placeholder turns round.
        find("a", "Stale cache", "falcon/x.py", defect_id="d2"),
        find("b", "Stale cache", "zoo/x.py", defect_id="d2"),
        find("b", "Rename this", "docs/falconry.md", label="S"),
    ],
    "defects": [
        {"pr_id": "shop/1", "defect_id": "d1", "description": f"{TOKEN} is in the code", "file_path": PATH}
    ],
}
RULES = [("term", "falcon ledger rollover"), ("term", "falcon"), ("directory", "config")]
FIGURES = ("name", "hits", "f1", "recall", "weighted_recall", "zones")


def add(team, *rules):
    for kind, value in rules:
        team.lead.ok("post", "redaction/rules/", {"kind": kind, "values": [value]})


def apply(team, *rules):
    add(team, *rules)
    team.lead.ok("post", "redaction/apply/")
    run_waiting()
    team.project.refresh_from_db()


def database(*apart_from):
    values = []
    for model in apps.get_models():
        for row in () if model.__name__ in apart_from else model._base_manager.values_list():
            for value in row:
                if isinstance(value, bytes | memoryview):
                    with suppress(zstd.ZstdError):
                        value = zstd.decompress(value)
                    value = bytes(value)
                values.append(str(value))
    return "\n".join(values)


def figures(report, *more):
    return report["defects"], [[run[key] for key in (*FIGURES, *more)] for run in report["runs"]]


def evaluate(files, folder):
    write_folder(files, folder)
    result = CliRunner().invoke(main, ["evaluate", str(folder), "--json"])
    return json.loads(result.stdout)


def import_folder(team, folder):
    return import_dataset(project=team.project, dataset=read_dataset(**folder_files(folder)), by=None)


def test_nothing_private_is_stored_by_default(team):
    team.load(**ROWS)
    run_waiting()
    assert [value for value in PRIVATE if value in database()] == []
    assert "is hard-coded" in database()


@pytest.mark.parametrize("order", [("prs", "comments"), ("comments", "prs")])
def test_files_may_come_one_by_one(team, order):
    for kind in order:
        team.load(**{kind: ROWS[kind]})
    assert [value for value in PRIVATE if value in database()] == []
    assert not team.load(ROWS["comments"]).changes()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's files")
@pytest.mark.django_db(transaction=True)
def test_a_new_rule_leaves_no_old_text_in_the_files_of_an_open_database(team):
    team.load([find("a", "Osprey nests here")])
    apply(team, ("term", "osprey"))
    name = connection.settings_dict["NAME"]
    assert [file for file in (name, f"{name}-wal") if b"Osprey nests" in Path(file).read_bytes()] == []


def test_a_new_rule_masks_all_that_is_stored_and_moves_no_figure(team, tmp_path):
    team.set(high_risk=["falc*/", "falcon/x.py", "config/"], guideline="Mind Falcon.")
    team.load(**ROWS)
    fix = {"pinned": "a", "commit": "b", "committed_at": "2025-01-01T00:00Z", "message": "Fix Falcon"}
    fix = Fix.objects.create(pull=team.project.pulls.get(), patch=DIFF, **fix)
    FixedLines.objects.create(fix=fix, file_path=PATH, line_start=1, line_end=1, changed=True)
    before = team.leaderboard()
    release = create_release(project=team.project, name="v1", by=None)
    team.queue([find("c", "Falcon again", label=None)])
    team.first.work(answer={"label": "S", "reason": "Falcon is fine"})
    team.lead.ok("post", "leaderboard/files/", {"format": "html"})
    run_waiting()

    apply(team, *RULES)

    stored = database("Redaction", "Event").lower().replace("falconry", "")
    assert "falcon" not in stored and WEAK not in stored
    assert "falcon" not in team.lead.call("get", "history/").content.decode().lower()
    assert {c.file_path for c in team.project.comments.filter(run__reviewer="c")} == {
        team.project.pulls.get().files.get().path
    }
    assert not team.load(**ROWS).changes()
    release.refresh_from_db()
    gold = evaluate(project_files(team.project, gold=True), tmp_path / "gold")
    for after in (team.leaderboard(), gold, evaluate(release_files(release), tmp_path / "v1")):
        assert figures({**after, "runs": after["runs"][:2]}, "found") == figures(before, "found")


def test_files_that_arrive_under_rules_score_as_they_would_unmasked(team):
    plain = Team("plain", roles={"lead": "lead"}, high_risk=["fal*on/"])
    team.set(high_risk=["fal*on/"])
    apply(team, *RULES)
    for each in (plain, team):
        each.load(**ROWS)
    assert figures(team.leaderboard()) == figures(plain.leaderboard())
    assert team.leaderboard()["runs"][0]["zones"]["high_risk"]["defects"] == 3


def test_a_pattern_that_is_typed_later_follows_the_masks(team):
    team.set(high_risk=[])
    team.load(**ROWS)
    apply(team, ("term", "falcon"))
    team.lead.ok("patch", "", {"high_risk": ["falcon/config/"]})
    assert "falcon" not in team.viewer.call("get", "").content.decode()
    assert team.leaderboard()["runs"][0]["zones"]["high_risk"]["defects"] == 2


def test_importing_again_adds_nothing_whatever_the_rules_have_become(team, tmp_path):
    team.load(**ROWS)
    changes = [
        lambda: None,
        lambda: apply(team, RULES[1]),
        lambda: apply(team, RULES[0], RULES[2]),
        lambda: team.lead.ok("delete", "redaction/rules/1/"),
        lambda: team.lead.ok("put", "redaction/", {"kinds": [], "reason": "public code"}),
    ]
    for number, change in enumerate(changes):
        change()
        write_folder(project_files(team.project, gold=False), tmp_path / str(number))
        assert not team.load(**ROWS).changes()
        assert not any(import_folder(team, folder).changes() for folder in tmp_path.iterdir())
    with pytest.raises(BadInput, match="pinned"):
        team.load(prs=[{**PR, "diff": DIFF.replace(WEAK, "an0ther1")}])


@pytest.mark.parametrize("rule_first", [True, False])
def test_no_hash_of_the_raw_text_is_left_to_try_guesses_against(team, rule_first):
    first = find("a", "Ask the Osprey team", label="S")
    [read] = read_dataset(comments=[InputFile("a", jsonl([first]))]).comments
    rows = [first, find("b", "Again", label="D", duplicate_of={"reviewer": "a", "key": read.key})]
    steps = [lambda: team.load(rows), lambda: apply(team, ("term", "osprey"))]
    for step in steps[:: -1 if rule_first else 1]:
        step()
    assert read.key not in database()
    masked, repeat = team.project.comments.order_by("id")
    assert repeat.duplicate_of["key"] == masked.local_id == masked.key
    team.lead.ok("delete", "redaction/rules/1/")
    assert not team.load(rows).changes()


def test_a_draft_is_previewed_and_masks_nothing(team):
    team.load(**ROWS)
    add(team, ("term", "falcon"), ("term", "shop"))
    preview = team.lead.ok("get", "redaction/preview/")
    assert {found["value"] for found in preview["found"]} == {"falcon", "Falcon"}
    assert (preview["paths"], preview["names_kept"]) == (2, ["shop", "shop/1"])
    team.load([find("c", "Falcon again")])
    assert team.project.comments.filter(original_comment="Falcon again").exists()


def test_nothing_leaves_until_the_job_is_done(team):
    team.load(**ROWS)
    release = create_release(project=team.project, name="v1", by=None)
    file = team.lead.ok("post", "leaderboard/files/", {"format": "html"})
    run_waiting()
    add(team, RULES[1])
    team.lead.ok("post", "redaction/apply/")
    paths = ["export/", f"releases/{release.pk}/export/", f"leaderboard/files/{file['id']}/download/"]
    assert [team.lead.call("get", path).status_code for path in paths] == [409] * 3
    assert not team.load(**ROWS).changes()
    run_waiting()
    assert team.lead.call("get", "export/").status_code == 200


def test_turning_a_kind_off_takes_a_reason_and_turning_it_on_catches_up(team):
    assert team.lead.call("put", "redaction/", {"kinds": ["secret"]}).status_code == 400
    team.lead.ok("put", "redaction/", {"kinds": ["secret"], "reason": "public code"})
    team.load(prs=[PR])
    assert "dev@example.com" in database() and TOKEN not in database()
    team.lead.ok("put", "redaction/", {"kinds": ["secret", "email"]})
    run_waiting()
    assert "dev@example.com" not in database()


def test_an_upload_is_unreadable_while_it_waits_and_its_errors_keep_no_secret(team):
    bad = [find("a", "text", label=value) for value in (TOKEN, f"{'x ' * 20}{TOKEN}", "Q")]
    job = queue_import(
        project=team.project, by=team.lead.user, files={"comments": [InputFile("a", jsonl(bad))]}
    )
    assert TOKEN[-18:] not in database()
    run_waiting()
    job.refresh_from_db()
    assert [problem["row"] for problem in job.result["problems"]] == [1, 2, 3]
    assert TOKEN[-18:] not in database() and "got 'Q'" in job.result["problems"][2]["message"]


def test_what_a_lead_types_into_a_defect_is_masked(team):
    team.load(**ROWS)
    pull = team.project.pulls.get().pk
    version = team.lead.ok("get", f"prs/{pull}/")["version"]
    team.lead.ok("post", f"prs/{pull}/defects/", {"version": version, "description": f"Logs {TOKEN}"})
    assert "Logs ‹secret-" in database() and TOKEN not in database()


def test_the_commands(team, monkeypatch):
    monkeypatch.setattr("reviewbench.startup.prepare", lambda: None)
    team.load(**ROWS)

    def redact(command, *arguments):
        return CliRunner().invoke(main, ["redact", command, "shop", *arguments])

    assert "rule 1 (draft): term falcon" in redact("add", "term", "falcon").output
    assert redact("apply").exit_code == 0
    assert team.project.pulls.get().title.startswith("‹term-")
    assert team.lead.ok("get", "redaction/")["pending"] is False
    refused = [redact("add", "pattern", "(a"), redact("remove", "9"), redact("turn", "off", "email")]
    assert [result.exit_code for result in refused] == [2, 2, 2]
