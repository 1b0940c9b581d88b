import csv
import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest

from annotation.corpus.formats import read_dataset, to_row
from annotation.corpus.formats.tables import xlsx_size
from tests.annotation.corpus.formats.reading import file, read, refused

HEADER = ["pr_id", "file_path", "line_start", "line_end", "original_comment", "label", "local_id"]
TEXT = 'Straße: "offen", ungeprüft;\nnie frei'


def as_csv(*grid, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(grid)
    return out.getvalue()


def as_xlsx(*grid, **sheets):
    book = openpyxl.Workbook()
    for name, rows in {"Sheet": grid, **sheets}.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def row(text=TEXT):
    return ["shop/7", "a.py", 3, 5, text, "P", "c1"]


def rows_of(name, content, **options):
    return [to_row(comment) for comment in read(name, content, **options).comments]


def clean(text=TEXT):
    return rows_of("c.json", [dict(zip(HEADER, row(text), strict=True))])


UNTIDY = [["Review, March"], [], ["", *(n.upper().replace("_", " ") for n in HEADER)], ["", *row()], ["", ""]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.csv", "\ufeff" + as_csv(HEADER, row(), HEADER)),
        ("c.csv", "sep=;\r\n" + as_csv(HEADER, row(TEXT.replace("\n", "\r\n")), delimiter=";")),
        ("c.txt", as_csv(HEADER, row(), delimiter="\t", lineterminator="\r")),
        ("c.CSV", as_csv(*UNTIDY)),
        ("c.xlsx", as_xlsx(*UNTIDY)),
        ("c.xlsx", as_xlsx(["Read me"], Review=[HEADER, row()])),
    ],
    ids=["bom", "semicolons", "tabs", "untidy", "untidy-xlsx", "second-sheet"],
)
def test_a_table_as_people_save_it_gives_the_clean_records(name, content):
    assert rows_of(name, content) == clean()


@pytest.mark.parametrize(
    ("name", "encoding", "separator", "text"),
    [
        ("c.csv", "gb18030", ",", "连接没有释放"),
        ("c.csv", "cp1252", ";", TEXT),
        ("c.txt", "utf-16", "\t", "连接"),
    ],
)
def test_a_windows_encoding_gets_the_cure_and_then_the_clean_records(name, encoding, separator, text):
    data = as_csv(HEADER, row(text), delimiter=separator).encode(encoding)
    (problem,) = refused(name, data)
    assert "--encoding" in problem.message
    assert rows_of(name, data, encoding=encoding) == clean(text)


def test_a_long_path_and_a_large_cell_are_kept_whole():
    path, text = "d/" * 150 + "a.py", "x" * 200_000
    (comment,) = read("c.csv", as_csv(HEADER, ["7", path, 1, 1, text])).comments
    assert (comment.file_path, comment.original_comment) == (path, text)


def test_a_bad_row_is_named_as_the_spreadsheet_numbers_it():
    grid = [HEADER, *(["7", "a.py", n, n, "two\nlines", "Q" if n == 9999 else "S"] for n in range(2, 10_100))]
    assert [problem[1:3] for problem in refused("c.csv", as_csv(*grid))] == [(9999, "label")]


def test_100_mb_of_json_lines_name_their_one_bad_row():
    lines = [json.dumps({"pr_id": 7, "original_comment": "x" * 10_000}).encode()] * 10_000
    lines[9998] = b'{"pr_id": 7}'
    assert [problem[1:3] for problem in refused("c.jsonl", b"\n".join(lines))] == [(9999, "original_comment")]


@pytest.mark.parametrize(
    ("name", "content", "number", "cause"),
    [
        ("c.csv", "pr_id,original_comment\n7,a, b\n", 2, "put quotes"),
        ("c.csv", 'pr_id,original_comment\n7,"open\n8,b\n', 2, "must end with a quote"),
        ("c.csv", "pr_id,original_comment,PR ID\n7,a,8\n", 2, "two columns"),
        ("c.csv", "PR,Comment\n7,a\n", None, "no header with pr_id and original_comment"),
        ("c.csv", "file_path,original_comment\na.py,a\n", None, "name that with --pr"),
        ("c.xlsx", as_xlsx([*HEADER[::4], "line_range"], [7, "a", date(2025, 3, 5)]), 2, "column as text"),
        ("c.xlsx", as_xlsx(HEADER[::4], [7, "#NAME?"]), 2, "#NAME?"),
        ("c.xlsx", as_xlsx(HEADER)[:-30], None, "not a readable xlsx"),
        ("c.xlsx", as_xlsx(HEADER, *[[]] * 5000, {"XFD": "far"}), 5002, "20,000,000 cells"),
    ],
    ids=["comma", "quote", "twice", "header", "no-pr", "date", "formula", "cut-short", "corner"],
)
def test_a_broken_table_gets_its_row_and_cause(name, content, number, cause):
    (problem,) = refused(name, content)
    assert (problem.row, cause in problem.message) == (number, True), problem


@pytest.mark.parametrize(("length", "uses"), [(2_000_000, 1), (20_000, 100)])
def test_a_small_workbook_that_unpacks_hugely_is_refused(monkeypatch, length, uses):
    monkeypatch.setattr(xlsx_size, "MAX_UNPACKED_BYTES", 1 << 20)
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
        book.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * length}</t></si></sst>")
        book.writestr(
            "xl/sheet.xml", "<worksheet>" + '<row><c t="s"><v>0</v></c></row>' * uses + "</worksheet>"
        )
    assert "unpacks to more than" in refused("c.xlsx", out.getvalue())[0].message


def test_one_workbook_may_hold_each_kind_on_a_sheet_of_its_name():
    runs = [["reviewer", "pr_ids", "commits"], ["a", "shop/7; shop/8", '{"shop/7": "9fceb02"}'], ["b", "[]"]]
    book = [file("c.xlsx", as_xlsx(Comments=[[*HEADER, "reviewer"], [*row(), "a"]], Runs=runs))]
    dataset = read_dataset(comments=book, runs=book)
    assert len(dataset.comments) == 1
    assert [(run.pr_ids, run.commits) for run in dataset.runs] == [
        (("shop/7", "shop/8"), {"shop/7": "9fceb02"}),
        ((), None),
    ]
