"""How well a matcher agrees with people's labels, leaving one reviewer out at a time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from annotation.corpus.records import Dataset
from annotation.language import mark
from evaluation.scoring.bootstrap import Floats, interval, totals
from evaluation.scoring.matcher.text import match_by_text
from evaluation.scoring.matcher.trials import MAX_COMMENTS, Trial, sample, trials
from evaluation.scoring.ratios import plain
from evaluation.scoring.scope import select
from evaluation.scoring.settings import DEFAULTS, Settings
from evaluation.scoring.steps import Classify, Undefined

NO_RUN = Undefined(mark("no fully labelled run has a comment"))
NO_DEFECT = Undefined(mark("no defect is known from the list or from a second labelled run"))
WHY_NOT = {
    "kappa": Undefined(mark("all verdicts are the same")),
    "automatic_accuracy": Undefined(mark("every comment needs people")),
    "lone_recall": Undefined(mark("no listed defect was found by one run alone")),
    "new_recall": Undefined(mark("no run found a defect that was otherwise unknown")),
}
COUNTS = (
    *("known", "found", "credited", "both", "lone", "lone_credited", "new", "new_sent"),
    *("comments", "automatic", "automatic_right"),
)


def measure_matcher(
    dataset: Dataset,
    settings: Settings = DEFAULTS,
    classify: Classify = match_by_text,
    *,
    most_comments: int = MAX_COMMENTS,
) -> dict[str, Any]:
    """Plain JSON. A figure that cannot be told is null, with its reason under `undefined`."""
    scope = select(dataset)
    cases = sample(scope, settings, most_comments)
    figures = agreement(list(trials(dataset, cases, settings, classify)), settings)
    return {"prs": len(cases), "sampled": len(cases) < len(scope.cases), **figures}


def agreement(tried: Sequence[Trial], settings: Settings = DEFAULTS) -> dict[str, Any]:
    tallies = [_tally(trial) for trial in tried]
    pr_ids = sorted({pr_id for tally in tallies for _, pr_id in tally})
    counts = np.array(
        [[[tally[name, pr_id] for pr_id in pr_ids] for tally in tallies] for name in COUNTS], dtype=float
    ).reshape(len(COUNTS), len(tried), len(pr_ids))
    sums = dict(zip(COUNTS, counts.sum(axis=(1, 2)).astype(int).tolist(), strict=True))
    drawn = None
    if len(pr_ids) > 1:
        drawn = _figures(totals(counts.reshape(-1, len(pr_ids)), settings).reshape(*counts.shape[:2], -1))

    figures: dict[str, Any] = {"runs": len(tried), "comments": sums["comments"], "n": sums["known"]}
    figures |= {"lone_finds": sums["lone"], "new_finds": sums["new"]}
    intervals: dict[str, Any] = {}
    for name, (value,) in _figures(counts.sum(axis=2, keepdims=True)).items():
        if not sums["known"] or np.isnan(value):
            why = WHY_NOT.get(name, NO_RUN) if sums["known"] else NO_DEFECT if tried else NO_RUN
            figures[name] = intervals[name] = why
        else:
            figures[name] = value
            if drawn and name == "f1_error":
                # Resampling adds noise to each run's error, and the absolute value turns that into a bias.
                drawn[name] = np.maximum(drawn[name] - np.nanmean(drawn[name]) + value, 0)
            intervals[name] = interval(drawn[name]) if drawn else Undefined(mark("one PR is too few"))
    reasons: dict[str, str] = {}
    return {**plain(figures | {"intervals": intervals}, "", reasons), "undefined": reasons}


def _tally(trial: Trial) -> Counter[tuple[str, str]]:
    """By what is counted and by PR."""
    found = trial.found & trial.known
    lone, new = found - trial.found_by_others, trial.found - trial.known
    sent = {
        (c.comment.pr_id, c.defect_id) for c, guess in trial.comments if c.label == "P" and guess.needs_people
    }
    defects = {
        "known": trial.known,
        "found": found,
        "credited": trial.credited,
        "both": found & trial.credited,
        "lone": lone,
        "lone_credited": lone & trial.credited,
        "new": new,
        "new_sent": new & sent,
    }
    tally = Counter((name, pr_id) for name, keys in defects.items() for pr_id, _ in keys)
    for guess, right in trial.decisions():
        pr_id = guess.comment.pr_id
        tally["comments", pr_id] += 1
        tally["automatic", pr_id] += not guess.needs_people
        tally["automatic_right", pr_id] += right and not guess.needs_people
    return tally


def _figures(counts: Floats) -> dict[str, Floats]:
    """From counts by kind, run and resample, each figure in each resample; NaN where it has none."""
    by_run = dict(zip(COUNTS, counts, strict=True))
    n = dict(zip(COUNTS, counts.sum(axis=1), strict=True))
    agreed = n["known"] - n["found"] - n["credited"] + 2 * n["both"]
    chance = n["found"] * n["credited"] + (n["known"] - n["found"]) * (n["known"] - n["credited"])
    size = by_run["comments"] + by_run["known"]
    estimated = 2 * by_run["credited"] / np.maximum(size, 1)
    true = 2 * (by_run["found"] + by_run["new"]) / np.maximum(size + by_run["new"], 1)
    with np.errstate(invalid="ignore"):
        return {
            "kappa": (agreed * n["known"] - chance) / (n["known"] ** 2 - chance),
            "accuracy": agreed / n["known"],
            "f1_error": np.abs(estimated - true).sum(axis=0) / (size > 0).sum(axis=0),
            "lone_recall": n["lone_credited"] / n["lone"],
            "automatic_share": n["automatic"] / n["comments"],
            "automatic_accuracy": n["automatic_right"] / n["automatic"],
            "new_recall": n["new_sent"] / n["new"],
        }
