import re
from html import unescape

import pytest

from annotation.corpus.records import Dataset, Run
from annotation.language import speaking
from evaluation.scoring import Gate, check_gates, score
from evaluation.scoring.report.files import write
from evaluation.scoring.report.pen import PLAIN
from evaluation.scoring.report.terminal import as_table
from tests.evaluation.scoring.cast import defect, says, worked_example
from tests.evaluation.scoring.report.field import field

NAMES = {"ReviewBench", "kappa"}
UNREAD = r'<style>.*?</style>|<p translate="no">.*?</p>|min_severity=.*seed=0|\b[0-9a-f]{12,}\b'
TAG = re.compile(r'<[^>]*?(?:(?:title|aria-label|data-heading)="([^"]*)"[^>]*)?>')


def with_an_estimate():
    dataset = worked_example()
    dataset.comments.append(says("new", None))
    return dataset


def written(result):
    gates = check_gates(result.report, [Gate.parse("fpir<1")])
    files = {name: write(name, result, gates=gates).decode() for name in ("html", "markdown")}
    return files | {"table": as_table(result)}


def prose(text):
    return unescape(TAG.sub(r" \1 ", re.sub(UNREAD, "", text, flags=re.DOTALL)))


def words(text):
    return set(re.findall("[A-Za-z]*[a-z]{2,}", text))


def users_words(dataset):
    """Those of the names, places and texts, which stay as they were written."""
    fields = "reviewer", "pr_id", "file_path", "original_comment", "description"
    records = *dataset.comments, *dataset.defects, *dataset.runs
    return words(" ".join(getattr(record, name, None) or "" for record in records for name in fields))


@pytest.mark.parametrize(
    "dataset",
    [
        worked_example(),
        with_an_estimate(),
        field(["good", "human", "partial", "shallow", "noisy"], prs=6),
        Dataset(comments=[says("alone", "P")]),
        Dataset(defects=[defect("d")], runs=[Run(reviewer="mute"), Run(reviewer="idle", pr_ids=())]),
    ],
)
def test_a_chinese_report_has_the_same_figures_and_no_english_of_ours(dataset):
    english = score(dataset)
    with speaking("zh-hans"):
        result = score(dataset)
        chinese = written(result)
        data = [write(name, result) for name in ("json", "csv", "comments_csv")]
    assert data == [write(name, english) for name in ("json", "csv", "comments_csv")]
    assert '<html lang="zh-hans">' in chinese["html"]
    for name, text in written(english).items():
        assert words(prose(chinese[name])) - users_words(dataset) - NAMES - {"fpir"} == set(), name
        figures = [sorted(re.findall(r"\d+\.\d\d|\d+%", prose(each))) for each in (text, chinese[name])]
        assert figures[0] == figures[1] != [], name


def test_each_language_joins_names_in_its_own_way():
    def lists():
        return [PLAIN.names(list(names)) for names in ("a", "abc", "abcd")]

    assert lists() == ["a", "a, b and c", "a, b and 2 others"]
    with speaking("zh-hans"):
        assert lists() == ["a", "a、b 和 c", "a、b 及另外 2 个审核者"]
