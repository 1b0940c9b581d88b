"""The whole report as one HTML file that loads nothing and runs nothing."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from evaluation.scoring.report.answer import tools
from evaluation.scoring.report.html import render
from evaluation.scoring.report.pairs import side_by_side
from evaluation.scoring.report.study import Study

STYLES = ("theme", "layout", "parts", "report")


def as_html(report: dict[str, Any], studied: Study, title: str = "") -> str:
    profiles, tables = studied
    names = [run["name"] for run in report["runs"]]
    # Every pair would be thousands of sections for a few dozen runs, so each meets only the leader.
    leader = next((run["name"] for run in tools(report) or report["runs"]), "")
    pairs = [side_by_side(report, tables["defects"], leader, name) for name in names if name != leader]

    def address(page: str, parameters: dict[str, Any]) -> str | None:
        return f"#reviewer-{names.index(parameters['reviewer']) + 1}" if page == "reviewer" else None

    return render("file", report, address, title=title, profiles=profiles, pairs=pairs, styles=_styles())


def _styles() -> Markup:
    """The site's own. A checkout has them beside the packages, and a wheel inside `reviewbench`."""
    root = Path(__file__).parents[3]
    folder = next(path for path in (root / "reviewbench/static/css", root / "static/css") if path.is_dir())
    return Markup("".join((folder / f"{name}.css").read_text("utf-8") for name in STYLES))
