"""The figures that pages and the API show. They are read from tallies, so only accepted batches feed them."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from typing import Any

from django.db.models import QuerySet

from annotation.agreement import cases, trend
from annotation.agreement.counts import Counts, Table
from annotation.agreement.models import ALL, Tally
from annotation.agreement.statistics import kappa, matching, median, share
from annotation.language import tr
from annotation.projects.models import Membership, Role
from annotation.vocabulary import LABELS

Row = dict[str, Any]


def of_team(member: Membership, version: int | None = None, again: bool = False) -> Row:
    """With `version`, all but the trends are of the comments that were labelled under that guideline.

    With `again`, all is of the batches in which gold labels were labelled again, and otherwise of the rest.
    """
    series = Tally.objects.filter(project=member.project_id, again=again)
    counts = _totals(series, version)
    withheld = cases.withheld(member, again=again, **({"version": version} if version else {}))
    cells, people = _cells(counts.comments(), withheld.comments()), _people(counts, withheld)
    names = _names(member, people)
    return {
        **trend.measures(counts.sums()),
        "matrix": cells,
        "costliest": _costliest(counts, cells),
        "annotators": [{"name": names[user], **row} for user, row in people.items()],
        "pairs": _pairs(counts, names),
        "batches": trend.over_batches(series),
        "versions": trend.over_versions(series),
    }


def of_annotator(member: Membership) -> Row:
    people = _people(_totals(Tally.objects.filter(project=member.project_id)), cases.withheld(member))
    return people.get(member.user_id) or _person(Counter(), Counter(), {}, 0)


def _totals(tallies: QuerySet[Tally], version: int | None = None) -> Counts:
    total = Counts()
    for stored in tallies.filter(batch=ALL, version=version or ALL).values_list("counts", flat=True):
        total.add(Counts(stored))
    return total


def _cells(comments: Table, withheld: Table) -> list[Row]:
    """For two labels, the comments that got both. For one, those that got no other."""
    cells = []
    for a, b in combinations_with_replacement(LABELS, 2):
        n, ended = 0, Counter[str]()
        for (letters, final), count in comments.items():
            if set(letters) == {a} if a == b else {a, b} <= set(letters):
                n += count
                ended[final] += count - withheld[letters, final]
        finals = {label: ended[label] for label in sorted(LABELS, key=lambda x: -ended[x]) if ended[label]}
        cells.append({"labels": a + b, "n": n, "finals": finals})
    return cells


def _costliest(counts: Counts, cells: list[Row]) -> Row | None:
    """The two labels behind most disagreement, and raw agreement if nobody mixed them up."""
    lost: Counter[str] = Counter()
    for (letters, _), count in counts.comments().items():
        for a, b in combinations(letters, 2):
            lost[a + b] += count * (a != b)
    cell, sums = max(cells, key=lambda cell: lost[cell["labels"]]), counts.sums()
    if not (pairs := lost[cell["labels"]]):
        return None
    return {**cell, "share": pairs / lost.total(), "agreement_without": (sums.agreed + pairs) / sums.pairs}


def _people(counts: Counts, withheld: Counts) -> dict[int, Row]:
    """By user id, the busiest first."""
    finals, untold, seconds, skips = counts.finals(), withheld.finals(), counts.seconds(), counts.skips()
    people = {
        user: _person(finals[user], untold[user], seconds[user], skips[user]) for user in {*finals, *skips}
    }
    return dict(
        sorted(people.items(), key=lambda item: (-item[1]["n"], -(item[1]["agreement"] or 0), item[0]))
    )


def _person(table: Table, withheld: Table, seconds: dict[int, int], skips: int) -> Row:
    told = table - withheld
    cells = [{"label": a, "final": b, "n": told[a, b]} for a in LABELS for b in LABELS if told[a, b]]
    slips = [cell for cell in cells if cell["label"] != cell["final"]]
    return {
        "n": table.total(),
        "agreement": share(matching(table), table.total()),
        "median_seconds": median(seconds),
        "skips": skips,
        "commonest_slip": max(slips, key=lambda cell: cell["n"], default=None),
        "matrix": cells,
    }


def _names(member: Membership, people: dict[int, Row]) -> dict[int, str]:
    """An arbitrator gets numbers: knowing each person's habits, they could tell who A and B are."""
    if not member.can(Role.LEAD):
        return {user: tr("Annotator {n}", n=n) for n, user in enumerate(people, 1)}
    names = dict(member.project.members.values_list("user", "user__username"))
    return {user: names[user] for user in people}


def _pairs(counts: Counts, names: dict[int, str]) -> list[Row]:
    tables, rows = counts.pairs(), []
    for a, b in combinations(names, 2):
        table = tables.get((min(a, b), max(a, b)), Counter())
        n = table.total()
        measures = {"n": n, "agreement": share(matching(table), n), "kappa": kappa(table)}
        rows.append({"annotators": [names[a], names[b]], **measures})
    return sorted(rows, key=lambda row: -row["n"])
