"""95% intervals, by drawing PRs with replacement: comments on one PR are not independent."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from annotation.vocabulary import FIX_SIZES
from evaluation.scoring.detail import ScoredRun
from evaluation.scoring.settings import Settings

Floats = NDArray[np.float64]
Draws = dict[str, Floats]  # by figure, its value in each resample; NaN where it has none

FIGURES = ("precision", "recall", "f1", "fpir", "cer")
SIZES = (*FIX_SIZES, None)
CELLS_AT_ONCE = 500_000


def resample(runs: Iterable[ScoredRun], settings: Settings) -> dict[str, Draws]:
    """Runs on the same PRs get the same draws, which pairs their differences. One PR gives no draws."""
    by_prs: defaultdict[tuple[str, ...], list[ScoredRun]] = defaultdict(list)
    for run in runs:
        by_prs[tuple(run.prs)].append(run)
    draws = {}
    for pr_ids, group in by_prs.items():
        if len(pr_ids) > 1:
            sums = totals(np.vstack([_counts(run) for run in group]), settings)
            for run, own in zip(group, np.split(sums, len(group)), strict=True):
                draws[run.name] = _figures(own, len(pr_ids), settings)
    return draws


def interval(values: Floats) -> list[float]:
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return [float(low), float(high)]


def _counts(run: ScoredRun) -> Floats:
    """One column for each PR. Whole numbers only, so that sums are exact on any processor."""
    rows = [
        Counter([c.comment.pr_id for c in run.comments]),
        Counter([c.comment.pr_id for c in run.comments if c.label == "F"]),
        run.defects.by("pr_id"),
        *(Counter([defect.pr_id for defect in run.hits if defect.fix_size == size]) for size in SIZES),
    ]
    return np.array([list(map(row.get, run.prs, repeat(0))) for row in rows], dtype=float)


def totals(counts: Floats, settings: Settings) -> Floats:
    """From one column for each PR to one for each resample."""
    prs = counts.shape[1]
    # NumPy promises that RandomState's stream never changes, and a release must keep its intervals.
    random = np.random.RandomState(settings.seed)
    step = max(1, CELLS_AT_ONCE // prs)
    chunks = []
    for done in range(0, settings.resamples, step):
        drawn = random.randint(prs, size=(min(step, settings.resamples - done), prs), dtype=np.int32)
        times = np.array([np.bincount(row, minlength=prs) for row in drawn], dtype=float)
        chunks.append(counts @ times.T)
    return np.hstack(chunks)


def _figures(sums: Floats, prs: int, settings: Settings) -> Draws:
    comments, false, defects, *hits_by_size = sums
    hits = sum(hits_by_size)
    gained = sum(row * settings.minutes_for(size) for row, size in zip(hits_by_size, SIZES, strict=True))
    with np.errstate(invalid="ignore"):
        return {
            "precision": hits / comments,
            "recall": hits / defects,
            "f1": 2 * hits / (comments + defects),
            "fpir": false / prs,
            "cer": gained / (comments * settings.minutes_read),
        }
