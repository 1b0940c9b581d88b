"""One run's figures by risk zone, category, severity, source and repository."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from annotation.corpus.records import Comment
from annotation.vocabulary import SEVERITIES
from evaluation.scoring.detail import ScoredDefect, ScoredRun
from evaluation.scoring.ratios import NO_COMMENTS, NO_DIFFS, f1, ratio, recall

UNKNOWN = "unknown"
Groups = dict[str, dict[str, Any]]
OfDefect = Callable[[ScoredDefect], str | None]


def zones(run: ScoredRun) -> Groups:
    figures = {}
    for name, risky in (("high_risk", True), ("ordinary", False)):
        defects = sum(defect.high_risk == risky for defect in run.defects)
        hits = sum(defect.high_risk == risky for defect in run.hits)
        figures[name] = {
            "defects": defects,
            "hits": hits,
            "hints": sum(unit.high_risk == risky for unit in run.units if unit.hint),
            "recall": recall(run, hits, defects),
            "changed_lines_share": ratio(run.changed_lines[risky], sum(run.changed_lines.values()), NO_DIFFS),
        }
    return figures


def breakdowns(run: ScoredRun) -> dict[str, Groups]:
    repositories = {pr_id: pr.repository_name or UNKNOWN for pr_id, pr in run.prs.items()}
    by_severity = _claimed(run, lambda d: d.severity, lambda c: c.severity or c.reviewer_severity)
    return {
        "by_category": _claimed(run, lambda d: d.category, lambda c: c.category or c.reviewer_category),
        "by_severity": {name: by_severity[name] for name in (*SEVERITIES, UNKNOWN) if name in by_severity},
        "by_source": _groups(run, lambda d: d.source, None),
        "by_repository": _groups(
            run, lambda d: repositories[d.pr_id], Counter(repositories[c.comment.pr_id] for c in run.comments)
        ),
    }


def _claimed(run: ScoredRun, of_defect: OfDefect, of_comment: Callable[[Comment], str | None]) -> Groups:
    """A comment on a defect falls in the defect's group, any other in the one that it claims."""
    loose = [of_comment(c.comment) for unit in run.units if not unit.defect for c in unit.comments]
    if loose and not any(loose):
        # Only its good comments could be placed, and every group would look precise.
        return _groups(run, of_defect, None)
    tied = [of_defect(unit.defect) for unit in run.units if unit.defect for _ in unit.comments]
    return _groups(run, of_defect, Counter(name or UNKNOWN for name in loose + tied))


def _groups(run: ScoredRun, group_of: OfDefect, comments: Counter[str] | None) -> Groups:
    defects = Counter(group_of(defect) or UNKNOWN for defect in run.defects)
    hits = Counter(group_of(defect) or UNKNOWN for defect in run.hits)
    groups: Groups = {}
    for name in sorted({*defects, *(comments or ())}):
        groups[name] = {
            "defects": defects[name],
            "hits": hits[name],
            "recall": recall(run, hits[name], defects[name]),
        }
        if comments is not None:
            groups[name] |= {
                "comments": comments[name],
                "precision": ratio(hits[name], comments[name], NO_COMMENTS),
                "f1": f1(run, hits[name], comments[name], defects[name]),
            }
    return groups
