"""Joining two people's edits of one text."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from annotation.language import tr

_MARKER = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)


class _Edit(NamedTuple):
    start: int
    end: int
    lines: list[str]
    mine: bool


def has_markers(text: str) -> bool:
    return bool(_MARKER.search(text))


def merge(*, base: str, mine: str, theirs: str) -> str:
    """Both edits of `base`. Where they changed the same lines, both wordings stand between markers."""
    old = base.split("\n")
    edits = sorted([*_edits(old, mine, True), *_edits(old, theirs, False)])
    merged: list[str] = []
    done = 0
    while edits:
        group = [edits.pop(0)]
        start, end = group[0].start, group[0].end
        while edits and edits[0].start < end:
            group.append(edits.pop(0))
            end = max(end, group[-1].end)
        if start == end and edits and edits[0][:3] == group[0][:3]:  # both added the same lines
            edits.pop(0)
        merged += old[done:start] + _joined(old, group, start, end)
        done = end
    return "\n".join(merged + old[done:])


def _edits(old: list[str], text: str, mine: bool) -> list[_Edit]:
    new = text.split("\n")
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [_Edit(i, j, new[k:m], mine) for kind, i, j, k, m in steps if kind != "equal"]


def _joined(old: list[str], group: list[_Edit], start: int, end: int) -> list[str]:
    def wording(mine: bool) -> list[str]:
        lines = old[start:end]
        for edit in reversed(group):
            if edit.mine == mine:
                lines[edit.start - start : edit.end - start] = edit.lines
        return lines

    mine, theirs = wording(True), wording(False)
    if len(group) == 1 or mine == theirs:
        return group[0].lines if len(group) == 1 else mine
    return ["<<<<<<< " + tr("your wording"), *mine, "=======", *theirs, ">>>>>>> " + tr("their wording")]
