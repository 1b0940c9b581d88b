"""How well comments are tied to defects, on public data. docs/scoring.md explains the figures.

REVIEWBENCH_TEST_DATA=FOLDER python -m tests.benchmarks.linking
"""

import json
import os
import sys
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from annotation.corpus.records import Comment, Defect
from evaluation.scoring import link_by_place_and_wording
from evaluation.scoring.mentions import NEARBY_LINES
from evaluation.scoring.places import distance, place_of


def martian_prs(data, judge):
    """For each PR its defects, and each comment that the judge matched to exactly one, with that one."""
    for url, reviewers in json.loads(
        (data / "martian/results" / judge / "evaluations.json").read_bytes()
    ).items():
        golden, verdicts = set(), defaultdict(set)
        for reviewer, result in reviewers.items():
            golden.update(v["golden_comment"] for v in result["true_positives"] + result["false_negatives"])
            for verdict in result["true_positives"]:
                verdicts[reviewer, verdict["matched_candidate"]].add(verdict["golden_comment"])
        ids = {text: f"g{number}" for number, text in enumerate(sorted(golden))}
        clear = {key: ids[min(texts)] for key, texts in sorted(verdicts.items()) if len(texts) == 1}
        yield (
            [Defect(pr_id=url, defect_id=defect_id, description=text) for text, defect_id in ids.items()],
            [Comment(pr_id=url, reviewer=name, original_comment=text, label="P") for name, text in clear],
            list(clear.values()),
        )


def martian(data, judge):
    n = Counter()
    for defects, comments, truth in martian_prs(data, judge):
        for proposed, right in zip(link_by_place_and_wording(comments, defects), truth, strict=True):
            n["comments"] += 1
            n["right" if proposed == right else "wrong" if proposed.startswith("g") else "new"] += 1
        unaided = link_by_place_and_wording(comments, [])
        n["defects"] += len(set(truth))
        n["proposed"] += len(set(unaided))
        for (a, true_a), (b, true_b) in combinations(zip(unaided, truth, strict=True), 2):
            n.update(joined=a == b, same=true_a == true_b, both=a == b and true_a == true_b)
    return n


def aacr_prs(data, verdict):
    for pr in json.loads((data / f"aacr/{verdict}_samples.json").read_bytes()):
        yield [
            Comment(
                pr_id=pr["githubPrUrl"],
                reviewer=row["source_model"] or "human",
                original_comment=row["note"],
                file_path=row["path"],
                line_range=tuple(sorted((row["from_line"], row["to_line"]))),
                side="old" if row["side"] == "left" else "new",
                label="P",
            )
            for row in pr["comments"]
        ]


def aacr(data):
    """Pairs of valid comments in one file, and how many were joined, by how far apart they lie."""
    pairs, joined = Counter(), Counter()
    for comments in aacr_prs(data, "positive"):
        ids = link_by_place_and_wording(comments, [])
        for (a, id_a), (b, id_b) in combinations(zip(comments, ids, strict=True), 2):
            if (gap := distance(place_of(a), place_of(b))) is not None:
                band = "overlapping" if gap == 0 else "nearby" if gap <= NEARBY_LINES else "far apart"
                pairs[band] += 1
                joined[band] += id_a == id_b
    return pairs, joined


def main():
    data = Path(os.environ.get("REVIEWBENCH_TEST_DATA") or sys.exit("Set REVIEWBENCH_TEST_DATA."))
    for judge in sorted(folder.name for folder in (data / "martian/results").iterdir()):
        n = martian(data, judge)
        shares = ", ".join(f"{n[key] / n['comments']:.1%} {key}" for key in ("right", "wrong", "new"))
        print(f"Martian, {judge}, {n['comments']} comments")
        print(f"  with the list: {shares}")
        print(
            f"  without: pair precision {n['both'] / n['joined']:.1%}, recall {n['both'] / n['same']:.1%},"
            f" {n['proposed']} defects proposed for {n['defects']}"
        )
    pairs, joined = aacr(data)
    for band in sorted(pairs):
        print(f"AACR, {band}: {joined[band]} of {pairs[band]} pairs joined")


if __name__ == "__main__":
    main()
