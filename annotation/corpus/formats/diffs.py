"""Unified diffs: a PR's diff as files, and a file's diff as numbered rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal, NamedTuple

from annotation.corpus.formats.diff_paths import file_paths
from annotation.corpus.formats.hunks import DiffText, Span
from annotation.corpus.records import ChangedFile

LineKind = Literal["hunk", "context", "added", "removed"]

_INDEX = re.compile(r"\nindex [0-9a-f]+\.\.[^\n]*")


class DiffLine(NamedTuple):
    kind: LineKind
    old: int | None
    new: int | None
    text: str  # without its marker and line ending; for a hunk, the whole header


@dataclass
class _Section:
    start: int
    paths: tuple[str, str]
    spans: list[Span] = field(default_factory=list)


def split_diff(diff: str) -> list[tuple[ChangedFile, str]]:
    """Each file's outline and its slice of the text; nothing for a text that is no unified diff.

    The slices join up to the input. What precedes the first file, such as a mail header, goes with it.
    """
    text = DiffText(diff)
    sections = _sections(text)
    files, offset, line = [], 0, 0
    for index, section in enumerate(sections, 1):
        stop = sections[index].start if index < len(sections) else len(text.lines)
        end = offset + sum(map(len, text.lines[line:stop])) + stop - line
        outline = ChangedFile(
            path=section.paths[1],
            old_path=section.paths[0],
            added=sum(text.marks.count("+", span.start, span.stop) for span in section.spans),
            removed=sum(text.marks.count("-", span.start, span.stop) for span in section.spans),
            hunks=tuple(span.hunk for span in section.spans),
        )
        files.append((outline, diff[offset:end]))
        offset, line = end, stop
    return files


def _sections(text: DiffText) -> list[_Section]:
    sections: list[_Section] = []
    previous = 0
    for span in [*text.spans(), None]:
        for start, stop in _headers(text, previous, span.start if span else len(text.lines)):
            paths = file_paths(text.lines[start:stop])
            # Git writes a file that became a symlink as a deletion and an addition.
            if not sections or sections[-1].paths != paths:
                sections.append(_Section(start, paths))
        if span:
            previous = span.stop
            if sections:
                sections[-1].spans.append(span)
    return sections


def _headers(text: DiffText, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Where each file's header starts and stops, in the lines between two hunks."""
    starts = [at for at in range(start, stop) if text.lines[at].startswith("diff --git ")]
    if not starts and stop - 2 >= start and text.names_a_file(stop - 2):
        starts = [stop - 2]
    return zip(starts, [*starts[1:], stop], strict=False)


def diff_lines(patch: str) -> list[DiffLine]:
    """The rows of one file's slice. File headers and "No newline" notes are not rows."""
    text = DiffText(patch)
    return [row for span in text.spans() for row in span_lines(text, span, span.start, span.stop)]


def span_lines(text: DiffText, span: Span, start: int, stop: int) -> Iterator[DiffLine]:
    """The rows of one hunk that lie on the text's lines from `start` to before `stop`."""
    old, new = text.count(span.start, start)
    old, new = old + span.hunk.old_start, new + span.hunk.new_start
    for at in range(start, stop):
        mark, line = text.marks[at], text.lines[at].removesuffix("\r")
        if mark == "@":
            yield DiffLine("hunk", None, None, line)
        elif mark == "+":
            yield DiffLine("added", None, new, line[1:])
            new += 1
        elif mark == "-":
            yield DiffLine("removed", old, None, line[1:])
            old += 1
        elif mark == " ":
            yield DiffLine("context", old, new, line[1:])
            old, new = old + 1, new + 1


def diff_digest(diff: str | None) -> str | None:
    """Tells revisions apart. It skips the `index` lines, whose hashes git shortens as it sees fit."""
    return sha256(_INDEX.sub("", diff).encode()).hexdigest() if diff else None
