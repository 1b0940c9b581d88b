"""The body of a private key, over however many lines. BEGIN and END stay, to show what was there."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from annotation.corpus.redaction.masking.finder import Span

SIGN = "PRIVATE KEY"
_MARKER = re.compile(r"-----(BEGIN|END) [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----")
# Between two pieces lie line ends, a diff's markers, the quotes of a literal, and the key's own headers.
_GAP = r"(?:\\[nr]|(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]*|[^\w/‹]|(?<=\s)b(?=[\"'])){0,300}+"
_PIECE = re.compile(
    rf"{_GAP}([A-Za-z0-9/][A-Za-z0-9+/]{{15,}}+=*+|[A-Za-z0-9+/]++=*+(?={_GAP}(?:\w{{4}}{_GAP})?END ))",
    re.ASCII,
)
_WHOLE_LINE = re.compile(r"[^\w/]*+([A-Za-z0-9/][A-Za-z0-9+/]*+=*+)(?:\\n)?\W*+", re.ASCII)
_FULL_LINE = 60


def find(text: str) -> dict[int, list[Span]]:
    """The spans by line."""
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    found = defaultdict(list)
    for marker in _MARKER.finditer(text):
        line = bisect_right(starts, marker.start()) - 1
        for start, end in _after(text, marker.end()) if marker[1] == "BEGIN" else _above(text, starts, line):
            line = bisect_right(starts, start) - 1
            found[line].append((start - starts[line], end - starts[line], "secret"))
    return found


def _after(text: str, at: int) -> Iterator[tuple[int, int]]:
    first = True
    while piece := _PIECE.match(text, at):
        # Code that only handles keys has an identifier after the marker.
        if (first or len(piece[1]) >= 16) and not re.search(r"\d|^MI|[A-Z]{4}|.{40}", piece[1]):
            return
        yield piece.span(1)
        first, at = False, piece.end()


def _above(text: str, starts: list[int], line: int) -> list[tuple[int, int]]:
    """For a hunk that begins in the middle of a key. Only its last line may be short."""
    found: list[tuple[int, int]] = []
    while line and (piece := _WHOLE_LINE.fullmatch(text, starts[line - 1], starts[line])):
        if found and len(piece[1]) < _FULL_LINE:
            break
        found.append(piece.span(1))
        line -= 1
    return found if any(end - start >= _FULL_LINE for start, end in found) else []
