"""CSV that a spreadsheet opens as meant: in UTF-8, with no text taken for a formula, number or date."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from evaluation.scoring.detail import Result
from evaluation.scoring.report.ledger import counted_comments

Row = dict[str, Any]

LONGEST_CELL = 32_767  # Excel's limit, in UTF-16 units; the rest would spill into the next row
FORMULA = re.compile(r"[\t\r\n]|[\s\u200b-\u200f\ufeff]*[-=+@＝＋－＠]")
VALUE = re.compile(
    r"\s*(?:[$€£¥(.]?\d[\d\s.,:/%)-]*(?:e[-+]?\d+|[ap]m)?|true|false|#[A-Z/0]+[!?]?)\s*", re.IGNORECASE
)
UNHARMED = re.compile(r"0|[1-9]\d{0,10}")  # read as a number, it still looks the same
COMMENT_COLUMNS = (
    *("reviewer", "pr_id", "key", "file_path", "line_start", "line_end", "side", "label", "estimated", "hit"),
    *("defect_id", "severity", "category", "high_risk", "reviewer_severity", "original_comment"),
)


def figures_csv(result: Result) -> str:
    """A row for each run, and a column for each dotted path of the JSON report."""
    rows = [dict(_flat(run, "")) | _context(result.report, run) for run in result.report["runs"]]
    # The breakdowns come last, since their number varies.
    names = sorted(
        dict.fromkeys(name for row in rows for name in row), key=lambda name: name.startswith("by_")
    )
    return _csv(names or ["name"], ([row.get(name) for name in names] for row in rows))


def comments_csv(result: Result) -> str:
    """The comments that count. Severity and category are those of the comment's defect."""

    def rows() -> Iterator[Sequence[Any]]:
        for scored, unit in counted_comments(result):
            c, defect = scored.comment, unit.defect
            yield (
                *(c.reviewer, c.pr_id, c.key, c.file_path, *(c.line_range or (None, None)), c.side),
                *(scored.label or "unjudged", scored.estimated, scored.hit, scored.defect_id),
                *(defect and defect.severity, defect and defect.category, unit.high_risk),
                *(c.reviewer_severity, c.original_comment),
            )

    return _csv(COMMENT_COLUMNS, rows())


def _flat(figures: Row, prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in figures.items():
        if prefix.endswith("intervals."):
            yield from zip((f"{prefix}{key}.low", f"{prefix}{key}.high"), value or (None, None), strict=True)
        elif isinstance(value, dict) and key != "undefined":
            yield from _flat(value, f"{prefix}{key}.")
        elif not isinstance(value, list | dict):
            yield prefix + key, value


def _context(report: Row, run: Row) -> Row:
    reasons = (f"{path}: {why}" for path, why in run["undefined"].items() if not path.startswith("by_"))
    return {
        "tied_with": ", ".join(run["tied_with"]),
        "flooded_prs": None if run["flooded_prs"] is None else len(run["flooded_prs"]),
        "undefined": "; ".join(reasons),
        **dict(_flat(report["filter"], "filter.")),
        "gold_hash": report["gold_hash"],
    }


def _csv(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel assumes the system's code page
    writer = csv.writer(out)
    writer.writerow(map(_as_text, names))
    writer.writerows([_as_text(cell) if type(cell) is str else cell for cell in row] for row in rows)
    return out.getvalue()


def _as_text(text: str) -> str:
    if FORMULA.match(text) or (len(text) < 100 and VALUE.fullmatch(text) and not UNHARMED.fullmatch(text)):
        text = "'" + text
    if 2 * len(text) > LONGEST_CELL and len(units := text.encode("utf-16-le")) > 2 * LONGEST_CELL:
        return units[: 2 * (LONGEST_CELL - 1)].decode("utf-16-le", "ignore") + "…"
    return text
