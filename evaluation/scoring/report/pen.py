"""How a format writes users' text and numbers, so that each sentence is worded once for all of them."""

from typing import Any

from annotation.language import tr, trn
from evaluation.scoring.phrases import commas, counted


def percent(value: float) -> str:
    """Never rounds a few to none, or most to all."""
    return "<1%" if 0 < value < 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"


def minutes(value: float) -> str:
    count = f"{round(value, 1 if value >= 2 else 2):,g}"
    return trn("{count} minute", "{count} minutes", 1 if value == 1 else 2, count=count)


class Pen:
    """Plain text. Whatever a sentence holds that this package did not write goes through one of these."""

    def text(self, text: str) -> str:
        return text

    def name(self, reviewer: str) -> str:
        return self.text(reviewer)

    def names(self, reviewers: list[str], most: int = 3) -> str:
        shown = [self.name(reviewer) for reviewer in reviewers]
        if len(shown) > most:
            return tr("{names} and {n} others", names=commas(shown[: most - 1]), n=len(shown) - most + 1)
        return tr("{a} and {b}", a=commas(shown[:-1]), b=shown[-1]) if len(shown) > 1 else "".join(shown)

    def count(self, number: int, kind: str, **criteria: Any) -> str:
        """`number` rows of this kind meet the criteria of `behind`."""
        return f"{number:,}"

    def counted(self, number: int, noun: str, kind: str, **criteria: Any) -> str:
        return counted(number, noun, self.count(number, kind, **criteria))


PLAIN = Pen()
