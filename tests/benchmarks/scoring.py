"""Time and memory of `score` on 100,000 labelled comments, with the wording of AACR-Bench's.

REVIEWBENCH_TEST_DATA=FOLDER python -m tests.benchmarks.scoring
"""

import json
import os
import random
import resource
import time
from pathlib import Path

from annotation.corpus.records import ChangedFile, Comment, Dataset, Defect, PullRequest
from evaluation.scoring import score


def large_dataset(data, prs=5000, runs=12, comments_each=20):
    samples = json.loads((data / "aacr/positive_samples.json").read_bytes())
    rows = [row for pr in samples for row in pr["comments"]]
    rng, dataset = random.Random(0), Dataset()
    for number in range(prs):
        pr_id = f"repo{number % 20}/{number}"
        paths = [f"part{rng.randrange(10)}/{rng.choice(rows)['path']}" for _ in range(5)]
        files = tuple(ChangedFile(path, path, 30, 10) for path in paths)
        dataset.prs.append(PullRequest(pr_id=pr_id, files=files))
        places = [
            {"pr_id": pr_id, "file_path": rng.choice(paths[:2]), "line_range": (n, n + 4)}
            for n in (9, 15, 70)
        ]
        dataset.defects.append(Defect(defect_id="d1", description=rng.choice(rows)["note"], **places[0]))
        dataset.comments += (
            Comment(
                reviewer=f"run{rng.randrange(runs)}",
                original_comment=f"{rng.choice(rows)['note']} {number}",
                label=rng.choice("PPHSSSDFF"),
                key=str(index),
                **rng.choice(places),
            )
            for index in range(comments_each)
        )
    return dataset


if __name__ == "__main__":
    dataset = large_dataset(Path(os.environ["REVIEWBENCH_TEST_DATA"]))
    start, cpu = time.perf_counter(), time.process_time()
    report = score(dataset).report
    print(
        f"{len(dataset.comments):,} comments, {report['unconfirmed_links']:,} links proposed:"
        f" {time.perf_counter() - start:.1f} s ({time.process_time() - cpu:.1f} s of CPU),"
        f" peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB with the records"
    )
