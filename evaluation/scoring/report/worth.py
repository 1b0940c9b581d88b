"""CER under other times than the settings'. It is proportional to both, so nothing is resampled."""

from typing import Any

from annotation.language import tr
from evaluation.scoring.report.pen import minutes
from evaluation.scoring.verdict import verdict

Row = dict[str, Any]


def worth(
    run: Row, settings: Row, minutes_gained: float | None = None, minutes_read: float | None = None
) -> Row:
    """As with `--minutes-gained`, a time gained that is given replaces those by fix size."""
    read = minutes_read or settings["minutes_read"]
    if minutes_gained:
        basis, factor = "precision", minutes_gained / read
    else:
        basis, factor = "cer", settings["minutes_read"] / read
    cer = None if run[basis] is None else run[basis] * factor
    span = run["intervals"][basis] and [end * factor for end in run["intervals"][basis]]
    reasons = run["undefined"] | {"intervals.cer": run["undefined"].get(f"intervals.{basis}")}
    return {
        "minutes_gained": minutes_gained or settings["minutes_gained"],
        "minutes_gained_by_size": {} if minutes_gained else settings["minutes_gained_by_size"],
        "minutes_read": read,
        "cer": cer,
        "interval": span,
        "verdict": verdict(run | {"intervals": {"cer": span}, "undefined": reasons}),
        "break_even": {
            "minutes_gained": read / run["precision"] if run["precision"] else None,
            "minutes_read": None if cer is None else cer * read,
        },
    }


def assumed(times: Row) -> str:
    """A clause that follows "if"."""
    gained, read = minutes(times["minutes_gained"]), minutes(times["minutes_read"])
    if times["minutes_gained_by_size"]:
        gained = tr("{minutes} (or the time set for its fix size)", minutes=gained)
    return tr("a hit gains {gained} and a comment takes {read} to read", gained=gained, read=read)


def sensitivity(run: Row, settings: Row) -> list[list[Row]]:
    """A row for each reading time and a column for each time gained, around the settings'."""
    gained, read = settings["minutes_gained"], settings["minutes_read"]
    return [[worth(run, settings, gained * x, read * y) for x in (0.25, 0.5, 1, 2)] for y in (0.5, 1, 2)]
