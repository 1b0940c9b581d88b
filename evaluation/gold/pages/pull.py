"""One PR: its defects with their comments, beside the diff."""

from collections import defaultdict
from typing import Any, get_args

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec.structs import asdict

from annotation.corpus.diff_pane import diff_pane
from annotation.corpus.models import Defect
from annotation.language import mark, tr
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.projects.pages.query import number, text
from annotation.vocabulary import FIX_SIZE_NAMES, MEANINGS, SEVERITIES, Source
from evaluation.gold.completeness import lacks_in_words
from evaluation.gold.index import state_of
from evaluation.gold.sheet import NotInGoldSet, Sheet
from evaluation.scoring import ScoredDefect

Row = dict[str, Any]
OTHERS_A_PAGE = 50
SOURCES = dict(
    zip(get_args(Source), (mark("Human review"), mark("Later bug fix"), mark("AI review")), strict=True)
)
WHY_NOT = {
    "stale": mark("its lines changed before a run reviewed them"),
    "below_severity": mark("below the severity floor"),
    "beyond_tolerance": mark("its fix is beyond the risk tolerance"),
    "unverified": mark("only verified defects do"),
}


@project_page(Role.VIEWER)
def pull(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    try:
        sheet = Sheet.read(member.project, pk)
    except NotInGoldSet:
        # A release's report may lead to a PR that has since got new comments.
        return render(request, "gold/not_gold.html", status=404)
    defects, others = _arranged(sheet)
    defect, comment = _chosen(request, sheet, defects, others)
    at = defects.index(defect) if defect else -1
    page_number = others.index(comment) // OTHERS_A_PAGE + 1 if comment in others else None
    own = defect and sheet.pull.defects.filter(defect_id=defect["defect_id"]).first()
    asked = text(request, "defect")
    context = {
        "sheet": sheet,
        "pull": sheet.pull,
        "lacks": lacks_in_words(sheet.pull),
        "lead": member.can(Role.LEAD),
        "defects": defects,
        "page": Paginator(others, OTHERS_A_PAGE).get_page(number(request, "page") or page_number),
        "defect": defect,
        "own": own or None,
        "comment": comment,
        "previous": defects[at - 1] if at > 0 else None,
        "following": defects[at + 1] if at + 1 < len(defects) else None,
        "gone": asked and not comment and asked not in sheet.defects,
        "queue_scope": scope if (scope := text(request, "verify")) in ("all", "sample") else None,
        "pane": _pane(request, sheet, comment or defect),
        "meanings": MEANINGS,
        "severities": SEVERITIES,
        "fix_sizes": FIX_SIZE_NAMES,
        "sources": SOURCES,
    }
    return render(request, "gold/pull.html", context)


@project_page(Role.VIEWER)
def diff(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet = Sheet.read(member.project, pk)
    defect, comment = _chosen(request, sheet, *_arranged(sheet))
    return render(request, "corpus/diff_pane.html", {"pane": _pane(request, sheet, comment or defect)})


def _arranged(sheet: Sheet) -> tuple[list[Row], list[Row]]:
    """The defects in the order of the code, each with its comments, and the comments that are on none."""
    on: defaultdict[str | None, list[Row]] = defaultdict(list)
    for row in sorted(
        sheet.rows(), key=lambda c: (list(MEANINGS).index(c["label"]), c["reviewer"], _order(c))
    ):
        on[row["defect_id"]].append(row)
    defects = sorted((_shown(defect, on[name]) for name, defect in sheet.defects.items()), key=_order)
    return [row | {"number": n} for n, row in enumerate(defects, 1)], on[None]


def _shown(defect: ScoredDefect, comments: list[Row]) -> Row:
    return asdict(defect) | {
        "comments": comments,
        "state": state_of(defect).value,
        "source_name": SOURCES[defect.source],
        "why_not": WHY_NOT.get(defect.why_not or ""),
        "unconfirmed": sum(comment["link"] == "proposed" for comment in comments),
        "can_split": sum(comment["label"] == "P" for comment in comments) > (not defect.listed),
    }


def _order(row: Row) -> tuple[Any, ...]:
    return not row["file_path"], row["file_path"] or "", row["line_range"] or ()


def _chosen(
    request: HttpRequest, sheet: Sheet, defects: list[Row], others: list[Row]
) -> tuple[Row | None, Row | None]:
    """The defect and the comment that the address asks for, else the first defect that needs a look."""
    wanted = number(request, "comment")
    for defect in [*defects, None]:
        for comment in defect["comments"] if defect else others:
            if comment["id"] == wanted:
                return defect, comment
    if number(request, "page"):
        return None, None
    name = text(request, "defect")
    name = sheet.pull.defects.filter(defect_id=name).values_list("merged_into", flat=True).first() or name
    return min(defects, key=lambda d: (d["defect_id"] != name, not d["unconfirmed"]), default=None), None


def _pane(request: HttpRequest, sheet: Sheet, row: Row | None) -> dict[str, Any]:
    place = Defect(side="new")
    if row:
        place.file_path, place.side = row["file_path"], row["side"]
        place.line_start, place.line_end = row["line_range"] or (None, None)
    pane = diff_pane(sheet.pull.pk, place, position=number(request, "file"), start=number(request, "start"))
    if "file" not in pane:
        return {"notice": tr("This pull request has no diff.")}
    return pane if row else pane | {"notice": None}
