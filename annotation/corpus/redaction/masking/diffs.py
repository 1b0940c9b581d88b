"""Masking a diff, so that it stays the same diff: markers, hunk headers and git's own words are not text."""

import json
import re
from collections.abc import Callable, Iterable

from annotation.corpus.formats.diff_paths import QUOTED, unquote
from annotation.corpus.formats.hunks import DiffText
from annotation.corpus.records import ChangedFile
from annotation.corpus.redaction.masking.finder import Finder, Span, mask_line
from annotation.corpus.redaction.masking.placeholders import Placeholders

_NAMING = re.compile(r"diff --git |--- |\+\+\+ |(?:rename|copy) (?:from|to) |Binary files ")
_GITS_OWN = re.compile(
    r"index \w+\.\.|(?:old|new|new file|deleted file) mode |(?:dis)?similarity index |GIT binary"
)
_HUNK = re.compile(r"@@ [^@]* @@")


def mask_lines(finder: Finder, marks: Placeholders, diff: str) -> str:
    if not (suspects := finder.suspects(diff)):
        return diff
    lines, in_hunks = _read(diff)
    for number, known in suspects.items():
        line = lines[number]
        if number not in in_hunks:
            kept = len(line) if _NAMING.match(line) or _GITS_OWN.match(line) else 0
        elif header := _HUNK.match(line):
            kept = header.end()
        else:
            kept = len(line) if line.startswith("\\") else 1
        if kept < len(line):
            shifted: Iterable[Span] = [(start - kept, end - kept, kind) for start, end, kind in known]
            lines[number] = line[:kept] + mask_line(finder, marks, line[kept:], True, shifted)
    return "\n".join(lines)


def mask_paths(diff: str, files: Iterable[ChangedFile], mask: Callable[[str], str]) -> str:
    """The headers with each path as `mask` gives it, which is how comments and defects get theirs."""
    paths = {path for file in files for path in (file.path, file.old_path)}
    if not (moved := {path: masked for path in paths if (masked := mask(path)) != path}):
        return diff
    any_path = "|".join(map(re.escape, sorted(moved, key=len, reverse=True)))
    whole = re.compile(rf"(?<![^ /])(?:{any_path})(?![^ \t\r])")

    def renamed(text: str) -> str:
        return whole.sub(lambda match: moved[match[0]], text)

    lines, in_hunks = _read(diff)
    for number, line in enumerate(lines):
        if number not in in_hunks and (keyword := _NAMING.match(line)):
            parts = re.split(f"({QUOTED})", line[keyword.end() :])
            parts[::2] = map(renamed, parts[::2])
            parts[1::2] = [_requoted(part, renamed) for part in parts[1::2]]
            lines[number] = keyword[0] + "".join(parts)
    return "\n".join(lines)


def _requoted(quoted: str, renamed: Callable[[str], str]) -> str:
    """Git writes a Chinese path in octal escapes."""
    path = unquote(quoted)
    return quoted if renamed(path) == path else json.dumps(renamed(path), ensure_ascii=False)


def _read(diff: str) -> tuple[list[str], set[int]]:
    in_hunks = {number for span in DiffText(diff).spans() for number in range(span.start, span.stop)}
    return diff.split("\n"), in_hunks
