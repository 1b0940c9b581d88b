"""One line of the form `path:line:description`, with the decoration that models add to it."""

import re
from typing import NamedTuple

from annotation.corpus.formats.limits import MAX_LINE_NUMBER, MAX_PATH
from annotation.corpus.records import LineRange

MARKER = re.compile(
    r"(?:(?:[-*+]\s|[•·>]|#{1,6}\s|\d{1,4}(?:[.)]\s|[、．）])|[\[(（]\d{1,4}[\])）])\s*){1,4}"
)

_TAG = r"(?P<tag>\**\[[\w ]{1,20}\]\**\s+)?"
_WORD = r"[^\s:：`*\"|#（]"
_PATH = rf"""(?P<path>
    (?<=[`"]) [^:：`"]{{1,300}}? \.\w{{1,12}}                       # quoted, so it may hold spaces
  | (?:[A-Za-z]:(?=[\\/]))? {_WORD}+?
  | (?:[A-Za-z]:)? [\w.-]*[\\/] [^.:：`*]{{1,300}} \.[\w.]{{1,30}}  # a space after the first slash
)"""
_ONE = r"L?\d{1,10}(?:\s?(?:[-\u2013\u2014~～]|\.\.)\s?L?\d{1,10})?"
_LINES = rf"(?:(?i:lines?)\s?|第\s?|行\s?)?(?P<lines>{_ONE}(?:[,，、]\s?{_ONE}){{0,20}}|N/A)(?:\s?行)?"
_CLOSE = r"[`*\"]{0,4}"
_COLUMN = r"(?::\d{1,4}(?=[`*]*[:：]))?"
_GAP = r"(?:\s*[:：](?:\*\*(?=\s|$))?|\s*[\u2013\u2014]|\s+-(?=\s)|\s|$)"
_FINDING = re.compile(
    rf"""{_TAG} [`*"]{{0,4}} {_PATH} {_CLOSE}
    (?: (?P<joint>\s?[:：]\s?|\#(?=L)|,?\s(?=(?i:line)|第)) `? {_LINES} {_COLUMN}
      | \s?[(（] {_LINES.replace("<lines>", "<bracketed>")} [)）]
      | (?=[:：]\**\s|：\D)                                         # on the file as a whole
    ) {_CLOSE} {_GAP}""",
    re.VERBOSE,
)
_LIKE_A_PATH = re.compile(r"\.[A-Za-z]\w{0,11}$|(?:^|/)[A-Z]\w+file$")
_LIKE_A_NAME = re.compile(r"(?!lines?$)[a-z_.][\w./\\-]*|.*/.*", re.IGNORECASE | re.ASCII)


class Finding(NamedTuple):
    path: str
    line_range: LineRange | None
    description: str


def parse_finding(line: str) -> Finding | None:
    line = line.strip()
    if marker := MARKER.match(line):
        line = line[marker.end() :]
    if not (match := _FINDING.match(line[: MAX_PATH + 200])):
        return None
    path, description = match["path"], line[match.end() :].strip()
    # "Total: 3 findings" has the same shape, so a path without an extension needs the form to the letter.
    exact = match["joint"] in (":", "：") and match[0].endswith((":", "："))
    if not (_LIKE_A_PATH.search(path) or (exact and _LIKE_A_NAME.fullmatch(path))):
        return None
    # In brackets, a comma comes before the column: `Cart.cs(12,5)`.
    written = match["lines"] or (match["bracketed"] or "").partition(",")[0]
    numbers = [number for number in map(int, re.findall(r"\d+", written)) if number]
    if numbers and max(numbers) > MAX_LINE_NUMBER:
        return None
    for quote in ("`", "**"):  # around the whole line
        if match[0].count(quote) % 2 and description.count(quote) % 2:
            description = "".join(
                description.rsplit(quote, 1) if quote == "`" else description.split(quote, 1)
            )
    if match["tag"] and description:
        description = match["tag"] + description
    return Finding(path, (min(numbers), max(numbers)) if numbers else None, description)
