import json
from datetime import UTC, datetime

import pytest

from annotation.corpus.formats import InputFile, folder_files, read_dataset, to_row
from annotation.corpus.records import BadInput, ChangedFile, Hunk

ROW = {"pr_id": "shop/7", "original_comment": "The socket leaks"}


def file(*rows, name="terse.jsonl"):
    return InputFile(name, "".join(json.dumps(row) + "\n" for row in rows).encode())


def comment(**fields):
    return read_dataset(comments=[file(ROW | fields)]).comments[0]


def keys(*files):
    return [comment.key for comment in read_dataset(comments=files).comments]


@pytest.mark.parametrize(
    ("written", "field", "value"),
    [
        ({"pr_id": 7.0}, "pr_id", "7"),
        ({"pr_id": " shop/7\u00a0"}, "pr_id", "shop/7"),
        ({"reviewer": "Zoe\u0308"}, "reviewer", "Zo\u00eb"),
        ({"label": " p "}, "label", "P"),
        ({"Label": "Ｆ"}, "label", "F"),
        ({"label": ""}, "label", None),
        ({"label": "P", "severity": "MAJOR"}, "severity", "high"),
        ({"label": "P", "category": " Data Loss"}, "category", "data loss"),
        ({"label": "P", "defect_id": 3}, "defect_id", "3"),
        ({"label": "S", "vague": "Yes"}, "vague", True),
        ({"excluded": "FALSE"}, "excluded", None),
        ({"filePath": ".\\src\\pay.py"}, "file_path", "src/pay.py"),
        ({"file_path": "./.env"}, "file_path", ".env"),
        ({"side": "LEFT"}, "side", "old"),
        ({"side": None}, "side", "new"),
        ({"line_range": [52, 40]}, "line_range", (40, 52)),
        ({"line_range": ["40", 52.0]}, "line_range", (40, 52)),
        ({"line_range": "L40-L52"}, "line_range", (40, 52)),
        ({"line_range": "[40, 52]"}, "line_range", (40, 52)),
        ({"line_range": 40}, "line_range", (40, 40)),
        ({"line_range": []}, "line_range", None),
        ({"line_start": "40", "line_end": 52}, "line_range", (40, 52)),
        ({"line_start": None, "line_end": 52}, "line_range", (52, 52)),
        ({"created_at": "2025-03-01 09:30"}, "created_at", datetime(2025, 3, 1, 9, 30, tzinfo=UTC)),
        ({"created_at": "2025-03-01T09:30+08:00"}, "created_at", datetime(2025, 3, 1, 1, 30, tzinfo=UTC)),
        ({"original_comment": "    indented\n"}, "original_comment", "    indented\n"),
        ({"key": "mine", "score": [1, None]}, "extra", {"key": "mine", "score": [1, None]}),
    ],
)
def test_values_are_read_as_people_write_them(written, field, value):
    assert getattr(comment(**written), field) == value


def test_the_reviewer_is_the_rows_then_the_options_then_the_files():
    files = [file(ROW | {"reviewer": "own"}, ROW, name="runs/gpt-5.2.jsonl")]
    assert [c.reviewer for c in read_dataset(comments=files).comments] == ["own", "gpt-5.2"]
    assert [c.reviewer for c in read_dataset(comments=files, reviewer="given").comments] == ["own", "given"]


def test_without_a_label_severity_and_category_are_claims():
    read = comment(severity="minor", category="Logic")
    assert (read.reviewer_severity, read.reviewer_category) == ("low", "logic")
    assert (read.severity, read.category) == (None, None)


def test_claims_that_do_not_fit_are_kept_and_never_become_gold():
    read = comment(severity="warning", fix_size="S", defect_id="d1")
    assert read.extra == {
        "reviewer_severity": "warning",
        "reviewer_fix_size": "S",
        "reviewer_defect_id": "d1",
    }
    read.label = "P"
    again = read_dataset(comments=[file(to_row(read))]).comments[0]
    assert (again.severity, again.fix_size, again.defect_id, again.extra) == (None, None, None, read.extra)


def test_an_explicit_claim_wins_and_the_other_is_kept():
    read = comment(severity="high", reviewer_severity="low")
    assert (read.reviewer_severity, read.extra) == ("low", {"unlabelled_severity": "high"})


