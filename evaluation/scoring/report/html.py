"""The report's sections as HTML, for the site's pages and the stand-alone file alike."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_args

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from annotation import language
from annotation.vocabulary import MEANINGS
from evaluation.scoring import phrases
from evaluation.scoring.detail import WhyNot
from evaluation.scoring.pipeline import LEFT_OUT
from evaluation.scoring.report import answer, charts, columns, estimates, notes, reach, worth
from evaluation.scoring.report.pair_answer import pair_answer
from evaluation.scoring.report.pen import Pen, minutes, percent
from evaluation.scoring.verdict import verdict

Row = dict[str, Any]
# From the name of a page, such as "reviewer" or "comments", and its parameters to where it is, if anywhere.
Address = Callable[[str, Row], str | None]


class HtmlPen(Pen):
    def __init__(self, address: Address) -> None:
        self._address = address

    def href(self, page: str, **parameters: Any) -> str | None:
        return self._address(page, parameters)

    def link(self, text: str, page: str, **parameters: Any) -> Markup:
        href = self._address(page, parameters)
        return (
            Markup(f'<a class="to-{page}" href="{escape(href)}">{escape(text)}</a>') if href else escape(text)
        )

    def text(self, text: str) -> Markup:
        return escape(text)

    def name(self, reviewer: str) -> Markup:
        return Markup(f"<bdi>{self.link(reviewer, 'reviewer', reviewer=reviewer)}</bdi>")

    def count(self, number: int, kind: str, **criteria: Any) -> Markup:
        return self.link(super().count(number, kind), kind, **criteria)

    def counted(self, number: int, noun: str, kind: str, **criteria: Any) -> Markup:
        return Markup(super().counted(number, noun, kind, **criteria))


# As in `annotation.language`, but the sentence and every value that is not yet markup are escaped.
def _tr(message: str, /, **values: object) -> Markup:
    return escape(language.tr(message)).format(**values)


def _trc(context: str, message: str, /, **values: object) -> Markup:
    return escape(language.trc(context, message)).format(**values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        answer=answer,
        charts=charts,
        columns=columns,
        estimates=estimates,
        notes=notes,
        phrases=phrases,
        reach=reach,
        worth=worth,
    )
    environment.globals.update(pair_answer=pair_answer, verdict_on=verdict)
    environment.globals.update(tr=_tr, trc=_trc, language=language.current)
    environment.globals.update(MEANINGS=MEANINGS, LEFT_OUT=LEFT_OUT, WHY_NOT=get_args(WhyNot))
    environment.filters.update(percent=percent, minutes=minutes, whole=columns.whole, decimal=columns.decimal)
    return environment


def render(section: str, report: Row, address: Address, **context: Any) -> Markup:
    """`section` is scope, board, reviewer, pair, notes or file; its template says what else it needs."""
    template = _environment().get_template(f"{section}.html")
    runs = {run["name"]: run for run in report["runs"]}
    return Markup(template.render(report=report, runs=runs, pen=HtmlPen(address), **context))
