"""The reader's language. This needs no Django, so that file readers and reports can speak it too."""

import gettext
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "zh-hans": "简体中文"}
CATALOGS = Path(__file__).with_name("locale")
_FOLDERS = {"zh-hans": "zh_Hans"}

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def _english() -> str | None:
    return ENGLISH


# On the site this is Django's active language, which templates and forms follow too.
ambient: Callable[[], str | None] = _english


def current() -> str:
    return _chosen.get() or ambient() or ENGLISH


@contextmanager
def speaking(language: str) -> Iterator[None]:
    if language not in LANGUAGES:
        raise ValueError(f"The language must be one of {', '.join(LANGUAGES)}, not {language!r}.")
    token = _chosen.set(language)
    try:
        yield
    finally:
        _chosen.reset(token)


@cache
def _catalog(language: str) -> gettext.NullTranslations:
    if language not in _FOLDERS:
        return gettext.NullTranslations()
    return gettext.translation("django", CATALOGS, [_FOLDERS[language]])


def tr(message: str, /, **values: object) -> str:
    """`message` in the reader's language, with `values` in its {placeholders}."""
    text = _catalog(current()).gettext(message)
    return text.format(**values) if values else text


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """As `tr`, for a sentence about `n` things. It may use {n}."""
    return _catalog(current()).ngettext(one, many, n).format(**{"n": n, **values})


def trc(context: str, message: str, /, **values: object) -> str:
    """As `tr`, for a word that has several senses."""
    text = _catalog(current()).pgettext(context, message)
    return text.format(**values) if values else text


def mark(message: str) -> str:
    """Puts a constant in the catalog. It is translated where it is shown, with `tr`."""
    return message
