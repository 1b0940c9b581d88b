"""The charts' geometry. With positions in percent, a chart fits any width and its text keeps its size."""

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import Any, NamedTuple

from evaluation.scoring.phrases import commas

Row = dict[str, Any]


class Scale:
    """A linear axis with round ticks that holds zero and all the values."""

    def __init__(self, values: Iterable[float | None]) -> None:
        known = [0.0, *(value for value in values if value is not None)]
        extent = max(known) - min(known) or 1
        unit = 10.0 ** floor(log10(extent / 4))
        step = next(unit * times for times in (1, 2, 2.5, 5, 10) if extent / (unit * times) <= 4.001)
        first, last = floor(min(known) / step), ceil(max(known) / step - 1e-9)
        self.ticks = [round(n * step, 12) for n in range(first, max(last, first + 1) + 1)]

    def at(self, value: float) -> str:
        return f"{100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2f}%"


def scale_for(runs: Iterable[Row], figure: str, *also: float) -> Scale:
    return Scale([*also, *(end for run in runs for end in (run[figure], *(run["intervals"][figure] or ())))])


def scale_around_zero(gap: Row) -> Scale:
    reach = max(abs(end) for end in (gap["difference"], *(gap["interval"] or ()))) or 1
    return Scale([-reach, reach])


class Segment(NamedTuple):
    part: Row
    left: float
    width: float


def stack(parts: Iterable[Row], whole: float) -> list[Segment]:
    """Parts that have a `count`, end to end on a bar whose full width stands for `whole`."""
    segments, left = [], 0.0
    for part in parts:
        if part["count"]:
            segments.append(Segment(part, left, width := 100 * part["count"] / whole))
            left += width
    return segments


def spans(numbers: Iterable[int]) -> str:
    """Consecutive numbers become a range."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return commas("–".join(map(str, run)) for run in runs)
