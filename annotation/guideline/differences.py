"""What differs between two texts, for reading: under each heading, the lines with their changed words."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

# Chinese has no spaces, so each of its characters is a word.
_WORD = re.compile(r"[A-Za-z0-9_]+ ?|.", re.DOTALL)
_HEADING = re.compile(r"#{1,6} +(.+)")
MAX_WORDS = 2_000  # comparing words takes quadratic time
ALIKE = 0.5  # below this, a passage reads better as replaced than as patched


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


@dataclass
class Section:
    heading: str
    passages: list[list[Piece]] = field(default_factory=list)


def differences(before: str, after: str) -> list[Section]:
    old, new = before.split("\n"), after.split("\n")
    headings = _headings(new)
    sections: list[Section] = []
    for kind, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        removed, added = ("\n".join(lines).strip("\n") for lines in (old[i:j], new[k:m]))
        if kind == "equal" or removed == added:
            continue
        heading = "" if _HEADING.match(added or removed) else headings[k]
        if not sections or sections[-1].heading != heading:
            sections.append(Section(heading))
        sections[-1].passages += _passages(removed, added)
    return sections


def _headings(lines: list[str]) -> list[str]:
    """The heading above each line, and above the end."""
    found, in_code = [""], False
    for line in lines:
        in_code ^= line.startswith("```")
        match = None if in_code else _HEADING.match(line)
        found.append(match[1] if match else found[-1])
    return found


def _passages(removed: str, added: str) -> list[list[Piece]]:
    old, new = _WORD.findall(removed), _WORD.findall(added)
    if len(old) + len(new) <= MAX_WORDS:
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        if matcher.ratio() >= ALIKE:
            pieces = []
            for kind, i, j, k, m in matcher.get_opcodes():
                was, now = "".join(old[i:j]), "".join(new[k:m])
                pieces += [Piece("same", now)] if kind == "equal" else _swap(was, now)
            return [pieces]
    return [[piece] for piece in _swap(removed, added)]


def _swap(removed: str, added: str) -> list[Piece]:
    return [piece for piece in (Piece("removed", removed), Piece("added", added)) if piece.text]
