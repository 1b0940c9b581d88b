"""Following lines through a change. A diff may have any amount of context."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.formats.hunks import DiffText, Span
from annotation.corpus.formats.limits import MAX_LINE_NUMBER
from annotation.corpus.records import Edit, FileEdits, LineRange

_CHANGE = re.compile(r"[-+][-+\\]*")
_EVERYTHING = Edit(1, MAX_LINE_NUMBER, MAX_LINE_NUMBER)
_ADDED = re.compile(r"^(new file mode |--- /dev/null)", re.MULTILINE)
_DELETED = re.compile(r"^(deleted file mode |\+\+\+ /dev/null)", re.MULTILINE)


class Spot(NamedTuple):
    path: str
    line_range: LineRange | None


class Drift:
    """A change to any number of files, with renames."""

    def __init__(self, files: Iterable[FileEdits]) -> None:
        self.files = tuple(map(FileEdits._make, files))  # from JSON they come as lists
        self._by_path = {file.before: file for file in self.files}
        self._arrivals = {file.after for file in self.files}

    @classmethod
    def of(cls, diff: str) -> Drift:
        return cls(file_edits(file.old_path, file.path, patch) for file, patch in split_diff(diff))

    def backwards(self) -> Drift:
        return Drift(FileEdits(file.after, file.before, undo(file.edits)) for file in self.files)

    def follow(self, path: str, line_range: LineRange | None = None) -> Spot | None:
        """Where these lines are afterwards. Without lines, a place lasts for as long as its file does.

        None if any of them was changed or removed, or if something was inserted between them.
        """
        if (file := self._by_path.get(path)) is None:
            return None if path in self._arrivals else Spot(path, line_range)
        if file.after is None:
            return None
        if line_range is None:
            return Spot(file.after, None)
        lines = shift(file.edits, line_range)
        return Spot(file.after, lines) if lines else None

    def replacement(self, path: str, line_range: LineRange | None = None) -> Spot | None:
        """What stands in the place of these lines afterwards. If nothing does, the lines around the gap."""
        file = self._by_path.get(path, FileEdits(path, path))
        if file.after is None or line_range is None:
            return Spot(file.after, None) if file.after else None
        first, last = _stand_in(file.edits, line_range[0])[0], _stand_in(file.edits, line_range[1])[1]
        return Spot(file.after, (first, last) if first <= last else (max(last, 1), first))


def file_edits(old_path: str, path: str, patch: str) -> FileEdits:
    header = "" if patch.startswith("@@") else patch.partition("\n@@")[0]
    before, after = None if _ADDED.search(header) else old_path, None if _DELETED.search(header) else path
    if not (before and after):
        return FileEdits(before, after)
    # An attribute can make git call any file binary, and then it does not say which lines changed.
    return FileEdits(before, after, (_EVERYTHING,) if "\nBinary files " in header else edits_of(patch))


def edits_of(patch: str) -> tuple[Edit, ...]:
    text = DiffText(patch)
    return tuple(edit for span in text.spans() for edit in _hunk_edits(text, span))


def _hunk_edits(text: DiffText, span: Span) -> Iterator[Edit]:
    # The header of a hunk without old lines names the line before it.
    line, at = span.hunk.old_start + (span.hunk.old_count == 0), span.start
    for change in _CHANGE.finditer(text.marks, span.start, span.stop):
        line, at = line + text.count(at, change.start())[0], change.start()
        rows = text.lines[at : change.end()]
        old, new = ([row[1:] for row in rows if row[0] == mark] for mark in "-+")
        # A last line that only gains its line feed is shown as replaced.
        same = int("\\" in change[0] and old[:1] == new[:1])
        if len(old) > same or len(new) > same:
            yield Edit(line + same, len(old) - same, len(new) - same)
    seen_old, seen_new = text.count(span.start, span.stop)
    cut_old, cut_new = span.hunk.old_count - seen_old, span.hunk.new_count - seen_new
    if cut_old or cut_new:  # the hunk was cut short, so nobody can vouch for the rest of it
        yield Edit(line + text.count(at, span.stop)[0], cut_old, cut_new)


def undo(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    undone, offset = [], 0
    for start, removed, added in edits:
        undone.append(Edit(start + offset, added, removed))
        offset += added - removed
    return tuple(undone)


def _stand_in(edits: Iterable[Edit], line: int) -> LineRange:
    offset = 0
    for start, removed, added in edits:
        if start > line:
            break
        if start + removed > line:
            return start + offset, start + offset + added - 1
        offset += added - removed
    return line + offset, line + offset


def shift(edits: Sequence[Edit], line_range: LineRange) -> LineRange | None:
    (first, last), offset = line_range, 0
    for start, removed, added in edits:
        if start > last:
            break
        if start + removed > first:
            return None
        offset += added - removed
    return first + offset, last + offset
