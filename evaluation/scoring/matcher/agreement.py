"""How well a matcher agrees with people's labels, leaving one reviewer out at a time."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from annotation.corpus.records import Dataset
from evaluation.scoring.detail import ScoredComment
from evaluation.scoring.matcher.text import match_by_text
from evaluation.scoring.matcher.trials import Trial, sample, trials
from evaluation.scoring.ratios import plain, ratio
from evaluation.scoring.scope import select
from evaluation.scoring.settings import DEFAULTS, Settings
from evaluation.scoring.steps import Classify, Undefined

NO_RUN = Undefined("no run is fully labelled")
NO_DEFECT = Undefined("no defect is known from the list or from a second labelled run")


def measure_matcher(
    dataset: Dataset, settings: Settings = DEFAULTS, classify: Classify = match_by_text
) -> dict[str, Any]:
    """Plain JSON. A figure that cannot be told is null, with its reason under `undefined`."""
    scope = select(dataset)
    cases = sample(scope, settings)
    figures = agreement(list(trials(dataset, cases, settings, classify)))
    reasons: dict[str, str] = {}
    sizes = {"prs": len(cases), "sampled": len(cases) < len(scope.cases)}
    return {**plain(figures | sizes, "", reasons), "undefined": reasons}


def agreement(tried: Sequence[Trial]) -> dict[str, Any]:
    n = sum(len(t.known) for t in tried)
    found, credited = sum(len(t.found & t.known) for t in tried), sum(len(t.credited) for t in tried)
    agreed = n - sum(len((t.found & t.known) ^ t.credited) for t in tried)
    chance = found * credited + (n - found) * (n - credited)  # times n squared
    nothing = NO_DEFECT if tried else NO_RUN
    decided = [(guess, right) for trial in tried for guess, right in decisions(trial)]
    automatic = [right for guess, right in decided if not guess.needs_people]
    errors = [abs(_f1_error(trial)) for trial in tried if trial.known]
    return {
        "n": n,
        "runs": len(tried),
        "comments": len(decided),
        "kappa": ratio(
            agreed * n - chance, n * n - chance, Undefined("all verdicts are alike") if n else nothing
        ),
        "accuracy": ratio(agreed, n, nothing),
        "f1_error": fmean(errors) if errors else nothing,
        "automatic_share": len(automatic) / len(decided) if n and decided else nothing,
        "automatic_accuracy": ratio(sum(automatic), len(automatic), Undefined("every comment needs people"))
        if n
        else nothing,
    }


def decisions(trial: Trial) -> Iterator[tuple[ScoredComment, bool]]:
    """Each estimate, and whether it is right. Passing over a second P on a credited defect is right."""
    matched = {(guess.comment.pr_id, guess.defect_id) for _, guess in trial.comments if guess.label == "P"}
    for truth, guess in trial.comments:
        if guess.label == "P":
            yield guess, truth.label == "P" and truth.defect_id == guess.defect_id
        else:
            yield guess, truth.label != "P" or (truth.comment.pr_id, truth.defect_id) in matched


def _f1_error(trial: Trial) -> float:
    comments = len(trial.comments)
    estimated = 2 * len(trial.credited) / (comments + len(trial.known))
    return estimated - 2 * len(trial.found) / (comments + len(trial.known | trial.found))
