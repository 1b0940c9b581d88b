"""The measure step: one run's figures."""

from collections import Counter
from math import fsum
from operator import attrgetter
from typing import Any

from annotation.language import mark
from annotation.vocabulary import LABELS
from evaluation.scoring.breakdowns import breakdowns
from evaluation.scoring.detail import ScoredDefect, ScoredRun
from evaluation.scoring.ratios import NO_COMMENTS, NO_DIFFS, f1, ratio, recall
from evaluation.scoring.settings import Settings
from evaluation.scoring.steps import Undefined


def measure_run(run: ScoredRun, settings: Settings) -> dict[str, Any]:
    comments, hits, defects = len(run.comments), len(run.hits), len(run.defects)
    labels = Counter(scored.label for scored in run.comments)
    per_pr = Counter(scored.comment.pr_id for scored in (*run.comments, *run.other_hits))
    novel = [defect for defect in run.hits if defect.source != "human_review"]
    rewarded = {defect.pr_id for defect in run.hits} | {scored.comment.pr_id for scored in run.other_hits}
    estimates = [] if run.judged else [scored for scored in run.comments if scored.estimated]
    reading = comments * settings.minutes_read
    # An unjudged comment may be false, so any figure that counts F would flatter the run.
    unknown = labels[None] and Undefined(f"{labels[None]} of its comments are unjudged")

    def gained(found: list[ScoredDefect]) -> float:
        return fsum(settings.minutes_for(defect.fix_size) for defect in found)

    return {
        "prs": len(run.prs),
        "silent_prs": len(run.prs) - len(per_pr),
        "defects": defects,
        "comments": comments,
        "labels": {label: labels[label] for label in LABELS}
        | ({} if run.judged else {"unjudged": labels[None]}),
        "unjudged": labels[None],
        "judged_share": ratio(comments - len(estimates), comments, NO_COMMENTS),
        "needs_people": sum(c.needs_people for c in estimates),
        "hits": hits,
        "hints": sum(unit.hint for unit in run.units),
        "units": len(run.units),
        "novel_hits": len(novel),
        "precision": ratio(hits, comments, NO_COMMENTS),
        "net_precision": unknown or ratio(hits - labels["F"], comments, NO_COMMENTS),
        "unit_precision": ratio(hits, len(run.units), NO_COMMENTS),
        "recall": recall(run, hits, defects),
        "f1": f1(run, hits, comments, defects),
        "fpir": unknown or ratio(labels["F"], len(run.prs), Undefined(mark("no PRs"))),
        "cer": ratio(gained(run.hits), reading, NO_COMMENTS),
        "novel_cer": ratio(gained(novel), reading, NO_COMMENTS),
        "break_even": {
            "minutes_gained": ratio(reading, hits, Undefined(mark("no hits"))),
            "minutes_read": ratio(gained(run.hits), comments, NO_COMMENTS),
        },
        **breakdowns(run, settings),
        "severity_kappa": _severity_kappa(run),
        "matching": {"tp": hits, "fp": comments - hits, "fn": defects - hits, "tn": _quiet_files(run)},
        "found": [{"pr_id": defect.pr_id, "defect_id": defect.defect_id} for defect in run.hits],
        "flooded_prs": [
            pr for pr, n in per_pr.items() if n >= settings.flood_threshold and pr not in rewarded
        ],
    }


def _severity_kappa(run: ScoredRun) -> dict[str, Any]:
    pairs = [
        (unit.hit.comment.reviewer_severity, unit.defect.severity)
        for unit in run.units
        if unit.hit and unit.defect and unit.hit.comment.reviewer_severity and unit.defect.severity
    ]
    n, agreed = len(pairs), sum(claimed == actual for claimed, actual in pairs)
    claims, truths = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    chance = sum(count * truths[severity] for severity, count in claims.items())  # times n squared
    why = Undefined(mark("both sides use one severity only") if n else mark("no hit has both severities"))
    return {
        "kappa": ratio(agreed * n - chance, n * n - chance, why),
        "agreement": ratio(agreed, n, why),
        "n": n,
    }


def _quiet_files(run: ScoredRun) -> int | Undefined:
    """Changed files with neither a comment nor a defect."""
    if not any(pr.files for pr in run.prs.values()):
        return NO_DIFFS
    busy = set(run.defects.by("pr_id", "file_path"))
    busy.update(map(attrgetter("comment.pr_id", "comment.file_path"), run.comments))
    return sum(
        (pr_id, file.path) not in busy and (file.old_path == file.path or (pr_id, file.old_path) not in busy)
        for pr_id, pr in run.prs.items()
        for file in pr.files
    )
