"""The parts of tests.benchmarks.matcher that need places and whole comments, which AACR-Bench has."""

import time

from msgspec.structs import replace

from annotation.corpus.records import Dataset, Defect
from evaluation.scoring import link, match_by_location, match_by_text, measure_matcher, score
from tests.benchmarks.linking import aacr_prs
from tests.benchmarks.scoring import large_dataset


def false_matches(data):
    """Comments that people judged invalid, against those that they judged valid as the defects."""
    place = "pr_id", "file_path", "line_range", "side"
    defects = [
        Defect(defect_id=str(n), description=c.original_comment, **{name: getattr(c, name) for name in place})
        for comments in aacr_prs(data, "positive")
        for n, c in enumerate(comments)
    ]
    invalid = [replace(c, label=None) for comments in aacr_prs(data, "negative") for c in comments]
    for name, classify in (("location", match_by_location), ("text", match_by_text)):
        hits = [
            c for c in link(Dataset(comments=invalid, defects=defects), classify=classify).comments if c.hit
        ]
        yield (
            name,
            len(invalid),
            len(hits),
            sum(not c.needs_people for c in hits) if name == "text" else "n/a",
        )


def speed(data):
    """All of `score`, on comments of real length."""

    def timed(title, work, dataset, count):
        start = time.process_time()
        work(dataset)
        seconds = time.process_time() - start
        return title, f"{count:,}", f"{seconds:.1f}", f"{count / seconds:,.0f}" if work is score else "n/a"

    dataset = large_dataset(data, prs=300, runs=11, comments_each=30)
    new = [replace(c, label=None, reviewer="new") for c in large_dataset(data, 300, 1, 40).comments[::4]]
    paths = {pr.pr_id: pr.files[0].path for pr in dataset.prs}
    new = [replace(c, file_path=paths[c.pr_id]) for c in new]
    yield timed("A new run, against the list alone", score, replace(dataset, comments=new), len(new))
    beside = replace(dataset, comments=dataset.comments + new)
    yield timed("A new run, beside 9,000 labelled comments", score, beside, len(new))
    large = large_dataset(data)
    yield timed("`measure_matcher`", measure_matcher, large, len(large.comments))
