"""What became of each comment, defect and PR of a report, in a form that can be stored with it."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from annotation.vocabulary import SEVERITIES
from evaluation.scoring.breakdowns import UNKNOWN
from evaluation.scoring.categories import category_of
from evaluation.scoring.depth import Depths
from evaluation.scoring.detail import Result, ScoredComment, Unit
from evaluation.scoring.report.table import Table

EXCERPT = 240
# The severest first, and among equals those in high-risk files.
GRAVITY = {severity: 2 * rank for rank, severity in enumerate((None, *SEVERITIES))}


def outcome_column(reviewer: str) -> str:
    return f"outcome:{reviewer}"


def shorten(text: str) -> str:
    line = " ".join(text[: 2 * EXCERPT].split()).replace("**", "").replace("`", "")
    return line if len(line) <= EXCERPT else line[: EXCERPT - 1] + "…"


def counted_comments(result: Result) -> list[tuple[ScoredComment, Unit]]:
    """In the order of the comments' table."""
    return [(scored, unit) for run in result.runs.values() for unit in run.units for scored in unit.comments]


def comment_table(result: Result, depths: Depths) -> Table:
    """Without their text, which whoever shows a row looks up by `reviewer`, `pr_id` and `key`."""
    pairs = counted_comments(result)
    comments = [scored.comment for scored, _ in pairs]
    flooded = {(run["name"], pr_id) for run in result.report["runs"] for pr_id in run["flooded_prs"]}
    return Table.of(
        _fields(comments, "reviewer pr_id key file_path line_range side reviewer_severity")
        | _fields([scored for scored, _ in pairs], "defect_id link hit estimated")
        | {
            "label": (scored.label or "unjudged" for scored, _ in pairs),
            # One comment stands for its unit's hint, as one does for its hit.
            "hint": (
                unit.hint and scored is next(c for c in unit.comments if not c.hit) for scored, unit in pairs
            ),
            "severity": (unit.defect and unit.defect.severity for _, unit in pairs),
            "rated": (_rated(scored, unit) for scored, unit in pairs),
            "zone": (_zone(unit.high_risk) for _, unit in pairs),
            "band": map(depths.band, comments),
            "flooded": ((c.reviewer, c.pr_id) in flooded for c in comments),
            "gravity": (GRAVITY[scored.comment.reviewer_severity] + unit.high_risk for scored, unit in pairs),
        }
    )


def defect_table(result: Result, depths: Depths) -> Table:
    category = result.report["filter"]["category"]
    defects = [defect for defect in result.defects if category in (None, category_of(defect))]
    columns = _fields(defects, "pr_id defect_id file_path line_range side fix_size source verified") | {
        "description": (shorten(defect.description) for defect in defects),
        "status": ("estimated" if d.only_for is not None else d.why_not or "counts" for d in defects),
        "severity": (defect.severity or UNKNOWN for defect in defects),
        "category": map(category_of, defects),
        "repository": (defect.repository or UNKNOWN for defect in defects),
        "zone": (_zone(defect.high_risk) for defect in defects),
        "band": map(depths.band, defects),
        "gravity": (GRAVITY[defect.severity] + defect.high_risk for defect in defects),
    }
    for name, run in result.runs.items():
        outcomes = dict.fromkeys(map(id, run.defects), "missed") | dict.fromkeys(map(id, run.hits), "found")
        columns[outcome_column(name)] = list(map(outcomes.get, map(id, defects)))
    return Table.of(columns)


def pr_table(result: Result) -> Table:
    prs = {pr_id: pr for run in result.runs.values() for pr_id, pr in run.prs.items()}
    pr_ids = sorted(prs)
    columns: dict[str, Iterable[Any]] = {"pr_id": pr_ids}
    for row in result.report["runs"]:
        run = result.runs[row["name"]]
        outcomes = (
            dict.fromkeys(run.prs, "silent")
            | dict.fromkeys(map(attrgetter("comment.pr_id"), (*run.comments, *run.other_hits)), "commented")
            | dict.fromkeys(row["flooded_prs"], "flooded")
        )
        columns[outcome_column(run.name)] = list(map(outcomes.get, pr_ids))
    return Table.of(columns)


def _fields(records: list[Any], names: str) -> dict[str, Iterable[Any]]:
    return {name: map(attrgetter(name), records) for name in names.split()}


def _rated(scored: ScoredComment, unit: Unit) -> bool:
    return bool(scored.hit and scored.comment.reviewer_severity and unit.defect and unit.defect.severity)


def _zone(high_risk: bool) -> str:
    return "high_risk" if high_risk else "ordinary"
