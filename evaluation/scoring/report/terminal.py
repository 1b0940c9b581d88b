"""The report as tables that fit 80 columns."""

from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from annotation.language import mark, tr, trc
from annotation.vocabulary import LABELS
from evaluation.scoring.detail import Result
from evaluation.scoring.phrases import counted, headed, sentences
from evaluation.scoring.report.columns import value_at
from evaluation.scoring.report.notes import report_notes, run_notes, scope_notes
from evaluation.scoring.verdict import verdict

Row = dict[str, Any]

SCORES = {
    "f1": "F1",
    "intervals.f1": "F1 95%",
    "precision": mark("Prec."),
    "recall": mark("Recall"),
    "zones.high_risk.recall": mark("High-risk recall"),
    "fpir": "FPIR",
    "cer": "CER",
}
COUNTS = {
    "comments": mark("Comments"),
    "hits": mark("Hits"),
    "novel_hits": mark("Novel"),
    "hints": mark("Hints"),
} | {f"labels.{label}": label for label in LABELS}
MATCHING = {f"matching.{key}": key.upper() for key in ("tp", "fp", "fn", "tn")}
VERDICT_STYLES = {"worth": "green", "costly": "red", "unclear": "yellow"}


def printable(text: str) -> str:
    """Names come from files, and must not move the cursor, recolour or reorder the terminal's text."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def as_table(result: Result) -> str:
    report, runs = result.report, result.report["runs"]
    estimated = [run for run in runs if run["basis"] == "estimated"]
    scores, counts = ({path: tr(heading) for path, heading in each.items()} for each in (SCORES, COUNTS))
    console = Console()
    with console.capture() as captured:
        prs, defects = counted(report["prs"], "PR"), counted(report["defects"], "defect")
        totals = tr(
            "{runs} on {prs} with {defects}", runs=counted(len(runs), "run"), prs=prs, defects=defects
        )
        console.print(Text(totals, "bold"))
        for note in scope_notes(report):
            console.print(Text(printable(note)))
        console.print(_table(runs, scores), _table(runs, counts))
        if estimated:
            console.print(_table(estimated, MATCHING))
        for run in runs:
            said = verdict(run)
            words = said["text"], VERDICT_STYLES[said["code"]]
            console.print(Text.assemble((printable(run["name"]), "bold"), headed("", ""), words))
            notes = [said["reason"], *run_notes(run, scores | (MATCHING if run in estimated else {}))]
            console.print(Padding.indent(Text(printable(sentences(notes))), 2))
        footer = Table.grid(padding=(0, 2))
        footer.add_column(style="bold", no_wrap=True)
        footer.add_column(overflow="fold")
        for heading, note in report_notes(report).items():
            footer.add_row(tr(heading), Text(printable(note)))
        console.print("", footer)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def _table(runs: list[Row], columns: dict[str, str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column(trc("noun", "Run"), overflow="fold")  # the only column that gives way
    for heading in columns.values():
        table.add_column(heading.replace("risk ", "risk\n"), justify="right", no_wrap=True)
    for run in runs:
        name = printable(run["name"])
        if run["basis"] == "estimated":
            name = tr("{name} (estimated)", name=name)
        cells = (_cell(value_at(run, path)) for path in columns)
        table.add_row(str(run["rank"] or "-"), Text(name), *map(Text, cells))
    return table


def _cell(value: Any) -> str:
    if value is None:
        return tr("n/a")
    if isinstance(value, list):
        return "-".join(map(_cell, value))
    return f"{value:.2f}" if isinstance(value, float) else str(value)
