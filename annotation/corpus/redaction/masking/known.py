"""Values that are known in one PR: its participants, and secrets that a reviewer may quote from its diff."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from annotation.corpus.redaction.masking.finder import Finder, Span
from annotation.corpus.redaction.masking.placeholders import Placeholders, kind_of
from annotation.corpus.redaction.masking.words import is_a_word

_CANDIDATES = {
    "user": re.compile(r"[\w-]++(?:\.[\w-]++)*+|(?<=@)[^\s\x00-\x7f]+", re.ASCII),
    "secret": re.compile(r"[^\s\"'`]{6,}+"),
}
_PARTS = re.compile(r"[^\w-]+", re.ASCII)
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|/\*|<!--|-- )|^\s*\* ")
_CREDIT = re.compile(
    r"(?:\b(?:TODO|FIXME|XXX|HACK|NOTE) ?\(@?|-[Bb]y: @?|\bAuthors?: @?|@author:? @?|__author__ = [\"']"
    r"|/(?:home|[Uu]sers)/|pull request #\d+ from )$"
)
_PROFILE = re.compile(r"(?:github|gitlab)\.com/$")
_PERSON_FIELD = re.compile(r"(?:author|user|login|name|owner|assignee|reviewer|approver|by)s?$", re.I)


def recover(placeholders: Collection[str], texts: Iterable[str], marks: Placeholders) -> dict[str, str]:
    """The values behind `placeholders`. Since none is stored, each word of `texts` is tried."""
    found = {p: marks.values[p] for p in placeholders if p in marks.values}
    if kinds := {kind_of(p) for p in placeholders if p not in found}:
        text = "\n".join(texts)
        for kind in kinds:
            words = set(_CANDIDATES[kind].findall(text))
            for word in [word for word in words if not word.isalnum()]:
                words.update(_PARTS.split(word), [word.strip("*_-"), word.strip("()[],.;:*")])
            found |= {p: word for word in words if (p := marks.of(kind, word)) in placeholders}
    return found


class Known(Finder):
    def __init__(self, values: Mapping[str, str]) -> None:
        """`values` are by placeholder."""
        self._kinds = {value.lower(): kind_of(placeholder) for placeholder, value in values.items()}
        self._secrets = {value for placeholder, value in values.items() if kind_of(placeholder) == "secret"}

    def suspects(self, text: str) -> Mapping[int, Iterable[Span]]:
        lowered = text.lower()
        if not (present := [value for value in self._kinds if value in lowered]):
            return {}
        return {n: () for n, line in enumerate(lowered.split("\n")) if any(map(line.__contains__, present))}

    def find(self, line: str, code: bool) -> Iterator[Span]:
        lowered = line.lower()
        for value, kind in self._kinds.items():
            for match in _whole(value).finditer(line) if value in lowered else ():
                if match[0] in self._secrets if kind == "secret" else _means_the_person(match, code):
                    yield *match.span(), kind

    def kind_of_field(self, name: str, value: str) -> str | None:
        return "user" if self._kinds.get(value.lower()) == "user" and _PERSON_FIELD.search(name) else None


def _whole(value: str) -> re.Pattern[str]:
    """Chinese has no spaces, so only Latin letters and digits make it part of a longer word."""
    pattern = rf"(?<![a-z0-9])(?<![a-z0-9][-_]){re.escape(value)}(?![a-z0-9]|[-_][a-z0-9])"
    return re.compile(pattern, re.IGNORECASE)


def _means_the_person(match: re.Match[str], code: bool) -> bool:
    name, line = match[0], match.string
    before, after = line[max(0, match.start() - 300) : match.start()], line[match.end() : match.end() + 2]
    if _CREDIT.search(before[-40:]) or (_PROFILE.search(before[-40:]) and after[:1] != "/"):
        return True
    code = code or before.count("`") % 2 == 1
    used = bool(re.match(r"[(/]|\.\w", after))  # as a decorator, a package's scope or an object
    mentioned = bool(re.search(r"(?<![A-Za-z0-9])@$", before[-2:])) and not used
    if is_a_word(name):
        return mentioned and not code
    if not code or _COMMENT.search(before) or re.search(r"[\d-]", name):
        return True
    quoted = before[-1:] in ("'", '"') and after[:1] == before[-1]
    return quoted or (mentioned and bool(before[:-1].strip()))
