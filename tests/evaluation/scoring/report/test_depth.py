import pytest

from annotation.corpus.records import ChangedFile, Hunk, PullRequest
from evaluation.scoring import score
from evaluation.scoring.depth import BANDS, UNPLACED, Depths
from evaluation.scoring.report.reach import reach
from evaluation.scoring.report.study import study
from tests.evaluation.scoring.cast import says
from tests.evaluation.scoring.report.field import field

PR = PullRequest(
    pr_id="shop/1",
    files=(
        ChangedFile("new.py", "new.py", 30, 0, (Hunk(0, 0, 1, 30),)),
        ChangedFile("b.py", "a.py", 20, 20, (Hunk(100, 10, 100, 10), Hunk(900, 10, 500, 10))),
    ),
)


@pytest.mark.parametrize(
    ("at", "side", "start"),
    [
        ("new.py:10", "new", 0),
        ("new.py:11", "new", 10),
        ("b.py:100", "new", 25),  # after the 30 lines of the first file
        ("b.py:90-101", "new", 25),
        ("b.py:500", "new", 50),  # and half of its own 40
        ("a.py:900", "old", 50),
        ("b.py:900", "new", None),
        ("new.py:1", "old", None),
        ("b.py", "new", None),
        ("absent.py:1", "new", None),
    ],
)
def test_depth_counts_the_changed_lines_above(at, side, start):
    expected = UNPLACED if start is None else BANDS.index(start)
    assert Depths([PR]).band(says("bot", "S", at=at, side=side)) == expected


def test_changed_lines_fill_the_bands_from_the_top():
    assert Depths([PR]).lines(["shop/1"]) == [10, 15, 25, 20]


def test_a_reviewer_that_reads_only_the_first_file_is_shown_up():
    result = score(field(["thorough", "noisy", "shallow"]))
    depths = {name: profile["depth"] for name, profile in study(result).profiles.items()}
    assert reach(depths["shallow"]).startswith("It stays near the top")
    assert reach(depths["noisy"]).startswith("There is no sign")
    for run in result.report["runs"]:
        parts = [*depths[run["name"]]["bands"], depths[run["name"]]["unplaced"]]
        for what in ("comments", "defects", "hits"):
            assert sum(part[what] for part in parts) == run[what]
