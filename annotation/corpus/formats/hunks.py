"""Finds the hunks in a diff's lines.

Diffs that passed through an API, an editor or a size cap have hunks that are longer or shorter than their
headers say, and strict parsers refuse them whole. Here a hunk runs for as long as its lines look like one.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from annotation.corpus.records import Hunk

_HEADER = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@")
_BODY = re.compile(r"[-+ \\]*")
_TRAILERS = ("", "--", "-- ", "---")  # between files, and at the end of a mailed patch


class Span(NamedTuple):
    """A hunk with its header on line `start` and its last line before `stop`, counted from 0."""

    hunk: Hunk
    start: int
    stop: int


class DiffText:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")  # a bare carriage return is part of its line
        if not self.lines[-1]:
            self.lines.pop()
        # One character a line, so that searching and counting run at the speed of string methods.
        # An empty line is a context line that lost its space.
        self.marks = "".join([line[0] if line else " " for line in self.lines]).replace("\r", " ")

    def count(self, start: int, stop: int) -> tuple[int, int]:
        """How many lines of the old and of the new file lie in this part of a hunk."""
        context = self.marks.count(" ", start, stop)
        return context + self.marks.count("-", start, stop), context + self.marks.count("+", start, stop)

    def names_a_file(self, at: int) -> bool:
        """Whether the `---` and `+++` lines of a file start here."""
        return [line[:4] for line in self.lines[at : at + 3]] == ["--- ", "+++ ", "@@ -"]

    def spans(self) -> Iterator[Span]:
        start = self.marks.find("@")
        while start >= 0:
            if header := _HEADER.match(self.lines[start]):
                yield self._span(start, Hunk(*(int(number or 1) for number in header.groups())))
            start = self.marks.find("@", start + 1)

    def _span(self, start: int, hunk: Hunk) -> Span:
        body = _BODY.match(self.marks, start + 1)
        stop = body.end() if body else start + 1
        old, new = self.count(start, stop)
        if (old, new) == (hunk.old_count, hunk.new_count):
            return Span(hunk, start, stop)
        if stop - 2 > start and self.names_a_file(stop - 2):
            stop, old, new = stop - 2, old - 1, new - 1
        while old > hunk.old_count and self.lines[stop - 1].removesuffix("\r") in _TRAILERS:
            stop, old, new = stop - 1, old - 1, new - (self.marks[stop - 1] == " ")
        hunk = hunk._replace(old_count=max(old, hunk.old_count), new_count=max(new, hunk.new_count))
        return Span(hunk, start, stop)
