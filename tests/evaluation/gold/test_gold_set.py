from tests.cast import P, comment_rows
from tests.evaluation.reports.estimated import runs, without_estimates


def figures(team):
    board = without_estimates(team.leaderboard())
    return board["prs"], {run["name"]: (run["comments"], run["recall"]) for run in board["runs"]}


def test_a_new_project_has_an_empty_leaderboard(team):
    assert (team.leaderboard()["runs"], team.leaderboard()["prs"]) == ([], 0)


def test_it_grows_pr_by_pr(team):
    team.set(batch_size=3)
    team.queue(comment_rows(6, per_pr=2))
    team.first.work(most=3)
    team.second.work(most=3)
    assert figures(team) == (0, {})
    team.lead.work("spot-check")
    assert figures(team) == (1, {"bot": (2, None)})  # shop/2 is only half labelled
    team.accept()
    assert figures(team) == (3, {"bot": (6, None)})


def test_a_later_run_changes_nothing_until_it_enters_whole(team):
    defect = {"pr_id": "shop/1", "defect_id": "d1", "description": "It leaks."}
    team.load(
        comment_rows(2, per_pr=1, label="S")[1:] + comment_rows(1, **P, defect_id="d1"), defects=[defect]
    )
    before = team.leaderboard()
    team.set(batch_size=1)
    team.queue(
        comment_rows(2, per_pr=1, reviewer="later", file_path="other.py", original_comment="Off by one.")
    )
    team.first.work(answer=P, most=1)
    team.second.work(answer=P, most=1)
    team.lead.work("spot-check", P)
    assert without_estimates(team.leaderboard()) == before
    assert runs(team.leaderboard())["later"]["basis"] == "estimated"
    assert team.viewer.ok("get", "leaderboard/in-progress/") == [{"name": "later", "missing_labels": 1}]

    team.accept(P)
    assert figures(team) == (2, {"later": (2, 2 / 3), "bot": (2, 1 / 3)})
    assert team.viewer.ok("get", "leaderboard/in-progress/") == []


def test_a_run_queued_second_does_not_hold_up_the_first(team):
    team.queue(1)
    team.queue(comment_rows(1, reviewer="later"))
    team.first.work(most=1)
    team.second.work(most=1)
    team.lead.work("spot-check")
    assert figures(team) == (1, {"bot": (1, None)})


def test_a_run_that_said_nothing_stands_on_the_leaderboard(team):
    team.load(comment_rows(1, **P), runs=[{"reviewer": "silent"}])
    assert figures(team) == (1, {"bot": (1, 1), "silent": (0, 0)})


def test_one_root_cause_from_two_reviewers_is_one_defect(team):
    place = {"pr_id": "shop/1", "file_path": "pool.py"}
    team.queue(
        [
            {
                **place,
                "reviewer": "a",
                "line_range": [40, 42],
                "original_comment": "A retry never closes `conn`.",
            },
            {
                **place,
                "reviewer": "b",
                "line_range": [41, 41],
                "original_comment": "`conn` is not closed on retry.",
            },
        ]
    )
    team.accept(P)
    board = team.leaderboard()
    assert (board["defects"], [run["recall"] for run in board["runs"]]) == (1, [1, 1])
    assert (board["unconfirmed_links"], board["provisional"]) == (2, True)


def test_changing_a_runs_kind_rescores(team):
    team.load(comment_rows(1, **P))
    assert team.leaderboard()["runs"][0]["novel_hits"] == 1
    team.lead.ok("patch", f"runs/{team.project.runs.get().pk}/", {"kind": "human"})
    assert team.leaderboard()["runs"][0]["novel_hits"] == 0


def test_the_prs_that_a_later_run_brings_wait_for_it(team):
    team.load(comment_rows(2, per_pr=1, label="F"))
    team.queue(comment_rows(8, per_pr=1, reviewer="later"), prs=[{"pr_id": "shop/8", "title": "New"}])
    board = team.leaderboard()
    assert (board["prs"], [run["fpir"] for run in board["runs"] if run["name"] == "bot"]) == (2, [1])
    team.accept()
    assert team.leaderboard()["prs"] == 8


def test_a_pr_that_only_a_runs_record_names_is_one_where_it_was_silent(team):
    team.load(comment_rows(1, label="F"), runs=[{"reviewer": "bot", "pr_ids": ["shop/1", "shop/2"]}])
    assert team.leaderboard()["runs"][0]["fpir"] == 1 / 2


def test_without_times_a_live_run_is_not_charged_with_what_it_was_a_duplicate_of(team):
    def row(reviewer, line, label):
        place = {"pr_id": "shop/1", "file_path": f"{line}.py"}
        return {**place, "reviewer": reviewer, "original_comment": f"finding {line}", "label": label}

    runs = [{"reviewer": "people", "kind": "human"}, {"reviewer": "bot", "kind": "live"}]
    team.load([row("people", 1, "P"), row("bot", 1, "D"), row("bot", 2, "P")], runs=runs)
    assert figures(team)[1] == {"bot": (2, 1), "people": (1, 1 / 2)}


def test_imported_labels_can_be_dropped_and_given_again_by_people(team):
    team.load(comment_rows(2, **P, defect_id="d1"))
    assert team.load(comment_rows(2, **P), relabel=True).labels_kept == 2
    assert team.lead.ok("delete", f"runs/{team.project.runs.get().pk}/labels/") == {"dropped": 2}
    assert "d1" not in str(team.lead.ok("get", "history/"))
    team.queue()
    team.accept("F")
    assert team.leaderboard()["runs"][0]["labels"]["F"] == 2
    assert "d1" in str(team.lead.ok("get", "history/"))
