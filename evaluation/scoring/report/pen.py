"""How a format writes users' text and numbers, so that each sentence is worded once for all of them."""

from typing import Any


def percent(value: float) -> str:
    """Never rounds a few to none, or most to all."""
    return "<1%" if 0 < value < 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"


def minutes(value: float) -> str:
    return f"{round(value, 1 if value >= 2 else 2):,g} minute{'' if value == 1 else 's'}"


class Pen:
    """Plain text. Whatever a sentence holds that this package did not write goes through one of these."""

    def text(self, text: str) -> str:
        return text

    def name(self, reviewer: str) -> str:
        return self.text(reviewer)

    def names(self, reviewers: list[str], most: int = 3) -> str:
        shown = [self.name(reviewer) for reviewer in reviewers]
        if len(shown) > most:
            shown[most - 1 :] = [f"{len(shown) - most + 1} others"]
        return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))

    def count(self, number: int, kind: str, **criteria: Any) -> str:
        """`number` rows of this kind meet the criteria of `behind`."""
        return f"{number:,}"

    def counted(self, number: int, noun: str, kind: str, **criteria: Any) -> str:
        return f"{self.count(number, kind, **criteria)} {noun}{'' if number == 1 else 's'}"


PLAIN = Pen()
