"""What a lead decided survives the original files, and a trip through an export."""

from annotation.corpus.formats import folder_files, read_dataset
from annotation.corpus.importing import import_dataset
from evaluation.gold.export import project_files, write_folder
from tests.cast import Team
from tests.evaluation.gold.cast import LEAK, RACE, Desk, records, said


def originals():
    files = records()
    files["comments"].append(said("terse", "Totals overflow", 50, defect_id="twin"))
    files["prs"][0]["retired"] = "An old standard."
    listed = {"pr_id": "shop/1", "description": "Large totals wrap", "severity": "low"}
    return files | {"defects": [listed | {"defect_id": name} for name in ("known", "twin")]}


def edited(team):
    team.load(**originals())
    desk = Desk(team)
    desk.do("merge", defect_id="twin", into="known")
    desk.do("defects", "patch", defect_id="known", severity="blocker")
    desk.do("correction", comment=desk.comment("Rename this")["id"], label="F", reason="It would clash.")
    desk.do("move", comment=desk.comment("Check the connection in the retry loop")["id"], defect_id=None)
    desk.do("withdrawal", defect_id=desk.defect_of(RACE), reason="One thread only.")
    desk.do("verification", defect_id=desk.defect_of(LEAK), reproduction="raise in it", method="trace")
    desk.do("reinstatement")
    Desk(team, "shop/2").do("retirement", reason="The module is gone.")
    return desk


def test_importing_the_original_files_again_keeps_the_corrections_and_counts_them(team):
    desk = edited(team)
    summary = team.load(**originals())
    # The corrected label, the merged comment, the edited defect and the reinstated PR.
    assert (summary.corrections_kept, summary.changes()) == (4, {})
    assert Desk(team).sheet["version"] == desk.sheet["version"]


def test_a_later_run_that_names_a_merged_defect_lands_on_the_one_that_remains(team):
    desk = edited(team)
    team.load([said("late", "Integer wraps", 2, defect_id="twin")])
    assert desk.read().defect_of("Integer wraps") == "known"


def test_a_link_in_a_file_replaces_a_proposal_that_nobody_confirmed(team):
    desk = edited(team)
    team.load([said("terse", LEAK, 10, defect_id="known")])
    assert (desk.read().defect_of(LEAK), desk.comment(LEAK)["link"]) == ("known", "given")


def test_an_export_carries_every_edit_to_another_project(team, tmp_path):
    edited(team)
    write_folder(project_files(team.project, gold=False), tmp_path)
    copy = Team("copy")
    for project in (copy.project, team.project):
        summary = import_dataset(project=project, dataset=read_dataset(**folder_files(tmp_path)), by=None)
    assert summary.changes() == {}
    assert copy.leaderboard() == team.leaderboard()
    assert copy.project.pulls.get(pr_id="shop/2").retired == "The module is gone."
    for each in (team, copy):
        each.lead.ok("post", "releases/", {"name": "v1"})
        each.leaderboard()
    assert copy.project.releases.get().hash == team.project.releases.get().hash
