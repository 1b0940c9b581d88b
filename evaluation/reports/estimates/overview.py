"""The runs in progress with their estimates, as the page and the API both show them."""

from typing import Any

from annotation.projects.models import Membership, Role
from evaluation.reports.estimates.record import Record
from evaluation.reports.estimates.sending import to_send
from evaluation.reports.reading import Board

Row = dict[str, Any]

SHOWN = ("comments", "judged_share", "needs_people", "would_rank", "f1")


def overview(board: Board, member: Membership) -> Row:
    """`board` is the whole leaderboard. Counts to send come only from one that is up to date."""
    rows = {run["name"]: run for run in board.report["runs"] if run.get("in_progress")}
    record = Record.current(board.project) if member.can(Role.LEAD) else None
    sendable = to_send(board.project, record) if record else {}
    runs = []
    for run in board.in_progress:
        row = rows.get(run["name"])
        estimate = row and {name: row.get(name) for name in SHOWN}
        runs.append(run | {"estimate": estimate, "to_send": sendable.get(run["name"])})
    return {"runs": runs, "matcher": next(map(_accuracy, rows.values()), None)}


def _accuracy(row: Row) -> Row:
    figures: Row = row["matcher"]
    own = {path: why for path, why in row["undefined"].items() if path.startswith("matcher.")}
    return figures | {"undefined": {path.removeprefix("matcher."): why for path, why in own.items()}}
