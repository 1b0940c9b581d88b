"""The report as a comment on a pull request."""

from collections.abc import Iterable, Sequence
from typing import Any

from annotation.language import tr, trc
from evaluation.scoring.detail import Result
from evaluation.scoring.gates import Outcome
from evaluation.scoring.phrases import counted, headed, sentences
from evaluation.scoring.report.answer import answer
from evaluation.scoring.report.columns import FIGURES, legend, value_at
from evaluation.scoring.report.notes import report_notes, run_notes, scope_notes
from evaluation.scoring.report.pen import Pen
from evaluation.scoring.verdict import verdict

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
    blocks = [
        f"### {said.headline}",
        _basis(report, title),
        *scope_notes(report, PEN),
        _list(said.points),
    ]
    if gates:
        failed = sum(not outcome.passed for outcome in gates)
        blocks += [
            "**"
            + tr("Gates: {failed} failed, {passed} passed", failed=failed, passed=len(gates) - failed)
            + "**",
            _list(map(_gate, gates[:most])),
        ]
    blocks.append(_table([run for run in runs if not run["partial"]]))
    if partial := [run for run in runs if run["partial"]]:
        blocks += [tr("These reviewed only some pull requests, and are not ranked:"), _table(partial)]
    if most < max(len(report["runs"]), len(gates)):
        blocks.append(
            tr("Only the first {n} of each list fit in a comment. The JSON report has every run.", n=most)
        )
    headings = {path: FIGURES[path].heading for path in SHOWN}
    notes = [
        headed(PEN.name(r["name"]), sentences([verdict(r)["reason"], *run_notes(r, headings, PEN)]))
        for r in runs
    ]
    notes += [headed(tr(heading), PEN.text(note, 1000)) for heading, note in report_notes(report).items()]
    blocks += [
        "<details><summary>" + trc("report", "Notes") + "</summary>",
        _list(notes),
        sentences([tr("Ranges are 95% intervals."), legend(SHOWN)]),
        "</details>",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _basis(report: Row, title: str) -> str:
    parts = [PEN.text(title)] if title else []
    parts += [counted(report["prs"], "pull request"), counted(report["defects"], "defect")]
    if report["provisional"]:
        parts.append(tr("provisional"))
    between = trc("clauses", "{a}, {b}", a="", b="")
    return tr("{claim}.", claim=between.join(parts))


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _gate(outcome: Outcome) -> str:
    values = {
        "run": PEN.name(outcome.run),
        "gate": PEN.text(outcome.gate),
        "detail": PEN.text(outcome.detail),
    }
    if outcome.passed:
        return tr("Passed: {run}, {gate}, {detail}", **values)
    return tr("**Failed**: {run}, {gate}, {detail}", **values)


def _table(runs: list[Row]) -> str:
    rows = [
        ["#", tr("Reviewer"), *(FIGURES[path].heading for path in SHOWN), trc("report", "Verdict")],
        ["--:", "---", *["--:"] * len(SHOWN), "---"],
    ]
    for run in runs:
        name, rank = PEN.name(run["name"]), str(run["rank"] or "–")
        if run["kind"] == "human":
            name = tr("{name} (baseline)", name=name)
        if run["basis"] == "estimated":
            name = tr("{name} (estimated)", name=name)
        if run["tied_with"]:
            rank = tr("{rank} (tied)", rank=rank)
        rows.append([rank, name, *(_cell(run, path) for path in SHOWN), verdict(run)["text"]])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows) if runs else ""


def _cell(run: Row, path: str) -> str:
    write, value = FIGURES[path].write, value_at(run, path)
    if value is None:
        return tr("n/a")
    span = run["intervals"][path] if path in ("f1", "cer") else None
    return f"{write(value)} ({write(span[0])}–{write(span[1])})" if span else write(value)
