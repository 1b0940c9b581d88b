"""The small parts of sentences in the reader's language: lists, counts and stored words."""

import re
from collections.abc import Callable, Iterable

from annotation.language import tr, trc, trn
from annotation.vocabulary import term
from evaluation.scoring.breakdowns import UNKNOWN

_UNJUDGED = re.compile(r"(\d+) of its comments are unjudged")
_COUNTED: dict[str, Callable[[int, str], str]] = {
    "run": lambda n, count: trn("{count} run", "{count} runs", n, count=count),
    "PR": lambda n, count: trn("{count} PR", "{count} PRs", n, count=count),
    "pull request": lambda n, count: trn("{count} pull request", "{count} pull requests", n, count=count),
    "comment": lambda n, count: trn("{count} comment", "{count} comments", n, count=count),
    "false comment": lambda n, count: trn("{count} false comment", "{count} false comments", n, count=count),
    "hint": lambda n, count: trn("{count} hint", "{count} hints", n, count=count),
    "defect": lambda n, count: trn("{count} defect", "{count} defects", n, count=count),
    "unverified defect": lambda n, count: trn(
        "{count} unverified defect", "{count} unverified defects", n, count=count
    ),
    "unconfirmed link": lambda n, count: trn(
        "{count} unconfirmed link", "{count} unconfirmed links", n, count=count
    ),
}


def counted(number: int, noun: str, written: str | None = None) -> str:
    """`written` stands in for the number, as a link does."""
    return _COUNTED[noun](number, written or f"{number:,}")


def commas(items: Iterable[str]) -> str:
    return trc("list", "{a}, {b}", a="", b="").join(items)


def semicolons(items: Iterable[str]) -> str:
    return trc("list", "{a}; {b}", a="", b="").join(items)


def sentences(items: Iterable[str]) -> str:
    return trc("sentences", "{a} {b}", a="", b="").join(items)


def headed(heading: str, text: str) -> str:
    return tr("{heading}: {text}", heading=heading, text=text)


def reason(stored: str) -> str:
    """Why a figure has no value. Reports hold that in English, so that they are the same for every reader."""
    if unjudged := _UNJUDGED.fullmatch(stored):
        return tr("{n} of its comments are unjudged", n=unjudged[1])
    return stored and tr(stored)


def group_name(value: str) -> str:
    """A severity or a category, which a breakdown may not know."""
    return tr("unknown") if value == UNKNOWN else term(value)
