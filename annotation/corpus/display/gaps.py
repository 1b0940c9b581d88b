"""The unchanged lines that a file's diff leaves out."""

from typing import NamedTuple

from annotation.corpus.display.diff_rows import Row, without_notes
from annotation.corpus.display.highlight import highlight_lines, lexer_for_path
from annotation.corpus.records import LineRange
from annotation.vocabulary import Side

_LEXED_FROM_THE_TOP = 1000  # lines; further down that takes too long, and a string may be miscoloured


class Gap(NamedTuple):
    """Lines `first` to `last` of the new file. They belong before the diff's `row`, counted from 0."""

    row: int
    first: int
    last: int
    shift: int  # a line's old number, less its new one


def gaps(patch: str, length: int) -> list[Gap]:
    """For a new file of `length` lines. A diff that was cut short has none: it leaves out changes too."""
    text = without_notes(patch)
    found, row, first, shift = [], 0, 1, 0
    for hunk, start, stop in text.spans():
        if text.count(start, stop) != (hunk.old_count, hunk.new_count):
            return []
        top = hunk.new_start + (not hunk.new_count)  # a side without lines names the line before
        found.append(Gap(row, first, top - 1, shift))
        row, first = row + stop - start, top + hunk.new_count
        shift = hunk.old_start + (not hunk.old_count) + hunk.old_count - first
    return [gap for gap in [*found, Gap(row, first, length, shift)] if gap.first <= gap.last]


def gap_rows(lines: list[str], path: str, gap: Gap, side: Side, line_range: LineRange | None) -> list[Row]:
    start = 0 if gap.last <= _LEXED_FROM_THE_TOP else gap.first - 1
    html = highlight_lines(lines[start : gap.last], lexer_for_path(path))[gap.first - 1 - start :]
    first, last = line_range or (1, 0)
    shift = gap.shift if side == "old" else 0
    return [
        Row("context", new + gap.shift, new, code, first <= new + shift <= last)
        for new, code in enumerate(html, gap.first)
    ]
