import io
import json
import zipfile

import pytest
from click.testing import CliRunner

from annotation.corpus.records import BadInput
from annotation.projects.models import Job
from evaluation.gold.models import Release
from evaluation.gold.releases import release_dataset, release_settings
from evaluation.scoring import score
from reviewbench.cli import main
from tests.cast import Team, run_waiting
from tests.evaluation.gold.cast import DIFF, LEAK, RACE, Desk, figures, said
from tests.evaluation.reports.estimated import without_estimates


def freeze(team, name="v1", **options):
    job = team.lead.ok("post", "releases/", {"name": name, **options})
    run_waiting()
    return Release.objects.get(pk=team.lead.ok("get", f"jobs/{job['id']}/")["result"]["release"])


def rescored(release):
    return score(release_dataset(release), release_settings(release)).report


def compared(team, before, after=None):
    job = team.viewer.ok("post", "releases/comparisons/", {"before": before.pk, "after": after and after.pk})
    run_waiting()
    return team.viewer.ok("get", f"releases/comparisons/{job['id']}/")["result"]


def test_a_releases_records_give_the_leaderboard_that_it_froze(db):
    team = Team.of_the_demo()
    release = freeze(team)
    assert release.figures == without_estimates(team.leaderboard()) == rescored(release)


def test_a_missing_bug_is_added_every_run_is_rescored_and_the_old_release_stands(team, desk):
    release, before = freeze(team), team.leaderboard()
    assert figures(team, "recall") == {"terse": 2 / 3, "chatty": 2 / 3}
    desk.do("defects", description="An empty cart divides by zero", file_path="cart.py", line_start=30)
    assert figures(team, "recall") == {"terse": 2 / 4, "chatty": 2 / 4}
    assert team.viewer.ok("get", f"releases/{release.pk}/")["report"] == rescored(release) == before


def test_a_release_and_its_export_give_the_same_figures_whatever_is_edited(team, desk, tmp_path):
    team.set(minutes_read=3, min_severity="medium")
    release = freeze(team)
    desk.do("split", comments=[desk.comment(LEAK)["id"]])
    desk.do("defects", "patch", defect_id=desk.defect_of(LEAK), severity="info")
    desk.do("withdrawal", defect_id=desk.defect_of(RACE), reason="One thread only.")
    desk.do("correction", comment=desk.comment("Rename this")["id"], label="F", reason="It would clash.")
    team.load(
        [said("late", RACE, 40)],
        prs=[{"pr_id": "shop/2", "diff": DIFF, "risk_tolerance": "S", "repository": "moved"}],
        runs=[{"reviewer": "terse", "kind": "human"}],
    )
    team.set(minutes_read=1, min_severity="low")
    assert rescored(release) == release.figures != team.leaderboard()

    download = team.lead.call("get", f"releases/{release.pk}/export/").getvalue()
    zipfile.ZipFile(io.BytesIO(download)).extractall(tmp_path)
    assert (
        json.loads(CliRunner().invoke(main, ["evaluate", str(tmp_path), "--json"]).stdout) == release.figures
    )
    assert json.loads((tmp_path / "release.json").read_text())["hash"] == release.hash


def test_masking_text_changes_neither_figures_nor_hash(team, desk):
    desk.do("confirmation")
    Desk(team, "shop/2").do("confirmation")
    first = freeze(team)
    team.project.comments.update(original_comment="[masked]")
    assert {comment.original_comment for comment in release_dataset(first).comments} == {"[masked]"}
    assert rescored(first) == first.figures
    assert freeze(team, "v2").hash == first.hash


def test_the_hash_covers_labels_links_places_guideline_and_settings(team, desk):
    race, rename = desk.defect_of(RACE), desk.comment("Rename this")["id"]
    hashes = [freeze(team, "start").hash]
    for change in [
        lambda: desk.do("confirmation", defect_id=race),
        lambda: desk.do("defects", "patch", defect_id=race, file_path="other.py"),
        lambda: desk.do("correction", comment=rename, label="D", reason="Said before."),
        lambda: team.set(guideline="Mind the tests."),
        lambda: team.set(minutes_gained=30),
    ]:
        change()
        hashes.append(freeze(team, f"v{len(hashes)}").hash)
    assert len(set(hashes)) == 6


