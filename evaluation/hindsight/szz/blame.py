"""The lines that a fix changed, and the commits that wrote them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from annotation.corpus.drift import undo
from annotation.corpus.formats.diff_paths import unquote
from annotation.corpus.git import Clone
from annotation.corpus.records import Edit
from evaluation.hindsight.szz.noise import code_lines

_ENTRY = re.compile(r"^([0-9a-f]{40,64}) (\d+) (\d+) (\d+)\n(?:.*\n)*?filename (.*)\n", re.MULTILINE)
AROUND = 3  # how far from an insertion its neighbours in code are looked for


class Written(NamedTuple):
    commit: str
    path: str
    line: int


class Suspect(NamedTuple):
    lines: list[int]  # before the fix
    changed: bool  # otherwise the fix only added code between these two


def blame(
    clone: Clone, commit: str, path: str, edits: Sequence[Edit], since: str | None
) -> dict[int, Written]:
    """For the lines at and around the edits, through changes of white space, moves and renames."""
    ranges = [f"-L{max(1, e.start - AROUND)},{e.start + e.removed + AROUND}" for e in edits]
    options = ["--incremental", "-w", "-M", "-C", "--no-textconv", "--no-ignore-revs-file"]
    output = clone.run("blame", *options, *ranges, commit, *([f"^{since}"] if since else []), "--", path)
    return {
        int(line) + offset: Written(sha, unquote(name), int(first) + offset)
        for sha, first, line, count, name in _ENTRY.findall(output)
        for offset in range(int(count))
    }


def suspects(path: str, before: str, after: str, edits: Sequence[Edit]) -> Iterator[Suspect]:
    """Of each edit that changes code and not just comments or layout, the lines that may have been wrong."""
    old, new = code_lines(path, before), code_lines(path, after)
    arrivals = [new[edit.start - 1 :][: edit.removed] for edit in undo(edits)]
    # A line that the fix put back elsewhere in the file was not at fault in itself.
    moved = {code for come in arrivals for code in come}

    def telling(lines: range) -> list[int]:
        return [line for line in lines if 0 < line <= len(old) and any(map(str.isalnum, old[line - 1]))]

    for (start, removed, _), come in zip(edits, arrivals, strict=True):
        gone = old[start - 1 :][:removed]
        # Formatters add a comma when they spread a list over several lines.
        if "".join(gone).replace(",", "") == "".join(come).replace(",", ""):
            continue
        above, below = telling(range(start - AROUND, start)), telling(range(start, start + removed + AROUND))
        if lines := [line for line in telling(range(start, start + removed)) if old[line - 1] not in moved]:
            yield Suspect(lines, changed=True)
        elif above and below and any(come):
            yield Suspect([above[-1], below[0]], changed=False)
