import csv
import io
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from annotation.corpus.records import Dataset, Run
from annotation.language import LANGUAGES, speaking
from evaluation.scoring import Gate, Settings, check_gates, score
from evaluation.scoring.report.files import FORMATS, write
from tests.evaluation.scoring.cast import contest, defect, says, worked_example
from tests.evaluation.scoring.report.field import field

HOSTILE = "\"'><img src=x> @everyone | `x` **b** [l](https://example.com) #1\n# h</details>{{ 7*7 }}"


@pytest.fixture(params=LANGUAGES)
def language(request):
    with speaking(request.param):
        yield


def hostile():
    own = {"pr": f"{HOSTILE}/1", "at": "<img src=x>.py:1"}
    dataset = Dataset(
        defects=[defect("d", text=HOSTILE, category=HOSTILE, **own), defect("d", pr=f"{HOSTILE}/2")],
        comments=[
            says(HOSTILE, "P", "d", **own),
            *(says(f"{HOSTILE}2", "F", text=HOSTILE, **own) for _ in "ab"),
        ],
        runs=[Run(reviewer=f"{HOSTILE}3", admitted=False), Run(reviewer=f"{HOSTILE}4", pr_ids=(own["pr"],))],
    )
    return score(
        dataset,
        Settings(high_risk=("<img src=x>@team",), flood_threshold=2),
        category=HOSTILE,
        repository=HOSTILE,
    )


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    "dataset",
    [
        Dataset(),
        Dataset(comments=[says("alone", "P")]),
        Dataset(comments=[says("people", "S")], runs=[Run(reviewer="people", kind="human")]),
        Dataset(defects=[defect("d")], runs=[Run(reviewer="mute"), Run(reviewer="idle", pr_ids=())]),
        Dataset(
            defects=[defect("d", at="a.py:1")], comments=[says("new", None, at="a.py:1"), says("new", None)]
        ),
        Dataset(
            comments=[says(run, "S", pr=f"shop/{n}") for run in "ab" for n in (1, 2)],
            runs=[Run(reviewer="c")],
        ),
        worked_example(),
    ],
)
def test_every_format_copes_with_little_data_and_explains_each_gap(dataset):
    files = {name: write(name, score(dataset)).decode() for name in FORMATS}
    page = re.sub(r"<style>.*</style>|<[^>]+>", " ", files["html"], flags=re.DOTALL)
    assert not re.search(r"\b(None(?! of)|nan|inf)\b", page + files["markdown"])
    assert not re.search(r'n/a(?!:| <span class="help why">\w|["<]/?(title|>))', files["html"])


@pytest.mark.usefixtures("language")
def test_the_html_file_needs_nothing_and_keeps_text_as_text():
    for result in hostile(), score(field(["good", "human", "partial", "shallow"])):
        html = write("html", result, title=HOSTILE).decode()
        found = tags(html)
        assert not {"script", "img", "link", "form", "iframe"} & {tag for tag, _ in found}
        assert not re.search(r"url\(|@import", html)
        ids = {attributes.get("id") for _, attributes in found}
        assert {
            attributes["href"].removeprefix("#") for _, attributes in found if "href" in attributes
        } <= ids
        charts = [attributes for tag, attributes in found if tag == "svg"]
        assert charts
        assert all(chart.get("aria-label") or chart.get("aria-hidden") for chart in charts)
        assert "&lt;img src=x&gt;" in html


def test_an_estimated_run_is_marked_in_every_format():
    dataset = worked_example()
    dataset.comments.append(says("new", None))
    for name in ("html", "markdown", "csv"):
        assert b"estimated" in write(name, score(dataset))
        assert b"estimated" not in write(name, score(worked_example()))


@pytest.mark.usefixtures("language")
def test_markdown_has_no_markup_or_mention_from_users():
    result = hostile()
    gates = check_gates(result.report, [Gate.parse("by_category.@team|x.recall>=1")])
    text = write("markdown", result, title=HOSTILE, gates=gates).decode()
    assert "@" not in text
    html = MarkdownIt("commonmark").enable("table").render(text)
    assert html.count("<td") == 3 * 9
    assert "everyone" in html
    assert not re.search("everyone|example|img|team", re.sub("<code>.*?</code>", "", html))


def test_markdown_fits_a_comment_and_keeps_the_failed_gates():
    result = score(
        contest({f"{n:02}{'名' * 190}": 2 if n else 0 for n in range(40)}, prs=2), Settings(resamples=100)
    )
    text = write("markdown", result, gates=check_gates(result.report, [Gate.parse("recall>0")]))
    assert 20_000 < len(text) <= 60_000
    assert b"**Failed**: `00" in text
    assert b"Only the first" in text


def test_comments_stay_text_in_a_spreadsheet():
    risky = [
        "=1+1",
        "+cmd",
        "- item",
        "@SUM(A1)",
        "\t=1",
        " \n=1",
        "＝1",
        "1/2",
        "007",
        "1e5",
        "TRUE",
        "12345678901234567",
    ]
    plain = ['重试时旧连接没有释放, "真的"\n第二行', "a = b", "42", "2 callers remain"]
    texts = [*risky, *plain, "😀" * 20_000]
    content = write("comments_csv", score(Dataset(comments=[says("=bot", "S", text=text) for text in texts])))
    assert content.startswith(b"\xef\xbb\xbfreviewer,")
    cut = "😀" * 16_383 + "…"  # 32,767 UTF-16 units
    assert {row["original_comment"] for row in rows(content)} == {*(f"'{t}" for t in risky), *plain, cut}
    assert {row["reviewer"] for row in rows(content)} == {"'=bot"}


def test_the_figures_are_unrounded_numbers_under_their_paths():
    result = score(worked_example())
    terse, chatty = rows(write("csv", result))
    assert (terse["name"], float(terse["f1"]), float(chatty["net_precision"])) == ("terse", 4 / 6, -1 / 10)
    assert float(terse["intervals.cer.high"]) == result.report["runs"][0]["intervals"]["cer"][1]
    assert (terse["severity_kappa.kappa"], chatty["labels.F"]) == ("", "2")
    assert "severity_kappa.kappa: no hit has both" in terse["undefined"]


def test_files_are_written_without_django():
    code = "import sys, evaluation.scoring.report.files; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