def test_equal_comments_stay_two_but_a_second_copy_of_the_file_adds_nothing():
    twice = file(ROW, ROW)
    assert len(set(keys(twice))) == 2
    assert keys(twice, twice) == keys(twice)


def test_a_key_depends_on_place_and_text_alone():
    assert comment().key == comment(label="F", note="x", original_comment="The socket leaks\r\n").key
    changes = [{}, {"file_path": "a"}, {"line_range": 1}, {"side": "old"}, {"original_comment": "Other"}]
    assert len({comment(**change).key for change in changes}) == len(changes)


def test_a_local_id_is_the_same_as_number_and_as_text():
    assert keys(file(ROW | {"local_id": 1}, ROW | {"local_id": "1"}, ROW | {"local_id": 0})) == ["1", "0"]


@pytest.mark.parametrize(
    ("kind", "row", "change"),
    [
        ("comments", ROW | {"local_id": 1}, {"original_comment": "Other"}),
        ("prs", {"pr_id": "7"}, {"title": "Other"}),
        ("defects", {"pr_id": "7", "defect_id": "a", "description": "Leak"}, {"severity": "low"}),
        ("runs", {"reviewer": "terse"}, {"kind": "live"}),
    ],
)
def test_a_repeated_record_must_say_the_same(kind, row, change):
    assert len(getattr(read_dataset(**{kind: [file(row, row)]}), kind)) == 1
    with pytest.raises(
        BadInput, match=f"row 2, .*terse.jsonl, row 1, but they differ in {next(iter(change))}"
    ):
        read_dataset(**{kind: [file(row, row | change)]})


def test_a_prs_files_come_from_its_diff():
    diff = "--- a/pay.py\n+++ b/pay.py\n@@ -3 +3,2 @@\n-a\n+b\n+c\n"
    (pr,) = read_dataset(prs=[file({"pr_id": 1, "diff": diff})]).prs
    assert (pr.diff, pr.files) == (diff, (ChangedFile("pay.py", "pay.py", 2, 1, (Hunk(3, 1, 3, 2),)),))


def test_a_run_that_reviewed_nothing_differs_from_one_that_reviewed_everything():
    rows = [{"reviewer": "none", "pr_ids": []}, {"reviewer": "all"}, {"reviewer": "one", "pr_ids": [7]}]
    assert [run.pr_ids for run in read_dataset(runs=[file(*rows)]).runs] == [(), None, ("7",)]


@pytest.mark.parametrize(
    ("layout", "rows"),
    [
        ("A\nB", [1, 2]),
        ("\ufeffA\r\n\r\n  \r\nB\r\n", [1, 4]),
        ("\ufeffA\n\ufeffB\n", [1, 2]),
        ("[A,B]", [1, 2]),
        ("\n[\nA,\nB\n]\n", [1, 2]),
        ("\ufeff\n", []),
        ("[]", []),
    ],
)
def test_lines_and_arrays_give_the_same_records(layout, rows):
    row = '{"pr_id": 1, "original_comment": "one\u2028line\x85"}'
    data = layout.replace("A", row).replace("B", row).encode()
    comments = read_dataset(comments=[InputFile("c", data)]).comments
    assert [(c.origin.row, c.original_comment) for c in comments] == [(n, "one\u2028line\x85") for n in rows]


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(encoding):
    files = [InputFile("c", '{"pr_id": 1, "original_comment": "连接泄漏"}\n'.encode(encoding))]
    assert read_dataset(comments=files, encoding=encoding).comments[0].original_comment == "连接泄漏"
    with pytest.raises(BadInput, match=r"not UTF-8 .*--encoding"):
        read_dataset(comments=files)


def test_a_folder_gives_the_files_that_it_has(tmp_path):
    with pytest.raises(BadInput, match=r"holds none of prs\.jsonl"):
        folder_files(tmp_path)
    (tmp_path / "runs.jsonl").write_text('{"reviewer": "terse"}')
    assert [run.reviewer for run in read_dataset(**folder_files(tmp_path)).runs] == ["terse"]


def test_a_public_data_set_is_read_whole(public_data):
    dataset = read_dataset(**folder_files(public_data / "aacr-39"))
    assert (len(dataset.prs), len(dataset.comments)) == (39, 373)
    assert len({comment.reviewer for comment in dataset.comments}) == 7
