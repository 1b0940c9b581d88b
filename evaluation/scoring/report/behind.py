"""The rows behind a number. Counts and lists both come from here, so they cannot disagree."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evaluation.scoring.report.ledger import outcome_column, shorten
from evaluation.scoring.report.table import Table

Rows = NDArray[np.intp]
Criteria = Mapping[str, Any]

ORIGINS = {"novel": ("bug_fix", "ai_review"), "independent": ("human_review", "bug_fix")}
# Named apart from the filters, which make another leaderboard; these choose rows of the same one.
COLUMNS = {"in_category": "category", "in_repository": "repository"}


def comments_behind(table: Table, criteria: Criteria) -> Rows:
    """False comments come worst first: by the severity that they claimed, then by their zone."""
    rows = table.where({name: [value] for name, value in criteria.items()})
    return table.ordered(rows, "gravity") if criteria.get("label") == "F" else rows


def defects_behind(table: Table, criteria: Criteria) -> Rows:
    """The severest first. With a reviewer, those that it is charged with; else those that count."""
    conditions, rest = _outcomes(criteria, ("found", "missed"))
    if not conditions:
        rest.setdefault("status", "counts")
    if origin := rest.pop("origin", None):
        conditions["source"] = ORIGINS[origin]
    rows = table.where(conditions | {COLUMNS.get(name, name): [value] for name, value in rest.items()})
    return table.ordered(rows, "gravity")


def prs_behind(table: Table, criteria: Criteria) -> Rows:
    return table.where(_outcomes(criteria, ("silent", "commented", "flooded"))[0])


def _outcomes(criteria: Criteria, any_of: tuple[str, ...]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The conditions on how one or two reviewers fared, and the other criteria."""
    conditions, rest = {}, dict(criteria)
    for who, how in ("reviewer", "outcome"), ("other", "other_outcome"):
        reviewer, outcome = rest.pop(who, None), rest.pop(how, None)
        if reviewer is not None:
            conditions[outcome_column(reviewer)] = (outcome,) if outcome else any_of
    return conditions, rest


BEHIND = {"comments": comments_behind, "defects": defects_behind, "prs": prs_behind}


def listed(table: Table, rows: Rows) -> list[dict[str, Any]]:
    """The rows as plain values, with each reviewer's outcome under `outcomes`."""
    prefix, items = outcome_column(""), table.rows(rows)
    for item in items:
        item.pop("gravity", None)
        if "description" in item:
            item["description"] = shorten(item["description"])
        if names := [name for name in item if name.startswith(prefix)]:
            outcomes = {name.removeprefix(prefix): item.pop(name) for name in names}
            item["outcomes"] = {reviewer: outcome for reviewer, outcome in outcomes.items() if outcome}
    return items
