import pytest

from annotation.corpus.formats import InputFile, folder_files, read_dataset
from tests.annotation.corpus.formats.reading import places, read, refused

C_SHARP = "C:/Projects/SarifCategoryDemo/Class1.cs"
CUSTOM, SUGGESTIONS = "_testdata/custom.txt", "_testdata/suggestions.txt"
# Each file's number of comments, and the places of some by position.
PUBLIC = {
    "sarif/codeql-two-runs.sarif": (3, {0: ("main.js", (2, 2)), 2: ("src/promiseUtils.js", (2, 2))}),
    "sarif/eslint-tutorial.sarif": (
        1,
        {0: ("C:/dev/sarif/sarif-tutorials/samples/Introduction/simple-example.js", (1, 1))},
    ),
    "sarif/inspectcode-percent-encoded.sarif": (2, {0: ("whatever/€path.cs", (5, 5))}),
    "sarif/multitool-message-ids.sarif": (30, {1: ("C:/TEMP/log.sarif", (22, 22))}),
    "sarif/no-location.sarif": (1, {0: (None, None)}),
    "sarif/roslyn.sarif": (5, {0: (None, None), 1: (C_SHARP, (11, 11))}),
    "sarif/semgrep-no-results.sarif": (0, {}),
    "sarif/three-tools.sarif": (13, {2: ("jest.config.js", (3, 3))}),
    "sarif/tutorial-message-arguments.sarif": (1, {}),
    "sarif/tutorial-no-results.sarif": (0, {}),
    "sarif/tutorial-no-runs.sarif": (0, {}),
    "sarif/tutorial-regions.sarif": (
        18,
        {1: ("TextFile.txt", None), 5: ("TextFile.txt", (2, 3)), 6: ("TextFile.txt", (2, 2))},
    ),
    "sarif/tutorial-suppressions.sarif": (4, {}),
    "sarif/tutorial-uri-base-ids.sarif": (
        3,
        {0: ("README.md", None), 1: ("src/io/kb.c", None), 2: (None, None)},
    ),
    "rdjson/reviewdog-custom.rdjson": (15, {0: (CUSTOM, (5, 9)), 3: (CUSTOM, (6, 8)), 14: (CUSTOM, None)}),
    "rdjson/reviewdog-suggestions.rdjsonl": (10, {1: (SUGGESTIONS, (3, 4)), 6: (SUGGESTIONS, (10, 10))}),
    "code-quality/codeclimate.json": (2, dict.fromkeys([0, 1], ("argument_count.rb", (2, 2)))),
    "code-quality/golangci-lint.json": (302, {0: ("models/controllers.go", (280, 280))}),
}


def sarif(*results, **run):
    return {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "lint"}}, "results": results, **run}]}


def result(text="x", **fields):
    return {"message": {"text": text}, **fields}


@pytest.mark.parametrize("name", PUBLIC)
def test_real_reports_give_their_places_and_counts_by_shape_alone(public_data, name):
    count, some = PUBLIC[name]
    found = places(read("report.json", (public_data / "formats" / name).read_bytes(), pr="shop/7"))
    assert (len(found), {position: found[position] for position in some}) == (count, some)


def test_a_real_message_is_looked_up_and_filled(public_data):
    log = InputFile.from_path(public_data / "formats/sarif/tutorial-message-arguments.sarif")
    (comment,) = read_dataset(comments=[log], pr="7").comments
    assert comment.original_comment == "Variable 'x' was used without being initialized."
    assert (comment.reviewer, comment.extra["rule_id"]) == ("CodeScanner", "CS0001")


def test_results_that_are_no_findings_are_counted_as_left_out():
    log = sarif(
        result(kind="pass"), result(baselineState="absent"), result(suppressions=[{}]), result("{{}}")
    )
    dataset = read("a.sarif", log, pr="7")
    assert [comment.original_comment for comment in dataset.comments] == ["{{}}"]
    assert dataset.notes == [f"{why} results left out: 1" for why in ("passed", "absent", "suppressed")]


def test_a_place_and_a_rule_may_be_given_by_index():
    found = result(ruleIndex=0, locations=[{"physicalLocation": {"artifactLocation": {"index": 0}}}])
    tool = {"driver": {"name": "lint", "rules": [{"id": "R1", "defaultConfiguration": {"level": "note"}}]}}
    log = sarif(found, tool=tool, artifacts=[{"location": {"uri": "file:///ci/my%20app.py"}}])
    (comment,) = read("a.sarif", log, changed=["my app.py"]).comments
    assert (comment.file_path, comment.extra) == ("my app.py", {"rule_id": "R1", "reviewer_severity": "note"})


@pytest.mark.parametrize(
    ("name", "content", "pr_ids"),
    [
        ("lint.sarif", sarif(), ("7",)),
        ("lint.rdjson", {}, ("7",)),
        ("lint.rdjsonl", "", ("7",)),
        ("lint.json", [], ("7",)),
        ("lint.sarif", sarif(invocations=[{"executionSuccessful": False}]), ()),
        ("lint.sarif", {"version": "2.1.0", "runs": None}, ()),
    ],
)
def test_an_empty_report_is_a_silent_run_unless_the_tool_failed(name, content, pr_ids):
    assert [(run.reviewer, run.pr_ids) for run in read(name, content, pr="7").runs] == [("lint", pr_ids)]


@pytest.mark.parametrize("line", [2, 2.0, "2"])
def test_a_line_number_may_be_written_in_any_way(line):
    issue = {"description": "x", "location": {"path": "a.py", "lines": {"begin": line}}}
    assert places(read("lint.json", [issue], pr="7")) == [("a.py", (2, 2))]


def test_every_bad_result_is_named():
    loop = result(locations=[{"physicalLocation": {"artifactLocation": {"uri": "a", "uriBaseId": "A"}}}])
    results = [7, result(), {"message": {"id": "gone"}}, result(locations="here"), loop]
    log = sarif(*results, originalUriBaseIds={"A": {"uri": "b/", "uriBaseId": "A"}})
    assert [problem.row for problem in refused("a.sarif", log, pr="7")] == [1, 3, 4, 5]


@pytest.mark.parametrize("format", ["sarif", "rdjson", "rdjsonl", "code-quality", "aacr", "martian", "xlsx"])
@pytest.mark.parametrize("content", ["7", '{"a": [1]}', "[[1]]", "[" * 100_000], ids=lambda text: text[:5])
def test_another_file_is_not_taken_for_an_empty_report(format, content):
    assert refused("positive.json", content, pr="7", format=format)[0].file == "positive.json"


def test_a_folder_names_the_reviewer_and_its_files_the_prs(tmp_path):
    (folder := tmp_path / "model-a" / "shop").mkdir(parents=True)
    for name, text in {"7.txt": "a.py:1: x", "8.txt": "LGTM", "9.json": "[]", ".DS_Store": "\0"}.items():
        (folder / name).write_text(text)
    (run,) = read_dataset(**folder_files(folder.parent)).runs
    assert (run.reviewer, run.pr_ids) == ("model-a", ("shop/7", "shop/8", "shop/9"))
    assert read_dataset(**folder_files(folder), pr="web/{name}").comments[0].pr_id == "web/7"


def test_a_file_of_no_plain_format_asks_for_one():
    assert "Give --format" in refused("notes.dat", "some words")[0].message
