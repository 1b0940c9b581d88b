"""A project's own rules."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import re2

from annotation.corpus.redaction.masking.finder import Finder, Span, linear, lines_with
from annotation.language import mark, tr

KINDS = {
    "domain": mark("Internal domain"),
    "package": mark("Private package path"),
    "directory": mark("Configuration directory"),
    "term": mark("Business term"),
    "pattern": mark("Regular expression"),
}
LONGEST = 300
_LARGEST_PROGRAM = 2000  # RE2's steps for one character, at worst
_MOST_ON_A_LINE = 200

_BEFORE, _AFTER = r"(?:(?<![A-Za-z0-9_])|(?<=\\[nrt]))", r"(?![A-Za-z0-9_])"
# A term is also found as a part of an identifier: AcmeClient, newAcme, HTTPAcme and ACME_URL.
_PART_STARTS = r"(?:(?<![A-Za-z])|(?<=\\[nrt])|(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z]))"
_PART_ENDS = r"(?:(?![A-Za-z])|(?=s(?![a-z]))|(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z]))"


class Rule(NamedTuple):
    kind: str
    value: str


def checked(kind: str, value: str) -> Rule:
    """Raises ValueError with what is wrong."""
    if kind not in KINDS:
        raise ValueError(tr("A rule is one of: {kinds}.", kinds=", ".join(KINDS)))
    if kind == "domain":
        value = re.sub(r"^\w+://|^[*@]?\.?", "", value.strip().lower()).rstrip("/.")
    elif kind in ("package", "directory"):
        value = value.strip().removeprefix("./").strip("/\\*").rstrip(".:")
    value = value.strip()
    if not (
        value.isprintable()
        and len(value) <= LONGEST
        and sum(map(str.isalnum, value)) >= 2 - (kind == "pattern")
    ):
        raise ValueError(
            tr("A rule is one line of at most {most} characters, with two letters or more.", most=LONGEST)
        )
    if kind == "domain" and not re.fullmatch(r"[\w-]+(?:\.[\w-]+)*", value):
        raise ValueError(tr("A domain is a host's name without port or path, such as corp.example."))
    if kind == "pattern":
        _check_pattern(value)
    return Rule(kind, value)


def _check_pattern(value: str) -> None:
    try:
        pattern = linear(value)
        linear(f"(?:{value})")
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        raise ValueError(
            tr("RE2, which has no look-around or back-reference, says: {cause}", cause=cause)
        ) from None
    if pattern.programsize > _LARGEST_PROGRAM:
        raise ValueError(tr("This pattern would be too slow. Use smaller counts, or split it."))
    if pattern.search(b"") or re.search(r"(?<!\\)\\[CAz]", value):
        raise ValueError(
            tr("A pattern must not match empty text, nor use \\A, \\z or \\C. It sees one line at a time.")
        )


def _spelled(rule: Rule) -> str:
    """The value in its spellings, in the syntax that RE2 and Python share."""
    between, gap = {
        "domain": (r"\.", r"\\{0,2}\."),
        "package": (r"[./\\:]+", r"(?:[./]|\\{1,2}|::)"),
        "directory": (r"[/\\]+", r"(?:/|\\{1,2})"),
        "term": (r"[ _-]+", r"[ _-]?"),
    }[rule.kind]
    return f"(?i:{gap.join(map(re.escape, filter(None, re.split(between, rule.value))))})"


def _in_context(rule: Rule) -> re.Pattern[str]:
    body, first, last = _spelled(rule), rule.value[0], rule.value[-1]
    starts, ends = (_PART_STARTS, _PART_ENDS) if rule.kind == "term" else (_BEFORE, _AFTER)
    if rule.kind == "domain":
        body = rf"(?:[A-Za-z0-9][A-Za-z0-9-]{{0,62}}+\.){{0,8}}{body}"
    elif rule.kind == "directory" and not re.search(r"[/\\]", rule.value):
        body = rf"(?:(?<=[\w.~]/){body}(?![.-]\w)|{body}(?=/|\\(?![nrt\"'])))"  # as a word, it stays
    latin = re.compile("[A-Za-z0-9]").match
    return re.compile(f"{starts if latin(first) else ''}{body}{ends if latin(last) else ''}")


class Rules(Finder):
    in_paths = True

    def __init__(self, rules: Sequence[Rule]) -> None:
        literals = [rule for rule in rules if rule.kind != "pattern"]
        self._literals = [(rule.kind, _in_context(rule)) for rule in literals]
        self._signs = linear("|".join(map(_spelled, literals))) if literals else None
        self._patterns = [linear(rule.value) for rule in rules if rule.kind == "pattern"]
        # ^ and $ mean the ends of a line without its diff marker, so the whole text cannot be asked.
        self._anchored = any(
            re.search(r"(?<![\\\[])\^|(?<!\\)\$", r.value) for r in rules if r.kind == "pattern"
        )

    def suspects(self, text: str) -> Mapping[int, Iterable[Span]]:
        found = lines_with(self._signs, text) if self._signs else {}
        if self._anchored or any(p.search(text.encode(errors="replace")) for p in self._patterns):
            return dict.fromkeys(range(text.count("\n") + 1), ())
        return found

    def find(self, line: str, code: bool) -> Iterator[Span]:
        data = line.encode(errors="replace")
        if self._signs and self._signs.search(data):
            for kind, literal in self._literals:
                yield from ((*match.span(), kind) for match in literal.finditer(line))
        for pattern in self._patterns:
            yield from _matches(pattern, data)


def _matches(pattern: Any, data: bytes) -> Iterator[Span]:
    """One search is linear, but each may read to the end of the line. So the last one takes all the rest."""
    for count, match in enumerate(pattern.finditer(data), 1):
        last = count == _MOST_ON_A_LINE
        start, end = match.start(), len(data) if last else match.end()
        yield len(data[:start].decode(errors="ignore")), len(data[:end].decode(errors="ignore")), "term"
        if last:
            return
