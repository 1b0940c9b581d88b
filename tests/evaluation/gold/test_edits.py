import pytest

from tests.cast import P
from tests.evaluation.gold.cast import LEAK, RACE, Desk, figures, said

HINT, CHATTY_LEAK = "Check the connection in the retry loop", f"{LEAK} an error"


def test_links_are_confirmed_by_defect_or_all_at_once(team, desk):
    assert team.leaderboard()["unconfirmed_links"] == 5
    desk.do("confirmation", defect_id=desk.defect_of(RACE))
    assert (desk.comment(RACE)["link"], desk.comment(LEAK)["link"]) == ("given", "proposed")
    assert team.leaderboard()["unconfirmed_links"] == 4
    desk.do("confirmation")
    assert team.leaderboard()["unconfirmed_links"] == 1  # on the other PR


def test_a_merge_takes_away_the_second_hit(team, desk):
    assert figures(team, "hits") == {"terse": 2, "chatty": 2}
    kept = desk.do("merge", defect_id=desk.defect_of(RACE), into=desk.defect_of(LEAK))
    assert [defect["defect_id"] for defect in desk.sheet["defects"]] == [kept]
    assert figures(team, "hits") == {"terse": 1, "chatty": 2}


def test_a_merge_keeps_the_listed_defect_and_the_reproduction(team, desk):
    team.load(
        defects=[{"pr_id": "shop/1", "defect_id": "known", "description": "Overflow", "source": "bug_fix"}]
    )
    race = desk.read().defect_of(RACE)
    desk.do("verification", defect_id=race, reproduction="run it twice", method="test")
    assert desk.do("merge", defect_id="known", into=race) == "known" == desk.defect_of(RACE)
    assert (desk.defect("known")["source"], desk.defect("known")["reproduction"]) == (
        "bug_fix",
        "run it twice",
    )


def test_a_split_makes_a_defect_that_the_others_missed(team, desk):
    new = desk.do("split", comments=[desk.comment(CHATTY_LEAK)["id"]])
    assert desk.defect_of(CHATTY_LEAK) == new != desk.defect_of(LEAK)
    assert desk.defect(new)["severity"] == "medium"
    assert figures(team, "recall") == {"terse": 2 / 4, "chatty": 2 / 4}


def test_a_hint_can_be_moved_or_untied(desk):
    hint = desk.comment(HINT)["id"]
    desk.do("move", comment=hint, defect_id=desk.defect_of(RACE))
    assert desk.defect_of(HINT) == desk.defect_of(RACE)
    desk.do("move", comment=hint, defect_id=None)
    assert desk.defect_of(HINT) is None


def test_an_edited_severity_decides_until_it_is_cleared(team, desk):
    race = desk.defect_of(RACE)
    desk.do("defects", "patch", defect_id=race, severity="INFO", fix_size="m", category="Concurrency")
    edited = desk.defect(race)
    assert [edited[key] for key in ("fix_size", "category", "why_not")] == [
        "M",
        "concurrency",
        "below_severity",
    ]
    assert figures(team, "hits")["terse"] == 1
    desk.do("defects", "patch", defect_id=race, severity="")
    assert (desk.defect(race)["severity"], desk.defect(race)["fix_size"]) == ("high", "M")


def test_a_verified_defect_still_follows_its_comments(team, desk):
    race = desk.defect_of(RACE)
    desk.do("verification", defect_id=race, reproduction="run it twice", method="test")
    team.load([said("people", RACE, 40, severity="blocker")], runs=[{"reviewer": "people", "kind": "human"}])
    defect = desk.read().defect(race)
    assert (defect["source"], defect["severity"], defect["state"]) == ("human_review", "blocker", "verified")


def test_withdrawing_turns_ps_into_hs_until_the_defect_is_reopened(team, desk):
    before, leak = team.leaderboard()["runs"], desk.defect_of(LEAK)
    desk.do("withdrawal", defect_id=leak, reason="The pool closes it.")
    labels = figures(team, "labels")["terse"]
    assert (labels["P"], labels["H"], desk.comment(LEAK)["counts_as"]) == (1, 1, "H")
    desk.do("reopening", defect_id=leak, reason="Not on timeouts.")
    assert team.leaderboard()["runs"] == before


def test_a_correction_rescores_and_is_in_the_history(team, desk):
    rename = desk.comment("Rename this")["id"]
    desk.do("correction", comment=rename, reason="The name shadows a builtin.", **P)
    assert figures(team, "recall") == {"terse": 2 / 4, "chatty": 3 / 4}
    event = team.lead.ok("get", "history/")["results"][0]
    assert (event["actor"], event["comment_id"]) == ("shop-lead", rename)
    assert (event["detail"]["was"], event["reason"]) == ("S", "The name shadows a builtin.")


