"""What `corpus/diff_pane.html` draws: one file of a PR's diff, opened at a comment or a defect."""

from collections.abc import Sequence
from typing import Any, cast

from django.db.models import Q, QuerySet

from annotation.corpus.display.diff_rows import WINDOW_SIZE, rows_html, table_rows, window
from annotation.corpus.display.gaps import gap_rows, gaps
from annotation.corpus.models import DiffFile, Placed, PullRequest
from annotation.corpus.pinned_files import pinned_lines
from annotation.corpus.records import LineRange
from annotation.language import tr
from annotation.projects.db.prepared import prepared
from annotation.vocabulary import Side

MOST_ROWS = 2000  # what a browser lays out without a pause


@prepared
def _files(pull_id: int) -> QuerySet[DiffFile, Any]:
    in_order = DiffFile.objects.filter(pull=pull_id).order_by("position")
    return in_order.values("position", "path", "old_path", "added", "removed")


@prepared
def _patch(pull_id: int, position: int) -> QuerySet[DiffFile, str]:
    return DiffFile.objects.filter(pull=pull_id, position=position).values_list("patch", flat=True)


def diff_pane(
    pull_id: int, place: Placed, *, position: int | None = None, start: int | None = None
) -> dict[str, Any]:
    """The file at `position`, else the one that `place` names. With `start`, a long stretch from that row."""
    files = _files(pull_id)
    if not files:
        return {
            "notice": tr("This pull request has no diff. Judge the comment on its text and the description.")
        }
    named = next(
        (file for key in ("path", "old_path") for file in files if file[key] == place.file_path), None
    )
    file = (named or files[0]) if position is None else files[position % len(files)]
    rows = window(
        _patch(pull_id, file["position"])[0],
        file["path"],
        side=cast(Side, place.side),
        line_range=place.line_range if file is named else None,
        start=start,
        size=WINDOW_SIZE if start is None else MOST_ROWS,
    )
    notice = None
    if not place.file_path:
        notice = tr("It names no file, so this is the whole pull request.")
    elif not named:
        notice = tr("The file that it names is not in this diff.")
    elif rows.outside:
        notice = tr("The lines that it names lie outside this diff. The nearest change is shown.")
    return {
        "files": files,
        "file": file,
        "named": named,
        "notice": notice,
        "lines": (file is named and place.side == "new" and place.line_range) or (),
        "outside": rows.outside,
        "rows": rows_html(rows),
        "above": rows.start,
        "below": rows.total - rows.stop,
        "up": max(0, rows.start - MOST_ROWS // 2),
        "down": max(0, rows.stop - MOST_ROWS // 2),
    }


def left_out(pull: PullRequest, place: Placed, position: int, wanted: LineRange) -> dict[str, Any]:
    """The gaps in one file's diff, and the `wanted` lines of one as rows. Empty without the file."""
    file = pull.files.filter(position=position).first()
    if not (file and (lines := pinned_lines(file))):
        return {"gaps": [], "rows": ""}
    found, (first, last), rows = gaps(file.patch, len(lines)), wanted, []
    marked = place.line_range if place.file_path in (file.path, file.old_path) else None
    for gap in found:
        if gap.first <= first <= last <= gap.last:
            part = gap._replace(first=first, last=min(last, first + MOST_ROWS - 1))
            rows = gap_rows(lines, file.path, part, cast(Side, place.side), marked)
    return {"gaps": [gap._asdict() for gap in found], "rows": table_rows(rows)}


def files_using(pull_id: int, names: Sequence[str]) -> list[int]:
    """The positions of the files whose diff has any of these names."""
    any_name = Q(*(("patch__contains", name) for name in names), _connector=Q.OR)
    files = DiffFile.objects.filter(any_name, pull=pull_id).order_by("position")
    return list(files.values_list("position", flat=True)) if names else []
