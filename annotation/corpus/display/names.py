"""Where a reviewer's name gives the author away, and where it is only a word."""

import re
from collections.abc import Iterable
from functools import lru_cache

MASK = "‹reviewer›"

_BRANDS = (
    *(
        "CodeRabbit",
        "coderabbitai",
        "Greptile",
        "greptile-apps",
        "Cursor Bugbot",
        "Bugbot",
        "Qodo",
        "CodiumAI",
    ),
    *("Gemini Code Assist", "gemini-code-assist", "GitHub Copilot", "copilot-pull-request-reviewer"),
    *("chatgpt-codex-connector", "sourcery-ai", "Claude Code", "Augment Code", "Graphite Agent"),
)
# Products whose names are also words, or often the subject of the code under review.
_WORDS = (
    "cursor",
    "copilot",
    "codex",
    "gemini",
    "claude",
    "chatgpt",
    "graphite",
    "augment",
    "sourcery",
    "devin",
)

_MACHINE = re.compile(
    r"[^\W\d_].*\d|\d.*[^\W\d_]|[\W_](?:bot|ai)\b|\b(?:bot|ai)[\W_]|(?<!chat)(?<!ro)bot$", re.I
)
_COINED = re.compile(r"\w[-_/.]\w|[a-z][A-Z]")
_DEED = r"(?:(?:auto-?)?generated|review(?:ed)?|posted|written|powered|signed(?:-off)?|comment|sent)"
_CREDIT = rf"{_DEED}[ -](?:by|with|from):?"
_TRIM = r"(?:[^\w\n\0<]|_|</?su[bp]>){0,12}"
_DASH = r"(?:[\u2014\u2013~]{1,2}|--)"


def _any_of(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True))) or '(?!)'})"


def _whole(names: Iterable[str]) -> str:
    """Not inside a longer name or path. Chinese has no spaces, so only Latin letters count as inside."""
    inner = "A-Za-z0-9"
    return rf"(?<![{inner}])(?<![{inner}][-_./]){_any_of(names)}(?:\[bot\])?(?![{inner}]|[-_./][{inner}])"


_PRODUCTS = re.compile(_whole(_WORDS), re.IGNORECASE)


def mask_products(prose: str) -> str:
    """For a text in which a bot speaks only of itself, so that "Cursor" cannot be a database's."""
    return _PRODUCTS.sub(MASK, prose)


class Names:
    """A coined name is masked wherever it stands. One that is also a word, only where it signs the text."""

    def __init__(self, runs: frozenset[str]) -> None:
        names = {name for run in runs for part in (run, *run.split("/")) if (name := part.strip())}
        names |= {name.removesuffix("[bot]") or name for name in names}
        machines = {name for name in names if len(name) >= 5 and _MACHINE.search(name)}
        coined = machines | {name for name in names if len(name) >= 5 and _COINED.search(name)}
        self._coined = {name.lower() for name in (*coined, *_BRANDS)}
        self._all = {name.lower() for name in (*names, *_BRANDS, *_WORDS)}
        self._machines = machines
        # In code only the exact spelling is masked: "gpt-5.2" in a settings file is the finding's subject.
        self._in_code = re.compile(_whole(machines))
        self._in_prose = re.compile(rf"@?{_whole(self._coined)}", re.IGNORECASE)

        name = rf"@?{_any_of(self._all)}(?:\[bot\]| bot| ai)?"
        signed = rf"[*_\[]{{0,3}}{name}(?:\]\([^)\s]{{0,500}}\))?"
        self._signature = re.compile(
            rf"^{_TRIM}(?:{_DASH}|🤖|{_CREDIT}|reviewer:) ?{_TRIM}{signed}{_TRIM}$"
            rf"|^{_TRIM}{name} (?:code )?review{_TRIM}$"
            rf"|(?<=[.!?。\0]) ++(?:{_DASH}|\(?{_CREDIT}) ?{signed}{_TRIM}\Z"
            rf"|(?<=[.!?。\0])\n\n(?:- ?)?{signed}{_TRIM}\Z"
            rf"|\A\s*+(?:\[{name}\]:?|\*\*{name}(?::\*\*|\*\*:)|{name} (?:says|review):) ",
            re.IGNORECASE | re.MULTILINE,
        )
        word = _whole(name for name in self._all if len(name) > 1)
        self._credited = re.compile(
            rf"(?<!\w)@{word}|\b(?-i:(?<=Reviewed by )|(?<=Posted by )){word}|(?<=\bAs ){word}(?=, I\b)"
            rf"|\b{_any_of(self._all)}\[bot\]",
            re.IGNORECASE,
        )

    def without_signatures(self, prose: str) -> str:
        return self._signature.sub("", prose) if _mentions(prose.lower(), self._all) else prose

    def mask_prose(self, prose: str) -> str:
        lowered = prose.lower()
        if _mentions(lowered, self._coined):
            prose = self._in_prose.sub(MASK, prose)
        if _mentions(lowered, ("@", "ed by ", ", i", "[bot]")):
            prose = self._credited.sub(MASK, prose)
        return prose

    def mask_code(self, code: str) -> str:
        return self._in_code.sub(MASK, code) if _mentions(code, self._machines) else code


def _mentions(text: str, words: Iterable[str]) -> bool:
    """Far quicker than the patterns, which few comments need."""
    return any(word in text for word in words)


names_of = lru_cache(maxsize=32)(Names)
