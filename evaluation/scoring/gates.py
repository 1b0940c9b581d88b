"""Quality gates for CI: conditions on a report's figures, and the comparison with a baseline run."""

import operator
import re
from difflib import get_close_matches
from typing import Any, NamedTuple, Self, get_args

from annotation.language import tr
from annotation.vocabulary import SEVERITIES, SEVERITY_ALIASES, Source
from evaluation.scoring.breakdowns import UNKNOWN
from evaluation.scoring.phrases import reason

Row = dict[str, Any]

OPERATORS = {">=": operator.ge, "<=": operator.le, "==": operator.eq, ">": operator.gt, "<": operator.lt}
EXPRESSION = re.compile(r"([^<>=]+)(>=|<=|==|>|<)\s*(-?(?:\d+\.?\d*|\.\d+))")
GROUP_FIGURES = ("defects", "hits", "recall", "comments", "precision", "f1")
GROUP_NAMES: dict[str, tuple[str, ...] | None] = {
    "by_category": None,  # free text
    "by_repository": None,
    "by_severity": (*SEVERITIES, UNKNOWN),
    "by_source": get_args(Source),
}


class GateError(ValueError):
    """A gate that cannot be checked, as opposed to one that fails."""


class Outcome(NamedTuple):
    run: str
    gate: str
    passed: bool
    detail: str


class Gate(NamedTuple):
    figure: str
    comparison: str
    bound: float

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := EXPRESSION.fullmatch(text.strip())):
            raise GateError(f"expected a gate such as 'cer>=1' or 'fpir<0.5', got {text!r}")
        return cls(match[1].strip(), match[2], float(match[3]))

    def check(self, run: Row) -> Outcome:
        text = f"{self.figure}{self.comparison}{self.bound:g}"
        value = (_in_group if self.figure.partition(".")[0] in GROUP_NAMES else _figure)(run, self.figure)
        if isinstance(value, str):
            return Outcome(run["name"], text, False, tr("n/a: {why}", why=value))
        passed = OPERATORS[self.comparison](value, self.bound)
        return Outcome(run["name"], text, passed, tr("it is {value:g}", value=value))


def check_gates(
    report: Row, gates: list[Gate], *, run: str | None = None, baseline: str | None = None
) -> list[Outcome]:
    """Check every run, or the one named. Raises GateError for an unknown run or figure."""
    rows = {row["name"]: row for row in report["runs"]}
    for name in (run, baseline):
        if name is not None and name not in rows:
            raise GateError(f"no run is named {name!r}; there are: {', '.join(rows)}")
    names = list(rows) if run is None else [run]
    if gates and not names:
        raise GateError("there is no run to check")
    outcomes = [gate.check(rows[name]) for name in names for gate in gates]
    if baseline is not None:
        if names == [baseline]:
            raise GateError(f"there is no other run to compare with the baseline {baseline!r}")
        outcomes += [_against(report, rows[name], rows[baseline]) for name in names if name != baseline]
    return outcomes


def _against(report: Row, run: Row, baseline: Row) -> Outcome:
    for row in (run, baseline):
        if row["partial"]:
            raise GateError(f"{row['name']!r} reviewed only some PRs: compare with --common-prs")
        if row["f1"] is None:
            raise GateError(f"{row['name']!r} has no F1 to compare: {row['undefined']['f1']}")
    pair = next(c for c in report["comparisons"] if {c["a"], c["b"]} == {run["name"], baseline["name"]})
    detail = tr("F1 differs by {gap:+.3f}", gap=run["f1"] - baseline["f1"])
    if pair["interval"]:
        low, high = sorted(end if pair["a"] == run["name"] else 0 - end for end in pair["interval"])
        signed = "{:+.3f}".format
        detail = tr("{value}, 95% interval {low} to {high}", value=detail, low=signed(low), high=signed(high))
    dropped = pair["interval"] is not None and high < 0
    return Outcome(run["name"], tr("no drop from {name}", name=baseline["name"]), not dropped, detail)


def _figure(run: Row, path: str) -> float | str:
    """The value, or the reason why there is none."""
    numbers = _numbers({key: value for key, value in run.items() if key not in GROUP_NAMES}, "")
    for name, span in run["intervals"].items():
        numbers.pop(f"intervals.{name}", None)
        ends = zip(("low", "high"), span or (None, None), strict=True)
        numbers |= {f"intervals.{name}.{end}": value for end, value in ends}
    if path not in numbers:
        hint = "".join(f"; did you mean {near!r}?" for near in get_close_matches(path, numbers, n=1))
        raise GateError(f"{path!r} is no figure{hint}")
    reasons: dict[str, str] = run["undefined"]
    if (value := numbers[path]) is not None:
        return value
    return reason(reasons.get(path) or reasons.get(path.rpartition(".")[0], "")) or tr("no value")


def _numbers(figures: Row, prefix: str) -> dict[str, float | None]:
    numbers: dict[str, float | None] = {}
    for key, value in figures.items():
        if isinstance(value, dict):
            numbers |= _numbers(value, f"{prefix}{key}.")
        elif value is None or isinstance(value, int | float):
            numbers[f"{prefix}{key}"] = value
    return numbers


def _in_group(run: Row, path: str) -> float | str:
    # A repository or category may have dots in its name, so the path is cut at both ends.
    breakdown, _, rest = path.partition(".")
    name, _, figure = rest.rpartition(".")
    if not name or figure not in GROUP_FIGURES:
        raise GateError(
            f"{path!r} is no figure; expected {breakdown}.NAME. and one of {', '.join(GROUP_FIGURES)}"
        )
    if name not in run[breakdown] and breakdown != "by_repository":
        name = (
            SEVERITY_ALIASES.get(name.lower(), name).lower() if breakdown == "by_severity" else name.lower()
        )
    if (allowed := GROUP_NAMES[breakdown]) and name not in allowed:
        raise GateError(f"{path!r} is no figure; {breakdown} has {', '.join(allowed)}")
    group = run[breakdown].get(name)
    if not group or not group["defects"]:
        return tr("no defect counts under {name}", name=name)
    value: float | None = group.get(figure)
    if value is None:
        why = run["undefined"].get(f"{breakdown}.{name}.{figure}", "")
        return reason(why) or tr("its comments do not carry that field")
    return value
