"""What became of each comment, defect and PR of a report, in a form that can be stored with it."""

import re
from collections.abc import Iterable
from itertools import starmap
from operator import attrgetter
from typing import Any

from annotation.vocabulary import SEVERITIES
from evaluation.scoring.breakdowns import UNKNOWN
from evaluation.scoring.categories import category_of
from evaluation.scoring.depth import Depths
from evaluation.scoring.detail import Result, ScoredComment, Unit
from evaluation.scoring.report.table import Table

EXCERPT = 240
EMPHASIS = re.compile(r"(?<!\S)(\*\*?)([^\s*][^*]*(?<=[^\s(]))\1(?!\w)")
# The severest first, and among equals those in high-risk files.
GRAVITY = {severity: 2 * rank for rank, severity in enumerate((None, *SEVERITIES))}
ZONES = {True: "high_risk", False: "ordinary"}
COMMENT_FACTS = (
    *("reviewer", "side", "label", "estimated", "link", "hit", "hint", "severity", "reviewer_severity"),
    *("rated", "zone", "band", "flooded", "gravity"),
)


def outcome_column(reviewer: str) -> str:
    return f"outcome:{reviewer}"


def shorten(text: str) -> str:
    """The opening words, without blocks of code unless there is nothing else."""
    opening = text[:EXCERPT]
    prose = "".join(opening.split("```")[::2]).strip() or opening
    line = " ".join(prose.replace("`", "").split())
    if "*" in line:
        line = EMPHASIS.sub(r"\2", line)
    return line + "…" if len(text) > EXCERPT else line


def counted_comments(result: Result) -> list[tuple[ScoredComment, Unit]]:
    """In the order of the comments' table."""
    return [(scored, unit) for run in result.runs.values() for unit in run.units for scored in unit.comments]


def comment_table(result: Result, depths: Depths) -> Table:
    """Without their text, which whoever shows a row looks up by `reviewer`, `pr_id` and `key`."""
    pairs = counted_comments(result)
    flooded = {(run["name"], pr_id) for run in result.report["runs"] for pr_id in run["flooded_prs"] or ()}

    def facts(scored: ScoredComment, unit: Unit) -> tuple[Any, ...]:
        c, severity = scored.comment, unit.defect and unit.defect.severity
        # One comment stands for its unit's hint, as one does for its hit.
        hint = unit.hint and scored is unit.comments[unit.comments[0].hit]
        return (
            c.reviewer,
            c.side,
            scored.label or "unjudged",
            c.label is None,
            scored.link,
            scored.hit,
            hint,
            severity,
            c.reviewer_severity,
            bool(scored.hit and severity and c.reviewer_severity),
            ZONES[unit.high_risk],
            depths.band(c),
            (c.reviewer, c.pr_id) in flooded,
            GRAVITY[c.reviewer_severity] + unit.high_risk,
        )

    return Table.of(
        _fields([scored.comment for scored, _ in pairs], "pr_id key file_path line_range")
        | {"defect_id": (scored.defect_id for scored, _ in pairs), COMMENT_FACTS: starmap(facts, pairs)}
    )


def defect_table(result: Result, depths: Depths) -> Table:
    category = result.report["filter"]["category"]
    defects = [defect for defect in result.defects if category in (None, category_of(defect))]
    columns = _fields(defects, "pr_id defect_id file_path line_range side fix_size source verified") | {
        "description": (defect.description[: EXCERPT + 1] for defect in defects),  # shortened when shown
        "status": ("estimated" if d.only_for is not None else d.why_not or "counts" for d in defects),
        "severity": (defect.severity or UNKNOWN for defect in defects),
        "category": map(category_of, defects),
        "repository": (defect.repository or UNKNOWN for defect in defects),
        "zone": (ZONES[defect.high_risk] for defect in defects),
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
    for row in (row for row in result.report["runs"] if row["name"] in result.runs):
        run = result.runs[row["name"]]
        outcomes = (
            dict.fromkeys(run.prs, "silent")
            | dict.fromkeys(map(attrgetter("comment.pr_id"), (*run.comments, *run.other_hits)), "commented")
            | dict.fromkeys(row["flooded_prs"], "flooded")
        )
        columns[outcome_column(run.name)] = list(map(outcomes.get, pr_ids))
    return Table.of(columns)


def _fields(records: list[Any], names: str) -> dict[Any, Iterable[Any]]:
    return {name: map(attrgetter(name), records) for name in names.split()}
