"""One file's diff as highlighted rows, in a window around the commented lines."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from pygments.lexer import Lexer

from annotation.corpus.display.highlight import highlight_lines, lexer_for_path
from annotation.corpus.formats.diffs import DiffLine, LineKind, span_lines
from annotation.corpus.formats.hunks import DiffText, Span
from annotation.corpus.records import LineRange
from annotation.vocabulary import Side

WINDOW_SIZE = 120
_LEAD = 5  # rows shown above a range that is too long to be centred
_NOTE = re.compile(r"\n\\.*")  # "\ No newline at end of file"
_CLASSES: dict[LineKind, str] = {"added": "add", "removed": "del", "context": "ctx", "hunk": "hunk"}


class Row(NamedTuple):
    kind: LineKind
    old: int | None
    new: int | None
    html: str
    marked: bool = False  # it is one of the commented lines


class Window(NamedTuple):
    """Rows `start` to before `stop` of the file's `total`, counted from 0."""

    rows: list[Row]
    start: int
    stop: int
    total: int
    outside: bool  # the comment names lines, and the diff has none of them


def without_notes(patch: str) -> DiffText:
    """So that each line of a hunk is one row."""
    return DiffText(_NOTE.sub("", patch))


def window(
    patch: str,
    path: str,
    *,
    side: Side = "new",
    line_range: LineRange | None = None,
    start: int | None = None,
    size: int = WINDOW_SIZE,
) -> Window:
    """At most `size` rows from `start`, or else around the commented lines or the nearest to them.

    Rows outside the window are counted, but never built or lexed.
    """
    text = without_notes(patch)
    spans = list(text.spans())
    total = sum(span.stop - span.start for span in spans)
    focus, outside = _locate(text, spans, side, line_range) if line_range else (0, False)
    if start is None:
        length = line_range[1] - line_range[0] + 1 if line_range and not outside else 1
        start = min(focus - max((size - length) // 2, min(_LEAD, size - 1)), total - size)
    start = max(0, min(start, total))
    stop = min(start + max(size, 0), total)

    lexer = lexer_for_path(path)
    first, last = line_range or (1, 0)
    rows: list[Row] = []
    offset = 0
    for span in spans:
        shift, offset = span.start - offset, offset + span.stop - span.start
        if start < offset and stop + shift > span.start:
            part = span_lines(text, span, max(span.start, start + shift), min(span.stop, stop + shift))
            for line, html in _highlighted(list(part), lexer):
                number = line.old if side == "old" else line.new
                rows.append(Row(line.kind, line.old, line.new, html, first <= (number or 0) <= last))
    return Window(rows, start, stop, total, outside)


def _locate(text: DiffText, spans: list[Span], side: Side, line_range: LineRange) -> tuple[int, bool]:
    """The first row at or after the range's first line, and whether the range misses the diff."""
    first, last = line_range
    column = 0 if side == "old" else 1
    offset = 0
    for span in spans:
        top = span.hunk.old_start if side == "old" else span.hunk.new_start
        count = text.count(span.start, span.stop)[column]
        if count and first < top + count:
            rows = range(span.start, span.stop)
            within = bisect_left(rows, first - top + 1, key=lambda at: text.count(rows[0], at + 1)[column])
            return offset + within, last < top
        offset += span.stop - span.start
    return offset, True


def _highlighted(lines: list[DiffLine], lexer: Lexer | None) -> Iterator[tuple[DiffLine, str]]:
    """Each side is lexed by itself: mixed, a changed line that opens a string would open it twice."""
    last_removed = max((at for at, line in enumerate(lines) if line.kind == "removed"), default=-1)
    old = iter(
        highlight_lines([line.text for line in lines[: last_removed + 1] if line.old is not None], lexer)
    )
    new = iter(highlight_lines([line.text for line in lines if line.new is not None], lexer))
    for line in lines:
        before = next(old, "") if line.old is not None else ""
        if line.kind == "hunk":
            yield line, highlight_lines([line.text], None)[0]
        else:
            yield line, before if line.kind == "removed" else next(new)


def rows_html(window: Window) -> str:
    return table_rows(window.rows)


def table_rows(rows: list[Row]) -> str:
    """A template loop takes longer than all the rest of the page."""
    return "".join(
        f'<tr class="{_CLASSES[row.kind]}{" at" if row.marked else ""}"><td class="n">{row.old or ""}</td>'
        f'<td class="n">{row.new or ""}</td><td class="c">{row.html}</td></tr>'
        for row in rows
    )
