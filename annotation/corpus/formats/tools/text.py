"""A model's answer: findings of the form `path:line:description`, among whatever else it wrote."""

import re
from dataclasses import dataclass, field
from textwrap import dedent

from annotation.corpus.formats.documents import stated
from annotation.corpus.formats.files import refusal
from annotation.corpus.formats.reader import Row, Rows
from annotation.corpus.formats.tools.finding_line import MARKER, Finding, parse_finding
from annotation.corpus.formats.tools.report import Report
from annotation.corpus.formats.values import shown
from annotation.language import tr

_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)\s*+([\w+#-]*+)\s*+$")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in output that was copied from a terminal
_WRAPPERS = ("", "text", "txt", "plain", "plaintext", "markdown", "md")
_RULE = re.compile(r"[-*_=\s]*$")
_BROKEN_FINDING = re.compile(r"[`*]*+[^\s:：]+\.[A-Za-z]\w*[`*]*[:：]")
_NOTHING_FOUND = re.compile(
    r"\W*(?:lgtm|none|looks good(?: to me)?|无|(?:未|没有)(?:发现)?\w{0,6}(?:问题|缺陷)|无\w{0,4}问题"
    r"|(?:i (?:found|see) |there are )?no[ _](?:\w+ )?(?:issue|finding|problem|defect|bug|comment)s?"
    r"(?: (?:were|was))?(?: (?:found|detected|identified))?(?: in (?:this|the) \w+(?: request)?)?)\W*",
    re.IGNORECASE,
)


@dataclass
class _Entry:
    number: int
    line: str
    finding: Finding
    more: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join([self.finding.description, dedent("\n".join(self.more))]).strip()

    def continues_with(self, line: str, starts_a_finding: bool) -> bool:
        marked = bool(MARKER.match(line.lstrip()))
        if _indent(line) > _indent(self.line):
            return not (starts_a_finding and (marked or _indent(line) < 2))
        if starts_a_finding or _BROKEN_FINDING.match(line.lstrip()):
            return False
        if not (self.finding.description or any(self.more)):
            return True  # the place stood alone, as a heading
        return not marked and self.more[-1:] != [""]


class Answer:
    """Every line ends up in a finding or in `unread`, except blank lines, rules and the outer fences."""

    def __init__(self, text: str) -> None:
        self.unread: list[tuple[int, str]] = []
        self._entries: list[_Entry] = []
        self._open: _Entry | None = None
        self._wrapped = False
        self._lines = [line.rstrip() for line in re.split(r"\r\n?|\n", _COLOUR.sub("", text))]
        index = self._skip_reasoning()
        while index < len(self._lines):
            fence = _FENCE.match(self._lines[index])
            index = self._take_fence(index, fence) if fence else self._take_line(index)
        self.unread += [(entry.number, entry.line) for entry in self._entries if not entry.text]
        self.unread.sort()
        self.rows: list[tuple[int, Row]] = [
            (
                e.number,
                stated(original_comment=text, file_path=e.finding.path, line_range=e.finding.line_range),
            )
            for e in self._entries
            if (text := e.text)
        ]
        if not self.rows and all(_NOTHING_FOUND.fullmatch(line[:200]) for _, line in self.unread):
            self.unread = []

    @property
    def unreadable(self) -> bool:
        """Words without a finding may be findings in another form, so they do not count as silence."""
        return bool(self.unread) and not self.rows

    def _skip_reasoning(self) -> int:
        """Some models think aloud first, and draft findings there that they then drop."""
        end = next((n for n, line in enumerate(self._lines) if "</think>" in line), None)
        if end is None or not "".join(self._lines[:5]).lstrip().startswith("<think>"):
            return 0
        self._lines[end] = self._lines[end].partition("</think>")[2]
        return end

    def _take_line(self, index: int) -> int:
        line, entry = self._lines[index], self._open
        finding = parse_finding(line)
        if _RULE.match(line):
            if entry:
                entry.more.append("")
        elif entry and entry.continues_with(line, bool(finding)):
            entry.more.append(line)
        elif finding:
            self._open = _Entry(index + 1, line, finding)
            self._entries.append(self._open)
        else:
            self._open = None
            self.unread.append((index + 1, line))
        return index + 1

    def _take_fence(self, index: int, fence: re.Match[str]) -> int:
        """A fence holds either code that belongs to the finding above, or the findings themselves."""
        lines, entry = self._lines, self._open
        if entry:
            plain = fence[2].lower() in _WRAPPERS and _indent(lines[index]) <= _indent(entry.line)
            closers = (n for n in range(index + 1, len(lines)) if lines[n].lstrip().startswith(fence[1]))
            end = None if plain and self._wrapped else next(closers, None)
            if end and not (plain and any(map(parse_finding, lines[index + 1 : end]))):
                entry.more += lines[index : end + 1]
                return end + 1
        self._wrapped, self._open = not self._wrapped, None
        return index + 1


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def read_text(report: Report) -> Rows:
    file, reading = report.file, report.reading
    answer = Answer(file.text(reading.encoding))
    if answer.unreadable:
        number, line = answer.unread[0]
        message = tr(
            "has no line of the form path:line:description, and does not say that nothing was found; "
            "it starts with {line}",
            line=shown(line),
        )
        raise refusal(file.name, message, number)
    reading.notes += [
        tr("{name}, row {n}: not read as a finding: {line}", name=file.name, n=n, line=shown(line))
        for n, line in answer.unread
    ]
    reading.loose_paths.add(file.name)
    whose = report.by()
    return [(number, whose | row) for number, row in answer.rows]
