"""What `corpus/diff_pane.html` draws: one file of a PR's diff, opened at a comment or a defect."""

from typing import Any, cast

from annotation.corpus.display.diff_rows import WINDOW_SIZE, rows_html, window
from annotation.corpus.models import DiffFile, Placed
from annotation.vocabulary import Side

MOST_ROWS = 2000  # what a browser lays out without a pause


def diff_pane(
    pull_id: int, place: Placed, *, position: int | None = None, start: int | None = None
) -> dict[str, Any]:
    """The file at `position`, else the one that `place` names. With `start`, a long stretch from that row."""
    in_order = DiffFile.objects.filter(pull=pull_id).order_by("position")
    files = list(in_order.values("position", "path", "old_path", "added", "removed"))
    if not files:
        return {"notice": "This pull request has no diff. Judge the comment on its text and the description."}
    named = next(
        (file for key in ("path", "old_path") for file in files if file[key] == place.file_path), None
    )
    file = (named or files[0]) if position is None else files[position % len(files)]
    rows = window(
        in_order.values_list("patch", flat=True).get(position=file["position"]),
        file["path"],
        side=cast(Side, place.side),
        line_range=place.line_range if file is named else None,
        start=start,
        size=WINDOW_SIZE if start is None else MOST_ROWS,
    )
    notice = None
    if not place.file_path:
        notice = "It names no file, so this is the whole pull request."
    elif not named:
        notice = "The file that it names is not in this diff."
    elif rows.outside:
        notice = "The lines that it names lie outside this diff. The nearest change is shown."
    return {
        "files": files,
        "file": file,
        "notice": notice,
        "rows": rows_html(rows),
        "above": rows.start,
        "below": rows.total - rows.stop,
        "up": max(0, rows.start - MOST_ROWS // 2),
        "down": max(0, rows.stop - MOST_ROWS // 2),
    }
