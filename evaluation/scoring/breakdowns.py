"""One run's recall, whole and by risk zone, category, severity, source and repository."""

from collections import Counter
from typing import Any

from annotation.vocabulary import SEVERITIES
from evaluation.scoring.detail import Defects, ScoredRun
from evaluation.scoring.ratios import NO_COMMENTS, NO_DIFFS, f1, ratio, recall
from evaluation.scoring.settings import Settings

UNKNOWN = "unknown"
FIELDS = ("category", "severity", "source", "repository", "high_risk")
Tally = dict[str, Counter[Any]]  # by field, how many defects have each value


def breakdowns(run: ScoredRun, settings: Settings) -> dict[str, Any]:
    defects, hits = _tally(run.defects), _tally(Defects(run.hits))
    # A comment on a defect falls in the defect's group, any other in the one that it claims.
    tied = _tally(Defects(unit.defect for unit in run.units if unit.defect for _ in unit.comments))
    loose = [c.comment for unit in run.units if not unit.defect for c in unit.comments]
    claims = {
        "category": Counter(c.category or c.reviewer_category or UNKNOWN for c in loose),
        "severity": Counter(c.severity or c.reviewer_severity or UNKNOWN for c in loose),
        "repository": Counter(run.prs[c.pr_id].repository_name or UNKNOWN for c in loose),
    }

    def by(field: str) -> dict[str, Any]:
        # Where only its good comments can be placed, every group would look precise.
        carried = field == "repository" or (field in claims and claims[field].keys() != {UNKNOWN})
        return _groups(run, defects[field], hits[field], tied[field] + claims[field] if carried else None)

    def independent(tally: Tally) -> int:
        return tally["source"]["human_review"] + tally["source"]["bug_fix"]

    def weight(tally: Tally) -> float:
        return tally["high_risk"][True] * settings.high_risk_weight + tally["high_risk"][False]

    def zone(risky: bool) -> dict[str, Any]:
        return _recalled(run, defects["high_risk"][risky], hits["high_risk"][risky]) | {
            "hints": sum(unit.high_risk == risky for unit in run.units if unit.hint),
            "changed_lines_share": ratio(run.changed_lines[risky], sum(run.changed_lines.values()), NO_DIFFS),
        }

    by_severity = by("severity")
    return {
        "independent_recall": recall(run, independent(hits), independent(defects)),
        "weighted_recall": recall(run, weight(hits), weight(defects)),
        "zones": {"high_risk": zone(True), "ordinary": zone(False)},
        "by_category": by("category"),
        "by_severity": {name: by_severity[name] for name in (*SEVERITIES, UNKNOWN) if name in by_severity},
        "by_source": by("source"),
        "by_repository": by("repository"),
    }


def _tally(defects: Defects) -> Tally:
    tally: Tally = {field: Counter() for field in FIELDS}
    for values, count in defects.by(*FIELDS).items():
        for field, value in zip(FIELDS, values, strict=True):
            tally[field][UNKNOWN if value in (None, "") else value] += count
    return tally


def _recalled(run: ScoredRun, defects: int, hits: int) -> dict[str, Any]:
    return {"defects": defects, "hits": hits, "recall": recall(run, hits, defects)}


def _groups(
    run: ScoredRun, defects: Counter[str], hits: Counter[str], comments: Counter[str] | None
) -> dict[str, Any]:
    groups = {}
    for name in sorted({*defects, *(comments or ())}):
        groups[name] = _recalled(run, defects[name], hits[name])
        if comments is not None:
            groups[name] |= {
                "comments": comments[name],
                "precision": ratio(hits[name], comments[name], NO_COMMENTS),
                "f1": f1(run, hits[name], comments[name], defects[name]),
            }
    return groups
