"""The report as a comment on a pull request."""

from collections.abc import Iterable, Sequence
from typing import Any

from evaluation.scoring.detail import Result
from evaluation.scoring.gates import Outcome
from evaluation.scoring.report.answer import answer
from evaluation.scoring.report.columns import FIGURES, value_at
from evaluation.scoring.report.notes import counted, report_notes, run_notes, scope_notes
from evaluation.scoring.report.pen import Pen

Row = dict[str, Any]

MAX_BYTES = 60_000  # GitHub takes 65,536 characters
SHOWN = ("f1", "precision", "recall", "zones.high_risk.recall", "fpir", "cer")
# Look-alikes for what would end a code span or a table's cell, or call a bot that reads the raw text.
HARMLESS = str.maketrans("`|@", "'¦＠")


class MarkdownPen(Pen):
    def text(self, text: str, longest: int = 200) -> str:
        """In a code span nothing is markup, a link, an emoji or a reference to an issue."""
        line = " ".join("".join(c if c.isprintable() else " " for c in text[: longest + 1]).split())
        return f"`{line[:longest].translate(HARMLESS) or '?'}{'…' if len(text) > longest else ''}`"


PEN = MarkdownPen()


def as_markdown(result: Result, title: str = "", gates: Sequence[Outcome] = ()) -> str:
    """Where it would be too long, the last runs and the gates that passed go first."""
    gates = sorted(gates, key=lambda outcome: outcome.passed)
    most = max(len(result.report["runs"]), len(gates))
    while len((text := _comment(result.report, title, gates, most)).encode()) > MAX_BYTES and most:
        most = most * 3 // 4
    return text


def _comment(report: Row, title: str, gates: Sequence[Outcome], most: int) -> str:
    runs, said = report["runs"][:most], answer(report, PEN)
    totals = f"{counted(report['prs'], 'pull request')}, {counted(report['defects'], 'defect')}"
    blocks = [
        f"### {said.headline}",
        ", ".join(filter(None, [title and PEN.text(title), totals, report["provisional"] and "provisional"]))
        + ".",
        *scope_notes(report, PEN),
        _list(said.points),
    ]
    if gates:
        failed = sum(not outcome.passed for outcome in gates)
        blocks += [
            f"**Gates: {failed} failed, {len(gates) - failed} passed**",
            _list(map(_gate, gates[:most])),
        ]
    blocks.append(_table([run for run in runs if not run["partial"]]))
    if partial := [run for run in runs if run["partial"]]:
        blocks += ["These reviewed only some pull requests, and are not ranked:", _table(partial)]
    if most < max(len(report["runs"]), len(gates)):
        blocks.append(f"Only the first {most} of each list fit in a comment. The JSON report has every run.")
    headings = {path: FIGURES[path].heading for path in SHOWN}
    notes = [
        " ".join([f"{PEN.name(r['name'])}:", r["verdict"]["reason"], *run_notes(r, headings, PEN)])
        for r in runs
    ]
    notes += [f"{heading}: {PEN.text(note, 1000)}" for heading, note in report_notes(report).items()]
    meanings = " ".join(f"{FIGURES[path].heading}: {FIGURES[path].meaning.lower()}." for path in SHOWN)
    blocks += [
        "<details><summary>Notes</summary>",
        _list(notes),
        f"Ranges are 95% intervals. {meanings}",
        "</details>",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _gate(outcome: Outcome) -> str:
    status = "Passed" if outcome.passed else "**Failed**"
    return f"{status}: {PEN.name(outcome.run)}, {PEN.text(outcome.gate)}, {PEN.text(outcome.detail)}"


def _table(runs: list[Row]) -> str:
    rows = [
        ["#", "Reviewer", *(FIGURES[path].heading for path in SHOWN), "Verdict"],
        ["--:", "---", *["--:"] * len(SHOWN), "---"],
    ]
    for run in runs:
        marks = {"baseline": run["kind"] == "human", "estimated": run["basis"] == "estimated"}
        name = " ".join([PEN.name(run["name"]), *(f"({mark})" for mark, applies in marks.items() if applies)])
        rank = f"{run['rank'] or '–'}{' (tied)' if run['tied_with'] else ''}"
        rows.append([rank, name, *(_cell(run, path) for path in SHOWN), run["verdict"]["text"]])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows) if runs else ""


def _cell(run: Row, path: str) -> str:
    write, value = FIGURES[path].write, value_at(run, path)
    if value is None:
        return "n/a"
    span = run["intervals"][path] if path in ("f1", "cer") else None
    return f"{write(value)} ({write(span[0])}–{write(span[1])})" if span else write(value)
