"""Sets a Markdown text's code aside, so that its prose can be edited without touching the code."""

import re
from collections.abc import Callable

_FENCE = re.compile(r"^[ \t>]*+(?:(?:[-*+]|\d{1,3}[.)]) +)?(`{3,}+(?![^\n]*`)|~{3,}+)(.*)", re.MULTILINE)
_SPAN = re.compile(
    r"(?<!`)(`++).{1,1000}?(?<!`)\1(?!`)"
    r"|<code>[^<]*+</code>"
    r"|(?<=\n\n)(?: {4}|\t)[ \t]*+\S.*(?:\n(?: {4}|\t).*)*+"  # an indented block
)
_PLACEHOLDER = re.compile(r"\0(\d+)\0")


def set_code_aside(text: str) -> tuple[str, list[str]]:
    """The text with a numbered placeholder for each piece of code, and the pieces."""
    text = text.replace("\0", "\ufffd")
    pieces: list[str] = []

    def placeholder(code: str) -> str:
        pieces.append(code)
        return f"\0{len(pieces) - 1}\0"

    def prose(part: str) -> str:
        return _SPAN.sub(lambda match: placeholder(match[0]), part)

    parts, done, opening = [], 0, None
    for fence in _FENCE.finditer(text) if "```" in text or "~~~" in text else ():
        if opening is None:
            opening = fence
        elif _closes(opening, fence):
            parts += [prose(text[done : opening.start()]), placeholder(text[opening.start() : fence.end()])]
            done, opening = fence.end(), None
    # A fence that is never closed counts as prose, or it would shelter the footer below it.
    return "".join([*parts, prose(text[done:])]), pieces


def _closes(opening: re.Match[str], fence: re.Match[str]) -> bool:
    # In a diff of a Markdown file, a fence behind a space is a context line, unless the fold ends there.
    context = opening[2] == "diff" and fence.start(1) - fence.start() > opening.start(1) - opening.start()
    context = context and not fence.string.startswith("\n</details>", fence.end())
    return fence[1].startswith(opening[1]) and not fence[2].strip() and not context


def put_code_back(text: str, pieces: list[str], edit: Callable[[str], str]) -> str:
    return _PLACEHOLDER.sub(lambda match: edit(pieces[int(match[1])]), text)
