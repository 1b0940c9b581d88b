"""Where `agreement/chart.html` draws a trend. Across, places are percentages, so that text never shrinks."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor
from typing import Any

HEIGHT = 180
MOST_CAPTIONS = 6
MEASURES = ("alpha", "agreement")


def chart(points: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Each of `points` has the `MEASURES`, a `caption` and a guideline `version`."""
    values = [point[name] for point in points for name in MEASURES if point[name] is not None]
    step = 0.2 if min(values) >= -0.2 else 0.5
    lowest, top = min(floor(min(values) / step), 2), round(1 / step)

    def x(index: float) -> str:
        return f"{100 * (index + 0.5) / len(points):.2f}%"

    def y(value: float | None) -> int | None:
        return None if value is None else round(HEIGHT * (1 - value) / (1 - lowest * step))

    every = ceil(len(points) / MOST_CAPTIONS)
    columns: list[dict[str, Any]] = [
        point
        | {"x": x(index), "left": x(index - 0.5), "y": {name: y(point[name]) for name in MEASURES}}
        | {"captioned": index % every == 0, "valued": every == 1}
        for index, point in enumerate(points)
    ]
    changes = [after for before, after in pairwise(columns) if after["version"] > before["version"]]
    return {
        "height": HEIGHT,
        "width": f"{100 / len(points):.2f}%",
        "grid": [{"y": y(n * step), "value": f"{n * step:.1f}"} for n in range(lowest, top + 1)],
        "columns": columns,
        "lines": [
            {"measure": name, "x1": a["x"], "y1": a["y"][name], "x2": b["x"], "y2": b["y"][name]}
            for name in MEASURES
            for a, b in pairwise(columns)
            if a[name] is not None and b[name] is not None
        ],
        "changes": changes,
    }
