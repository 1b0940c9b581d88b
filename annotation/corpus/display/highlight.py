"""Syntax highlighting, line by line, with Pygments' short class names."""

from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from itertools import groupby, zip_longest
from pathlib import PurePosixPath

from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name, get_lexer_for_filename
from pygments.token import STANDARD_TYPES, _TokenType
from pygments.util import ClassNotFound

MAX_LEXED_LINE = 500  # longer lines are minified or data, and make some lexers crawl
MAX_REMEMBERED = 20_000
# Most tokens are of these kinds and themes leave them plain. Errors come from starting in mid-file.
_UNSTYLED = ("n", "nx", "p", "w", "x", "err")


@lru_cache(maxsize=256)
def lexer_named(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, startinline=True)  # a piece of PHP has no opening tag
    except ClassNotFound:
        return None


def lexer_for_path(path: str) -> Lexer | None:
    file = PurePosixPath(path)
    # Looking up a name tries every pattern of every lexer, so files of one type share the answer.
    by_name = not file.suffix or file.name in _whole_names() or file.stem in ("Makefile", "Dockerfile")
    return _lexer_for_file(file.name if by_name else f"file{file.suffix}")


@cache
def _whole_names() -> frozenset[str]:
    return frozenset(pattern for _, _, patterns, _ in get_all_lexers(plugins=False) for pattern in patterns)


@lru_cache(maxsize=1024)
def _lexer_for_file(name: str) -> Lexer | None:
    try:
        return get_lexer_for_filename(name, startinline=True)
    except ClassNotFound:
        return None


@cache
def _css_class(kind: _TokenType) -> str:
    while kind not in STANDARD_TYPES and kind.parent is not None:
        kind = kind.parent
    name = STANDARD_TYPES.get(kind, "")
    return "" if name in _UNSTYLED else name


def _escaped(code: str) -> str:
    return escape(code, quote=False).replace("\r", "\u240d")  # a browser would break the line there


def highlight_lines(lines: Sequence[str], lexer: Lexer | None) -> list[str]:
    """The HTML of each line. They are lexed together, since strings and comments span lines."""
    if lexer is None:
        return [_escaped(line) for line in lines]
    source = "".join(f"{line}\n" if len(line) <= MAX_LEXED_LINE else "\n" for line in lines)
    lexed = (_remembered if len(source) <= MAX_REMEMBERED else _lexed)(source, lexer)
    return [html or _escaped(line) for html, line in zip_longest(lexed[: len(lines)], lines)]


def _lexed(source: str, lexer: Lexer) -> list[str]:
    tokens = list(lexer.get_tokens_unprocessed(source))
    if "".join(token[2] for token in tokens) != source:  # a few lexers drop what they don't understand
        return []
    parts = []
    for css, run in groupby(tokens, key=lambda token: _css_class(token[1])):
        code = _escaped("".join([token[2] for token in run]))
        if css:
            code = "\n".join([part and f'<span class="{css}">{part}</span>' for part in code.split("\n")])
        parts.append(code)
    return "".join(parts).split("\n")


# People judge one file's comments in a row, and lexing is most of what their page costs.
_remembered = lru_cache(maxsize=128)(_lexed)
