import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from scipy.optimize import linear_sum_assignment

from annotation.corpus.records import Dataset, Run
from annotation.vocabulary import FIX_SIZES, SEVERITIES
from evaluation.scoring import Settings, link, match_by_location, score
from tests.evaluation.scoring.cast import by_name, defect, figures, pick, says

quick = settings(
    max_examples=100, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
QUICK = Settings(resamples=100, high_risk=("b.py",))
RATIOS = {"precision", "unit_precision", "recall", "independent_recall", "weighted_recall", "f1"}


def one_of(*values):
    return st.sampled_from(values)


# Few places and words, so that comments collide often.
shared = {
    "pr": one_of("shop/1", "shop/1", "shop/2"),
    "at": one_of(None, "a.py", "a.py:1", "a.py:1-4", "a.py:4", "a.py:30", "b.py:1"),
    "text": st.lists(one_of("lock", "leak", "null", "retry", "cache", "越界"), min_size=1, max_size=4).map(
        " ".join
    ),
    "severity": one_of(None, *SEVERITIES),
    "fix_size": one_of(None, *FIX_SIZES),
    "category": one_of(None, "logic", "security"),
}
judged = st.builds(says, one_of("a", "b"), one_of(*"PPPHSF"), one_of(None, None, "d1", "d2", "d9"), **shared)
unlabelled = st.builds(says, one_of("b", "c"), st.none(), **{k: shared[k] for k in ("pr", "at", "text")})
defect_lists = st.lists(
    st.builds(defect, one_of("d1", "d2", "d3"), **shared), unique_by=lambda d: d.defect_id
)
datasets = st.builds(
    Dataset,
    comments=st.lists(st.one_of(judged, judged, unlabelled), min_size=3, max_size=12),
    defects=defect_lists,
)


def report(dataset, **changes):
    return score(replace(dataset, **changes), QUICK).report


def assert_no_gain(dataset, comments, run):
    before, after = by_name(report(dataset))[run], by_name(report(dataset, comments=comments))[run]
    for name in ("precision", "f1", "cer"):
        assert (after[name] or 0) <= (before[name] or 0)


@quick
@given(datasets, st.randoms(use_true_random=True))
def test_neither_order_nor_keys_matter(dataset, rng):
    comments = [
        replace(c, key=str(rng.random())) for c in rng.sample(dataset.comments, len(dataset.comments))
    ]
    assert report(dataset, comments=comments, defects=dataset.defects[::-1]) == report(dataset)


@quick
@given(datasets)
def test_ratios_stay_in_range_and_every_null_has_a_reason(dataset):
    def check(figures, prefix, reasons):
        for name, value in figures.items():
            if isinstance(value, dict):
                check(value, f"{prefix}{name}.", reasons)
            elif value is None:
                assert name == "rank" or reasons[prefix + name]
            elif name in RATIOS:
                assert np.all((np.array(value) >= 0) & (np.array(value) <= 1))

    for run in report(dataset)["runs"]:
        reasons = run.pop("undefined")
        check(run, "", reasons)


@quick
@given(datasets, st.data())
def test_repeating_a_comment_never_pays_even_without_its_link(dataset, data):
    comment = data.draw(st.sampled_from(dataset.comments))
    repeat = replace(comment, defect_id=data.draw(one_of(None, comment.defect_id)))
    # A repeat of a listed defect's very words may take its twin, or the list would not be perfect.
    defects = [replace(d, description=f"{d.description}.") for d in dataset.defects]
    assert_no_gain(replace(dataset, defects=defects), [*dataset.comments, repeat], comment.reviewer)


@quick
@given(
    defect_lists,
    st.lists(one_of("socket open", "handles exhausted later", "无法释放"), min_size=2),
    st.booleans(),
)
def test_splitting_a_finding_never_pays(defects, pieces, linked):
    whole = says("a", "P", "d1" if linked else None, at="a.py:2-3", text=" ".join(pieces))
    defects = [d for d in defects if linked or d.file_path != "a.py"]
    dataset = Dataset(comments=[whole], defects=defects, runs=[Run(reviewer="b")])
    assert_no_gain(dataset, [replace(whole, original_comment=piece) for piece in pieces], "a")


@quick
@given(defect_lists.filter(bool), one_of(None, "P"))
def test_the_defect_list_scored_against_itself_is_perfect(defects, label):
    if label:  # equal text at one place is one defect
        defects = list({(d.pr_id, d.file_path, d.line_range, d.description): d for d in defects}.values())
    comments = [
        replace(
            says("list", label, pr=d.pr_id, text=d.description),
            file_path=d.file_path,
            line_range=d.line_range,
        )
        for d in defects
    ]
    run = figures(comments, defects, min_severity="info", resamples=100)["list"]
    assert pick(run, "precision recall f1") == (1, 1, 1)


@quick
@given(*[st.lists(st.integers(1, 25), min_size=1, max_size=9)] * 2)
def test_location_matching_is_a_maximum_matching(comment_lines, defect_lines):
    near = np.abs(np.subtract.outer(comment_lines, defect_lines)) <= 3
    bot = figures(
        [says("bot", None, at=f"a.py:{line}") for line in comment_lines],
        [defect(str(n), at=f"a.py:{line}") for n, line in enumerate(defect_lines)],
        classify=match_by_location,
    )["bot"]
    assert bot["hits"] == near[linear_sum_assignment(near, maximize=True)].sum()


@quick
@given(datasets)
def test_one_pr_alone_gets_the_links_of_the_full_run(dataset):
    def links(linked):
        return [
            (c.defect_id, c.link) for c in linked.comments if c.comment.pr_id == "shop/1" and c.comment.label
        ]

    alone = Dataset(
        comments=[c for c in dataset.comments if c.pr_id == "shop/1"],
        defects=[d for d in dataset.defects if d.pr_id == "shop/1"],
    )
    assert links(link(alone)) == links(score(dataset, QUICK))