def test_a_release_is_provisional_until_its_links_are_confirmed_and_its_defects_verified(team, desk):
    Desk(team, "shop/2").do("retirement", reason="The module is gone.")
    for defect in desk.sheet["defects"]:
        desk.do("verification", defect_id=defect["defect_id"], reproduction="run it", method="test")
    assert freeze(team).provisional
    desk.do("confirmation")
    release = freeze(team, "v2")
    assert (release.provisional, release.counts["prs"], release.counts["retired_prs"]) == (False, 1, 1)
    assert team.leaderboard()["prs"] == 2


def test_a_release_can_be_kept_to_complete_prs(team, desk):
    assert team.lead.call("post", "releases/", {"name": "v1", "complete_only": True}).status_code == 409
    team.load(runs=[{"reviewer": "terse", "kind": "human"}])
    release = freeze(team, complete_only=True)
    assert ([pr.pr_id for pr in release_dataset(release).prs], release.counts["incomplete_prs"]) == (
        ["shop/1"],
        1,
    )


def test_a_name_is_used_once_and_a_job_that_runs_again_adds_nothing(team, desk):
    job = team.lead.ok("post", "releases/", {"name": "v1"})
    for _ in range(2):
        assert team.lead.call("post", "releases/", {"name": "v1"}).status_code == 409
        Job.objects.filter(pk=job["id"]).update(state="running")  # as after a lost worker
        run_waiting()
    assert (Job.objects.get(pk=job["id"]).state, Release.objects.count()) == ("done", 1)
    assert team.lead.call("post", "releases/", {"name": "two\nlines"}).status_code == 400


def test_a_released_diff_cannot_be_replaced(team, desk):
    team.load(prs=[{"pr_id": "quiet", "diff": DIFF}])
    freeze(team)
    with pytest.raises(BadInput, match="a release holds"):
        team.load(prs=[{"pr_id": "quiet", "diff": DIFF.replace("cart", "other")}])


def test_a_comparison_names_what_differs_and_what_it_did_to_each_run(team, desk):
    first = freeze(team)
    assert compared(team, first)["changes"] == []
    race, leak = desk.defect_of(RACE), desk.defect_of(LEAK)
    desk.do("merge", defect_id=race, into=leak)
    desk.do("correction", comment=desk.comment("Rename this")["id"], label="F", reason="It would clash.")
    Desk(team, "shop/2").do("retirement", reason="Gone.")
    team.set(minutes_read=2)
    result = compared(team, first, freeze(team, "v2"))
    assert [(c["kind"], c["subject"], c["before"][:17], c["after"]) for c in result["changes"]] == [
        ("settings", "minutes_read", "1.5", "2.0"),
        ("prs", "shop/2", "repository: shop;", "absent"),
        ("labels", "chatty", "S", "F"),
        ("defects", race, "state: unverified", "absent"),
        ("links", "terse", f"{race} (propose", f"{leak} (confirmed)"),
    ]
    terse = next(run for run in result["runs"] if run["name"] == "terse")
    assert terse["hits"] == {"before": 2, "after": 1, "change": -1}
    assert compared(team, first)["after"]["prs"] == 2  # the current gold set has its retired PRs


def test_a_defect_whose_proposed_id_changed_is_no_difference(team, desk):
    first, race = freeze(team), desk.defect_of(RACE)
    team.load([said("late", f"{RACE} held", 39)])
    assert desk.read().defect_of(RACE) != race
    changes = compared(team, first)["changes"]
    assert [(c["kind"], c["after"]) for c in changes] == [
        ("runs", "kind: replay"),
        ("defects", "place: cart.py:39–39"),
    ]


def test_the_commands_create_list_export_and_compare(team, desk, tmp_path, monkeypatch):
    monkeypatch.setattr("reviewbench.startup.prepare", lambda: None)  # the tests' database is ready

    def command(*arguments, status=0):
        result = CliRunner().invoke(main, arguments)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    made = command("release", "create", "shop", "v1")
    assert "provisional" in made and made == command("release", "list", "shop")
    assert "already" in command("release", "create", "shop", "v1", status=2)
    desk.do("defects", description="Division by zero", category="red\x1b[31m")
    text = command("release", "compare", "shop", "v1")
    assert "Recall 0.67 → 0.50" in text and "red\\x1b" in text
    assert json.loads(command("release", "compare", "shop", "v1", "v1", "--json"))["changes"] == []
    command("export", "shop", str(tmp_path), "--release", "v1")
    assert json.loads(command("evaluate", str(tmp_path), "--json")) == Release.objects.get().figures
    assert "no release 'v9'" in command("export", "shop", str(tmp_path), "--release", "v9", status=2)
