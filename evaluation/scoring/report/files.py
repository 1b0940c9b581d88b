"""The files that a report can become, for `evaluate` and the site alike."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.language import mark
from evaluation.scoring.detail import Result
from evaluation.scoring.gates import Outcome
from evaluation.scoring.report import as_json, markdown, sheets, standalone
from evaluation.scoring.report.study import Study, study


class Format(NamedTuple):
    description: str  # to be translated where it is shown
    ending: str  # of the file's name
    media_type: str
    quotes_all: bool = False  # of the comments


FORMATS = {
    "html": Format(mark("HTML, to pass on"), "report.html", "text/html"),
    "markdown": Format(mark("Markdown, for a PR comment"), "report.md", "text/markdown"),
    "json": Format("JSON", "report.json", "application/json"),
    "csv": Format(mark("CSV of the figures"), "figures.csv", "text/csv"),
    "comments_csv": Format(mark("CSV of the comments"), "comments.csv", "text/csv", quotes_all=True),
}


def write(
    format: str,
    result: Result,
    *,
    title: str = "",
    gates: Sequence[Outcome] = (),
    studied: Study | None = None,
) -> bytes:
    """Given `studied`, only a format that `quotes_all` reads more of `result` than its report."""
    writers = {
        "html": lambda: standalone.as_html(result.report, studied or study(result), title),
        "markdown": lambda: markdown.as_markdown(result, title, gates),
        "json": lambda: as_json(result) + "\n",
        "csv": lambda: sheets.figures_csv(result),
        "comments_csv": lambda: sheets.comments_csv(result),
    }
    return writers[format]().encode(errors="replace")
