"""The tables of docs/matcher.md, and the parameters that evaluation/scoring/matcher/text.py ships.

REVIEWBENCH_TEST_DATA=FOLDER python -m tests.benchmarks.matcher
"""

import os
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score

from evaluation.scoring import ScoredComment, match_by_text
from evaluation.scoring.matcher.agreement import agreement
from evaluation.scoring.matcher.text import FITTED, Curve, Parameters
from tests.benchmarks.martian import COLD, OPUS, SETTINGS, TWO, UNFOUND, WARM, Bench, judges, matches
from tests.benchmarks.matcher_on_aacr import false_matches, speed

PLAIN = Curve(0, 1)  # with this, the logit of a confidence is the distance from the next best decision
GRID = [
    Parameters(threshold / 100, weight, PLAIN, PLAIN)
    for threshold, weight in product(range(18, 37, 2), (0, 0.1, 0.2, 0.3, 0.4, 0.5))
]


def fit(bench, table, repositories):
    """The threshold and weight with the best kappa cold and warm, then the curves, from these alone."""

    def kappa(pairs):
        return cohen_kappa_score(*np.array([pair for name in repositories for pair in pairs[name]]).T)

    best = max(GRID, key=lambda parameters: sum(map(kappa, table[parameters])))
    seen = defaultdict(list)
    for mode in (COLD, TWO, WARM):
        for trial in bench.trials(mode, bench.everywhere(best)):
            for guess, right in trial.decisions():
                if bench.repository[guess.comment.pr_id] in repositories:
                    seen[guess.label].append((logit(guess.confidence), right))

    def curve(label):
        distances, rights = np.array(seen[label]).T
        model = LogisticRegression(alpha=0.0001).fit(distances[:, None], rights)
        return Curve(round(float(model.intercept_[0]), 1), round(float(model.coef_[0, 0]), 1))

    return best._replace(match=curve("P"), no_match=curve(None))


def show(heads, rows):
    print(f"\n| {heads} |\n{'|---' * (heads.count('|') + 1)}|")
    for cells in rows:
        print(f"| {' | '.join(map(str, cells))} |")


def accuracy(title, tried):
    figures = agreement(tried, SETTINGS)

    def cell(name, scale=100, digits=1):
        low, high = (f"{scale * end:.{digits}f}" for end in figures["intervals"][name])
        return f"{scale * figures[name]:.{digits}f} ({low}-{high})"

    automatic = cell("automatic_share", digits=0), cell("automatic_accuracy")
    sure = [right for trial in tried for guess, right in trial.decisions() if not guess.uncertain]
    confident = f"{100 * len(sure) / figures['comments']:.0f} at {100 * np.mean(sure):.1f}"
    return title, cell("kappa", 1, 3), cell("f1_error"), *automatic, confident


def finds(title, tried, lone_only=False):
    total = credited = reached = 0
    for trial in tried:
        true = trial.found - trial.found_by_others if lone_only else trial.found
        sent = {(g.comment.pr_id, d) for c, g in trial.comments if g.needs_people for d in matches(c.comment)}
        total += len(true)
        credited += len(true & trial.credited)
        reached += len(true & (trial.credited | sent))
    return title, total, credited, reached


def unknown_finds(bench, mode, parameters):
    """Each find, with its defect and all comments on that taken away."""
    sent = []
    for (run, pr_id), (asked, _) in bench.weighed[mode].items():
        labelled = [c for c in bench.dataset.comments if (c.reviewer, c.pr_id) == (run, pr_id)]
        for find in (c for c in labelled if c.label == "P"):
            without = replace(
                asked,
                defects=[d for d in asked.defects if d.defect_id not in matches(find)],
                labelled=[c for c in asked.labelled if c.defect_id not in matches(find)],
            )
            estimates = match_by_text(without, parameters[bench.repository[pr_id]])
            comment, (label, _, sure, new) = next(
                pair
                for pair in zip(asked.comments, estimates, strict=True)
                if pair[0].original_comment == find.original_comment
            )
            sent.append(ScoredComment(comment, label, confidence=sure, maybe_new=new).needs_people)
    return f"Defect not known; labels: {mode}", len(sent), "n/a", sum(sent)


def calibration(tried):
    sure, right = np.array([(g.confidence, right) for t in tried for g, right in t.decisions()]).T
    for low, high in ((0, 0.7), (0.7, 0.85), (0.85, 0.95), (0.95, 1)):
        band = (sure > low) & (sure <= high)
        yield f"{low} to {high}", f"{band.sum():,}", f"{sure[band].mean():.1%}", f"{right[band].mean():.1%}"


def main():
    data = Path(os.environ.get("REVIEWBENCH_TEST_DATA") or sys.exit("Set REVIEWBENCH_TEST_DATA."))
    bench = Bench(data, OPUS)
    table = {parameters: [bench.verdicts(mode, parameters) for mode in (COLD, WARM)] for parameters in GRID}
    repositories = set(bench.repository.values())
    held_out = {name: fit(bench, table, repositories - {name}) for name in sorted(repositories)}
    for name, parameters in held_out.items():
        print(f"Without {name}: {parameters}")
    everything = fit(bench, table, repositories)
    print(f"From all: {everything}, {'as' if everything == FITTED else 'NOT AS'} shipped")

    tried = {mode: bench.trials(mode, held_out) for mode in (COLD, TWO, WARM, UNFOUND)}
    rows = [accuracy(mode, tried[mode]) for mode in (COLD, TWO, WARM)]
    for judge in sorted({*judges(data)} - {OPUS}):
        other = Bench(data, judge)
        rows += (accuracy(f"{mode}; judge {judge}", other.trials(mode, held_out)) for mode in (COLD, WARM))
    automatic = "Automatic, % | Of those right, % | Both, sending only the uncertain"
    show(f"Labels of others | Kappa | F1 error, points | {automatic}", rows)
    rows = [
        finds("All", tried[WARM]),
        finds("Made by no other reviewer", tried[WARM], lone_only=True),
        finds("All, with the others' hits hidden", tried[UNFOUND]),
        *(unknown_finds(bench, mode, held_out) for mode in (COLD, WARM)),
    ]
    show("Finds | Number | Credited | Credited or sent to people", rows)
    show("Confidence | Decisions | Mean | Right", calibration(tried[COLD] + tried[TWO] + tried[WARM]))
    show("Matcher | Invalid comments | Matched | Matched without asking people", false_matches(data))
    show("Work | Comments | Seconds of CPU | Comments a second", speed(data))


if __name__ == "__main__":
    main()
