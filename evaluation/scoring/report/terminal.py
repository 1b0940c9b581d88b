"""The report as tables that fit 80 columns."""

from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from annotation.vocabulary import LABELS
from evaluation.scoring.detail import Result
from evaluation.scoring.report.columns import value_at
from evaluation.scoring.report.notes import counted, report_notes, run_notes, scope_notes

Row = dict[str, Any]

SCORES = {
    "f1": "F1",
    "intervals.f1": "F1 95%",
    "precision": "Prec.",
    "recall": "Recall",
    "zones.high_risk.recall": "High-risk recall",
    "fpir": "FPIR",
    "cer": "CER",
}
COUNTS = {"comments": "Comments", "hits": "Hits", "novel_hits": "Novel", "hints": "Hints"} | {
    f"labels.{label}": label for label in LABELS
}
MATCHING = {f"matching.{key}": key.upper() for key in ("tp", "fp", "fn", "tn")}
VERDICT_STYLES = {"worth": "green", "costly": "red", "unclear": "yellow"}


def printable(text: str) -> str:
    """Names come from files, and must not move the cursor, recolour or reorder the terminal's text."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def as_table(result: Result) -> str:
    report, runs = result.report, result.report["runs"]
    estimated = [run for run in runs if run["basis"] == "estimated"]
    console = Console()
    with console.capture() as captured:
        totals = counted(len(runs), "run"), counted(report["prs"], "PR"), counted(report["defects"], "defect")
        console.print(Text("{} on {} with {}".format(*totals), "bold"))
        for note in scope_notes(report):
            console.print(Text(printable(note)))
        console.print(_table(runs, SCORES), _table(runs, COUNTS))
        if estimated:
            console.print(_table(estimated, MATCHING))
        for run in runs:
            verdict = run["verdict"]
            words = verdict["text"], VERDICT_STYLES[verdict["code"]]
            console.print(Text.assemble((printable(run["name"]), "bold"), ": ", words))
            notes = [verdict["reason"], *run_notes(run, SCORES | (MATCHING if run in estimated else {}))]
            console.print(Padding.indent(Text(printable(" ".join(notes))), 2))
        footer = Table.grid(padding=(0, 2))
        footer.add_column(style="bold", no_wrap=True)
        footer.add_column(overflow="fold")
        for heading, note in report_notes(report).items():
            footer.add_row(heading, Text(printable(note)))
        console.print("", footer)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def _table(runs: list[Row], columns: dict[str, str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Run", overflow="fold")  # the only column that gives way
    for heading in columns.values():
        table.add_column(heading.replace("risk ", "risk\n"), justify="right", no_wrap=True)
    for run in runs:
        name = printable(run["name"]) + (" (estimated)" if run["basis"] == "estimated" else "")
        cells = (_cell(value_at(run, path)) for path in columns)
        table.add_row(str(run["rank"] or "-"), Text(name), *map(Text, cells))
    return table


def _cell(value: Any) -> str:
    if value is None:
        return "n/a"
    if isinstance(value, list):
        return "-".join(map(_cell, value))
    return f"{value:.2f}" if isinstance(value, float) else str(value)