@pytest.mark.parametrize("verified", [False, True])
def test_only_a_reproduced_defect_outlives_its_last_p(team, desk, verified):
    race = desk.defect_of(RACE)
    if verified:
        desk.do("verification", defect_id=race, reproduction="run it twice", method="test")
    desk.do("correction", comment=desk.comment(RACE)["id"], label="H", reason="It names no cause.")
    assert desk.defect_of(RACE) == (race if verified else None)
    assert team.leaderboard()["defects"] == (3 if verified else 2)


def test_an_edit_from_a_stale_page_is_refused(team, desk):
    race, leak = desk.defect_of(RACE), desk.defect_of(LEAK)
    Desk(team).do("split", comments=[desk.comment(LEAK)["id"]])
    assert desk.send("merge", defect_id=race, into=leak).status_code == 409

    desk.read()
    team.load([said("late", LEAK, 10)])
    assert desk.send("confirmation").status_code == 409
    assert desk.read().comment(RACE)["link"] == "proposed"

    Desk(team, "shop/2").do("confirmation")  # another PR's edit is no obstacle
    desk.do("confirmation")


def test_edits_that_make_no_sense_name_their_field_and_store_nothing(team, desk):
    race, leak = desk.defect_of(RACE), desk.defect_of(LEAK)
    desk.do("withdrawal", defect_id=leak, reason="The pool closes it.")
    ids = {text: desk.comment(text)["id"] for text in (RACE, LEAK, HINT, "Rename this")}
    elsewhere = Desk(team, "shop/2").sheet["comments"][0]["id"]
    version = desk.sheet["version"]
    for action, field, body in [
        ("merge", "into", {"defect_id": race, "into": race}),
        ("merge", "into", {"defect_id": race, "into": leak}),
        ("merge", "defect_id", {"defect_id": "nothing", "into": race}),
        ("split", "comments", {"comments": []}),
        ("split", "comments", {"comments": [ids[RACE]]}),
        ("split", "comments", {"comments": [ids[HINT]]}),
        ("split", "comments", {"comments": [ids[RACE], ids[LEAK]]}),
        ("move", "defect_id", {"comment": ids[RACE], "defect_id": None}),
        ("move", "comment", {"comment": ids["Rename this"], "defect_id": race}),
        ("move", "comment", {"comment": elsewhere, "defect_id": race}),
        ("defects", "file_path", {"description": "x", "line_start": 3}),
        ("defects", "description", {"description": "nul\0"}),
        ("verification", "reproduction", {"defect_id": race, "reproduction": " ", "method": "test"}),
        (
            "withdrawal",
            "reason",
            {"defect_id": race, "reason": "no"},
        ),  # a file would read it as "not withdrawn"
        ("reopening", "defect_id", {"defect_id": race, "reason": "why"}),
        ("correction", "reason", {"comment": ids[RACE], "label": "F"}),
        ("correction", "severity", {"comment": ids[HINT], "label": "P", "fix_size": "S", "reason": "why"}),
        ("correction", "label", {"comment": ids[HINT], "label": "H", "reason": "why"}),
    ]:
        response = desk.send(action, **body)
        assert (response.status_code, list(response.json())) == (400, [field]), (action, body)
    assert desk.read().sheet["version"] == version


def test_nothing_outside_the_gold_set_is_shown_or_edited(team, desk):
    team.load([said("late", "secret finding", 10), said("late", "secret question", 30, {})])
    team.queue([said("terse", "secret waiting", 1, {}, pr_id="shop/3")])
    team.label(P)  # and no spot check yet
    team.leaderboard()
    viewer, hidden = team.viewer.browser(), team.project.pulls.get(pr_id="shop/3").pk
    for path in ("prs/", f"prs/{desk.pk}/", "verification/"):
        for root in ("/p/shop/", "/api/projects/shop/"):
            response = viewer.get(root + path)
            assert response.status_code == 200
            assert "secret" not in response.text and "shop/3" not in response.text
    for path in (f"/p/shop/prs/{hidden}/", f"/api/projects/shop/prs/{hidden}/"):
        assert viewer.get(path).status_code == viewer.get(f"{path}diff/").status_code == 404
    finding = team.project.comments.get(original_comment="secret finding").pk
    assert desk.read().send("correction", comment=finding, label="F", reason="why").status_code == 400
