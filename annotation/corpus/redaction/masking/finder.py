"""Masking goes line by line and never adds or removes one, so line numbers stay as they are."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import re2

from annotation.corpus.redaction.masking.placeholders import PLACEHOLDER, Placeholders

Span = tuple[int, int, str]  # start, end and kind

_FENCE = re.compile(r"[ \t>]{0,20}(?:```|~~~)")


class Finder:
    """Finds one family of values."""

    in_paths = False

    def suspects(self, text: str) -> Mapping[int, Iterable[Span]]:
        """The lines worth a closer look, by number, with any spans that only other lines give away."""
        raise NotImplementedError

    def find(self, line: str, code: bool) -> Iterable[Span]:
        raise NotImplementedError

    def kind_of_field(self, name: str, value: str) -> str | None:
        """For a value that its field's name gives away."""
        return None


def linear(pattern: str) -> Any:
    """A pattern for RE2, whose time grows with the text alone. Raises `re2.error`."""
    options = re2.Options()
    options.log_errors = False  # or it would print a rule's terms
    options.never_capture = True
    return re2.compile(pattern.encode(), options)


def lines_with(pattern: Any, text: str) -> dict[int, Iterable[Span]]:
    """One pass of RE2 spares nearly all text the far slower patterns that know the context."""
    data = text.encode(errors="replace")
    found: dict[int, Iterable[Span]] = {}
    number = at = 0
    while match := pattern.search(data, at):
        number += data.count(b"\n", at, match.start())
        found[number] = ()
        if not (at := data.find(b"\n", match.start()) + 1):
            break
        number += 1
    return found


def mask_line(finder: Finder, marks: Placeholders, line: str, code: bool, known: Iterable[Span] = ()) -> str:
    """Where spans overlap, the first wins, and then the longest."""
    spans = sorted([*known, *finder.find(line.removesuffix("\r"), code)], key=lambda s: (s[0], -s[1]))
    pieces, at = [], 0
    for start, end, kind in spans:
        start, end = _outside_placeholders(line, start, end)
        if at <= start < end:
            pieces += [line[at:start], marks.put(kind, line[start:end])]
            at = end
    return "".join(pieces) + line[at:]


def _outside_placeholders(line: str, start: int, end: int) -> tuple[int, int]:
    """A rule for the word "secret", or for six digits, must not eat into a placeholder."""
    if around := _placeholder_around(line, start):
        start = around.end()
    if around := _placeholder_around(line, end):
        end = around.start()
    return start, end


def _placeholder_around(line: str, at: int) -> re.Match[str] | None:
    opening = line.rfind("‹", max(0, at - 30), at)
    match = PLACEHOLDER.match(line, opening) if opening >= 0 else None
    return match if match and match.end() > at else None


def mask_text(finder: Finder, marks: Placeholders, text: str) -> str:
    """`text` is Markdown, in which only fenced lines are code."""
    if not (suspects := finder.suspects(text)):
        return text
    lines = text.split("\n")
    fenced = set(_fenced(lines)) if "```" in text or "~~~" in text else set()
    for number, known in suspects.items():
        lines[number] = mask_line(finder, marks, lines[number], number in fenced, known)
    return "\n".join(lines)


def _fenced(lines: list[str]) -> Iterator[int]:
    inside = False
    for number, line in enumerate(lines):
        if _FENCE.match(line):
            inside ^= line.count("```") < 2
        elif inside:
            yield number
