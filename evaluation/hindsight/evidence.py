"""The two sides that a lead compares: the PR's lines as pinned, and the fix."""

from typing import Any

from annotation.corpus import models
from annotation.corpus.display.diff_rows import rows_html, window
from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.records import LineRange
from evaluation.hindsight.models import Fix

ROWS_OF_THE_PR, ROWS_OF_A_FIX = 60, 400


def pinned_rows(pull_id: int, path: str, line_range: LineRange) -> str:
    files = models.DiffFile.objects.filter(pull=pull_id, path=path)
    patch = files.values_list("patch", flat=True).first() or ""
    return rows_html(window(patch, path, line_range=line_range, size=ROWS_OF_THE_PR))


def fix_files(fix: Fix, first: str) -> list[dict[str, Any]]:
    """With the file `first` at the top."""
    files = sorted(split_diff(fix.patch), key=lambda pair: first not in (pair[0].path, pair[0].old_path))
    shown = ((file.path, window(patch, file.path, start=0, size=ROWS_OF_A_FIX)) for file, patch in files)
    return [{"path": path, "rows": rows_html(rows), "more": rows.total - rows.stop} for path, rows in shown]


def known_defects(fix: Fix) -> list[str]:
    """What the PR has at these lines already, since accepting the fix would then count one defect twice."""
    found: list[str] = []
    for lines in fix.places.all():
        here = {
            "file_path": lines.file_path,
            "line_start__lte": lines.line_end,
            "line_end__gte": lines.line_start,
        }
        found += fix.pull.defects.filter(merged_into=None, **here).values_list("description", flat=True)
        # One that a second look at this fix made a P joins its defect instead.
        finds = fix.pull.comments.filter(label="P", excluded=None, **here).exclude(second_looks__fix=fix)
        found += finds.values_list("original_comment", flat=True)
    return list(dict.fromkeys(filter(None, found)))
