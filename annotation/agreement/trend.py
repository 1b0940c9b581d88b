"""Agreement over batches and over guideline versions."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F, Max, Min, QuerySet, Sum

from annotation.agreement.models import ALL, Tally
from annotation.agreement.statistics import Sums

MOST_POINTS = 40


def measures(sums: Sums) -> dict[str, Any]:
    return {"n": sums.comments, "agreement": sums.raw, "alpha": sums.alpha}


def over_batches(series: QuerySet[Tally]) -> list[dict[str, Any]]:
    """Where there are too many batches, neighbours are pooled. `version` is the newest in a point."""
    tallies = series.filter(batch__gt=ALL)
    span = tallies.aggregate(first=Min("batch"), last=Max("batch"))
    if span["first"] is None:
        return []
    width = (span["last"] - span["first"]) // MOST_POINTS + 1
    points: Iterable[Any] = (
        tallies.values(point=(F("batch") - span["first"]) / width)
        .annotate(first=Min("batch"), last=Max("batch"), newest=Max("version"))
        .annotate(*(Sum(name) for name in Sums._fields))
        .order_by("point")
    )
    return [
        {"first": point["first"], "last": point["last"], "version": point["newest"]}
        | measures(Sums(*(int(point[f"{name}__sum"]) for name in Sums._fields)))
        for point in points
    ]


def over_versions(series: QuerySet[Tally]) -> list[dict[str, Any]]:
    totals = series.filter(batch=ALL, version__gt=ALL).order_by("version")
    return [
        {"version": version, **measures(Sums(*sums))}
        for version, *sums in totals.values_list("version", *Sums._fields)
    ]
