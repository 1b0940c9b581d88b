import json

import pytest

from annotation.corpus.formats import MAX_FILE_BYTES, InputFile, read_dataset
from annotation.corpus.records import BadInput

GOOD = {"pr_id": "shop/7", "original_comment": "The socket leaks"}


def lines(*rows):
    return "\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows).encode()


def problems(data, kind="comments", **options):
    with pytest.raises(BadInput) as caught:
        read_dataset(**{kind: [InputFile("in.jsonl", data)]}, **options)
    return caught.value.problems


def test_every_fault_of_every_file_is_named_at_once():
    comments = lines("[1]", GOOD, GOOD | {"label": "Q", "side": "top"}, '{"pr_id": ', {"pr_id": 1})
    with pytest.raises(BadInput) as caught:
        read_dataset(prs=[InputFile("prs", lines({"title": "x"}))], comments=[InputFile("c", comments)])
    assert [problem[:3] for problem in caught.value.problems] == [
        ("prs", 1, "pr_id"),
        ("c", 1, ""),
        ("c", 3, "label"),
        ("c", 3, "side"),
        ("c", 4, ""),
        ("c", 5, "original_comment"),
    ]
    assert "c, row 3, label: expected one of P, H, S, D, F, got 'Q'" in str(caught.value)


def test_broken_rows_are_named_however_many_there_are():
    assert [problem.row for problem in problems(lines(*[GOOD, "{"] * 30))] == list(range(2, 61, 2))


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("original_comment", "a\0b", "NUL"),
        ("original_comment", "a\ud83d", "surrogate"),
        ("original_comment", "x" * 2_000_001, "at most 2,000,000"),
        ("original_comment", " \n", "required"),
        ("original_comment", {"text": "x"}, "expected text"),
        ("note", {"deep": ["\0"]}, "NUL"),
        ("note", {"\udc00": 1}, "surrogate"),
        ("note", [float("nan")], "NaN"),
        ("note", json.loads("[" * 51 + "]" * 51), "nested"),
        ("reviewer_severity", "\0", "NUL"),
        ("pr_id", float("inf"), "finite"),
        ("pr_id", True, "expected text"),
        ("local_id", "x" * 201, "at most 200"),
        ("category", "x" * 101, "at most 100"),
        ("file_path", "x" * 4097, "at most 4,096"),
        ("severity", "warning", "one of info"),
        ("line_range", [1, 2**31], "2,147,483,647"),
        ("line_range", [0, 3], "from 1"),
        ("line_range", [1, 2, 3], "[first, last]"),
        ("line_range", [1.5, 2], "[first, last]"),
        ("line_range", "1,234", "[first, last]"),
        ("created_at", "01/02/2025", "such as 2025"),
        ("created_at", "0001-01-01T00:00+05:00", "such as 2025"),
        ("duplicate_of", {"key": "1"}, "reviewer"),
        ("excluded", True, "reason"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_value_is_named_briefly_with_its_cause(field, value, cause):
    (problem,) = problems(lines(GOOD | {"label": "P", field: value}))
    assert (problem.row, problem.field) == (1, field)
    assert cause in problem.message
    assert len(str(problem).encode()) < 250


@pytest.mark.parametrize(
    ("row", "field"),
    [({"label": "P", "LABEL": "F"}, "label"), ({"line_range": [1, 2], "line_start": 5}, "line_range")],
)
def test_a_row_may_not_contradict_itself(row, field):
    assert [problem.field for problem in problems(lines(GOOD | row))] == [field]


@pytest.mark.parametrize(
    ("field", "value"), [("url", "javascript:alert(1)"), ("diff", "Changed the retry loop")]
)
def test_a_pr_needs_a_web_address_and_a_real_diff(field, value):
    assert [problem.field for problem in problems(lines({"pr_id": 1, field: value}), "prs")] == [field]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"pr_id,original_comment\n" + b"7,Leak\n" * 1000, "expected JSON Lines"),
        (b"[warn] a.py:3: leak\n" * 1000, "expected JSON Lines"),
        (json.dumps({"version": "2.1.0", "runs": []}, indent=2).encode(), "with --pr"),
        (json.dumps({"files": []}, indent=2).encode(), "give --format"),
        (lines(*({"pr_id": n} for n in range(1000))), "no row has original_comment"),
        (json.dumps([GOOD] * 1000, indent=1).encode()[:-9], "not valid JSON"),
        (b"[" * 1_000_000, "nested more than 50"),
        (b'{"pr_id": ' + b"9" * 5000 + b"}", "digits"),
    ],
    ids=["csv", "log", "sarif", "other", "prs", "cut-short", "deep", "long-number"],
)
def test_a_file_of_another_kind_gets_one_message(data, cause):
    (problem,) = problems(data)
    assert cause in problem.message


def test_an_undecodable_byte_is_traced_to_its_row():
    (problem,) = problems(lines(*[GOOD] * 999) + b'\n{"pr_id": "caf\xe9"}')
    assert problem.row == 1000


@pytest.mark.parametrize("option", [{"encoding": "klingon"}, {"encoding": "hex"}, {"format": "yaml"}])
def test_an_unknown_option_value_is_bad_input(option):
    (problem,) = problems(lines(GOOD), **option)
    assert f"--{next(iter(option))}" in str(problem)


def test_missing_and_oversized_files_are_refused_unread(tmp_path):
    path = tmp_path / "big.jsonl"
    with pytest.raises(BadInput, match="No such file"):
        InputFile.from_path(path)
    with path.open("wb") as sparse:
        sparse.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(BadInput, match="larger than the limit"):
        InputFile.from_path(path)


def test_a_file_on_disk_names_the_row_of_an_undecodable_byte(tmp_path):
    (path := tmp_path / "in.csv").write_bytes(
        b"pr_id,original_comment\n" + b"7,Leak\n" * 2000 + b"7,caf\xe9\n"
    )
    with pytest.raises(BadInput, match="row 2002: is not UTF-8"):
        read_dataset(comments=[InputFile.from_path(path)])
