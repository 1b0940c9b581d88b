"""A small gold set, and a later run whose comments the matcher and people judge."""

from evaluation.scoring import Estimate
from tests.cast import P, run_waiting

LEAK = "A retry opens a new connection and never closes the old socket, so the pool leaks."
RACE = "Two workers read the stock counter before either writes it, so the item is oversold."
OVERFLOW = "Large coupon percentages overflow the unsigned discount column."
NAMING = "Rename the helper: its title says nothing about currency formatting."
PRS = ("shop/1", "shop/2", "web/1")


def said(reviewer, pr_id, text, line, **more):
    place = {"pr_id": pr_id, "file_path": "cart.py", "line_range": [line, line]}
    return {**place, "reviewer": reviewer, "original_comment": text, **more}


def gold_rows():
    """On each PR `sharp` finds both defects, and `dull` one of them among noise."""
    rows = []
    for pr_id in PRS:
        rows += [said("sharp", pr_id, LEAK, 10, **P), said("sharp", pr_id, RACE, 50, **P)]
        rows += [said("dull", pr_id, LEAK, 10, **P)]
        rows += [said("dull", pr_id, f"{NAMING} {n}", 200 + 20 * n, label="S") for n in range(4)]
    return rows


def later_rows(name="later"):
    """On each PR one known defect, one unknown and one remark on style."""
    lines = {LEAK: 10, OVERFLOW: 90, NAMING: 200}
    return [said(name, pr_id, f"Unseen: {text}", line) for pr_id in PRS for text, line in lines.items()]


def scripted(unlabelled):
    """Sure of the leak, doubtful about naming on one PR, and suspecting a new defect in the overflow."""
    leak = next((d.defect_id for d in unlabelled.defects if d.line_range == (10, 10)), None)
    for comment in unlabelled.comments:
        if LEAK in comment.original_comment and leak:
            yield Estimate("P", leak, 0.99)
        else:
            doubt = NAMING in comment.original_comment and comment.pr_id == PRS[0]
            yield Estimate(None, None, 0.5 if doubt else 0.99, OVERFLOW in comment.original_comment)


def truth(task):
    return "S" if NAMING in task["comment"]["text"] else P


def runs(board):
    return {run["name"]: run for run in board["runs"]}


def without_estimates(board):
    """The leaderboard less what runs in progress add to it."""
    later = {run["name"] for run in board["runs"] if run.get("in_progress")}
    return board | {
        "runs": [run for run in board["runs"] if run["name"] not in later],
        "comparisons": [pair for pair in board["comparisons"] if not later & {pair["a"], pair["b"]}],
    }


def fetched(team, path):
    """A report that a job may have to compute first."""
    team.viewer.ok("get", path)
    run_waiting()
    return team.viewer.ok("get", path)


def downloaded(team, format):
    job = team.viewer.ok("post", "leaderboard/files/", {"format": format})
    run_waiting()
    return team.viewer.call("get", f"leaderboard/files/{job['id']}/download/").content.decode()
