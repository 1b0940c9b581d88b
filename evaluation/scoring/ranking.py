"""The leaderboard: each run's figures with intervals and verdict, in order, with the ties."""

from collections.abc import Mapping
from itertools import combinations
from numbers import Real
from typing import Any

from annotation.language import ENGLISH, mark, speaking
from evaluation.scoring.bootstrap import FIGURES, Draws, interval, resample
from evaluation.scoring.detail import ScoredRun
from evaluation.scoring.figures import measure_run
from evaluation.scoring.ratios import plain
from evaluation.scoring.settings import Settings
from evaluation.scoring.steps import Measure, StepError, Undefined
from evaluation.scoring.verdict import verdict

Row = dict[str, Any]
NOT_FIGURES = ("name", "kind", "basis", "partial", "rank", "tied_with", "intervals", "undefined", "verdict")
NOT_FIGURES_OF_ESTIMATES = ("would_rank", "in_progress", "matcher")


def rank(runs: dict[str, ScoredRun], settings: Settings, measure: Measure) -> tuple[list[Row], list[Row]]:
    """The runs, best first, and the comparison of each pair that has an F1 on all the PRs."""
    draws = resample(runs.values(), settings)
    rows = [_row(run, draws.get(name), settings, measure) for name, run in runs.items()]
    rows.sort(
        key=lambda row: (row["partial"], row["f1"] is None, -(row["f1"] or 0), -row["hits"], row["name"])
    )
    comparable = [row for row in rows if not row["partial"] and row["f1"] is not None]
    # An estimate must not move a judged run, so beside one it only says where it would stand.
    any_judged = any(row["basis"] == "judged" for row in comparable)
    position = 1
    for row in comparable:
        if any_judged and row["basis"] == "estimated":
            row["would_rank"] = position
        else:
            row["rank"], position = position, position + 1

    comparisons = []
    for a, b in combinations(comparable, 2):
        figures = {name: _difference(a, b, name, draws) for name in FIGURES}
        f1 = figures.pop("f1")
        for row, other in (a, b), (b, a):
            if f1["tied"] and other["rank"]:
                row["tied_with"].append(other["name"])
        comparisons.append({"a": a["name"], "b": b["name"], **f1, "figures": figures})
    return rows, comparisons


def _difference(a: Row, b: Row, figure: str, draws: dict[str, Draws]) -> Row:
    span = None
    if a["intervals"][figure] and b["intervals"][figure]:
        span = interval(draws[a["name"]][figure] - draws[b["name"]][figure])
    return {
        "difference": None if None in (a[figure], b[figure]) else a[figure] - b[figure],
        "interval": span,
        "tied": span is None or span[0] <= 0 <= span[1],
    }


def _row(run: ScoredRun, draws: Draws | None, settings: Settings, measure: Measure) -> Row:
    standard = measure_run(run, settings)
    custom = {} if measure is measure_run else measure(run, settings)
    if not isinstance(custom, Mapping):
        raise StepError("the measure step must return a mapping from figure to value")
    for name, value in custom.items():
        if name in NOT_FIGURES + NOT_FIGURES_OF_ESTIMATES:
            raise StepError(f"the measure step cannot set {name}")
        # Ranking, the verdict and the reports read the standard figures.
        if name in standard and not _fits(value, standard[name]):
            raise StepError(f"the measure step must keep {name} in the form of the standard figure")
    figures = {**standard, **custom}

    def interval_of(name: str) -> list[float] | Undefined:
        if isinstance(standard[name], Undefined):
            return Undefined(standard[name].reason)
        if figures[name] != standard[name]:
            return Undefined(mark("the measure step replaced this figure"))
        return interval(draws[name]) if draws else Undefined(mark("one PR is too few"))

    reasons: dict[str, str] = {}
    row: Row = {
        "name": run.name,
        "kind": run.kind,
        "basis": "judged" if run.judged else "estimated",
        "partial": run.partial,
        "rank": None,
        "tied_with": [],
        **plain(figures | {"intervals": {name: interval_of(name) for name in FIGURES}}, "", reasons),
        "undefined": reasons,
    }
    with speaking(ENGLISH):
        return row | {"verdict": verdict(row)}


def _fits(value: Any, standard: Any) -> bool:
    if isinstance(standard, dict):
        return isinstance(value, Mapping) and all(
            k in value and _fits(value[k], v) for k, v in standard.items()
        )
    if isinstance(standard, list):
        return isinstance(value, list | tuple)
    return isinstance(value, Real) or (isinstance(value, Undefined | None) and not isinstance(standard, int))
