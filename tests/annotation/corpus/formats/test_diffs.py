import difflib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unidiff import PatchSet

from annotation.corpus.formats.diffs import diff_lines, split_diff

PAY = "--- a/pay.py\n+++ b/pay.py\n@@ -10,3 +20,3 @@ def pay():\n one\n \n-two\n+three\n"
TAX = "--- a/tax.py\n+++ b/tax.py\n@@ -1 +1,2 @@\n rate\n+vat\n"
ROWS = [
    ("hunk", None, None, "@@ -10,3 +20,3 @@ def pay():"),
    ("context", 10, 20, "one"),
    ("context", 11, 21, ""),
    ("removed", 12, None, "two"),
    ("added", None, 22, "three"),
]


def outline(diff):
    files = split_diff(diff)
    assert "".join(patch for _, patch in files) == diff
    return [(file.path, file.added, file.removed) for file, _ in files]


@pytest.mark.parametrize(
    "diff",
    [
        PAY + TAX,
        (PAY + TAX).replace("\n", "\r\n"),
        (PAY + TAX).replace("\n \n", "\n\n"),
        (PAY + TAX).replace("\n \n", "\n\n").replace("\n", "\r\n"),
        (PAY + TAX).rstrip(),
        (PAY + TAX).replace("-1 +1,2", "-1,7 +1,9"),
        PAY.replace("-two\n", "-two\n\\ No newline at end of file\n") + TAX,
        f"Subject: Tax\n\n---\n 2 files changed\n\n{PAY}\n{TAX}-- \n2.43.0\n",
    ],
    ids=["plain", "crlf", "bare-blank", "bare-crlf", "no-last-newline", "cut-short", "note", "mail"],
)
def test_worn_diffs_give_the_same_files_and_rows(diff):
    assert outline(diff) == [("pay.py", 1, 1), ("tax.py", 1, 0)]
    assert diff_lines(split_diff(diff)[0][1]) == ROWS


@pytest.mark.parametrize("counts", ["-10,9 +20,9", "-10 +20"])
def test_a_miscounted_hunk_loses_no_line_and_swallows_no_file(counts):
    assert outline(PAY.replace("-10,3 +20,3", counts) + TAX) == [("pay.py", 1, 1), ("tax.py", 1, 0)]


@pytest.mark.parametrize(
    ("header", "old", "new"),
    [
        ("diff --git a/my b/x.png b/my b/x.png\nBinary files differ\n", "my b/x.png", "my b/x.png"),
        ('diff --git "a/\\303\\251\\t\\"" "b/\\303\\251\\t\\""\nnew mode 100755\n', 'é\t"', 'é\t"'),
        ('diff --git "a/\\000" "b/\\000"\n', "\ufffd", "\ufffd"),
        ("diff --git a/a b b/c d\r\nrename from a b\r\nrename to c d\r\n", "a b", "c d"),
        ("diff --git a/one b/two\ncopy from one\ncopy to two\n", "two", "two"),
        ("diff --git a/x a/x\n--- /dev/null\n+++ a/x\n@@ -0,0 +1 @@\n+x\n", "a/x", "a/x"),
        ("diff --git i/x w/x\n--- i/x\n+++ w/x\n@@ -0,0 +1 @@\n+x\n", "x", "x"),
        ("--- a/a b\t\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n", "a b", "a b"),
        ("--- old/s/x\t2025-01-01\n+++ new/s/x\t2025-01-02\n@@ -1 +0,0 @@\n-x\n", "s/x", "s/x"),
    ],
)
def test_paths_are_those_in_the_repository(header, old, new):
    assert [(file.old_path, file.path) for file, _ in split_diff(header)] == [(old, new)]


@pytest.mark.parametrize("text", ["", "Fixed it", "@@ -1 +1 @@\n-a\n+b\n", "--- a\n+++ b\n"])
def test_other_text_has_no_files(text):
    assert split_diff(text) == []


source = st.lists(
    st.sampled_from(["", "x", "-- a/x", "++ b/x", "- ", "@@ -1 +1 @@", "diff --git a b", "a\rb"])
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(source, source, st.integers(0, 2))
def test_rows_point_at_the_right_lines_even_when_the_code_looks_like_a_diff(old, new, context):
    new = [*new, "end"]
    patch = "".join(
        f"{line}\n" for line in difflib.unified_diff(old, new, "a/x", "b/x", n=context, lineterm="")
    )
    assert [text for _, text in split_diff(patch + TAX)] == [patch, TAX]
    rows = diff_lines(patch)
    assert len(rows) == patch.count("\n") - 2
    assert all(old[row.old - 1] == row.text for row in rows if row.old)
    assert all(new[row.new - 1] == row.text for row in rows if row.new)


def test_public_diffs_agree_with_a_strict_parser(public_data):
    paths = set()
    for sample in (public_data / "formats/diffs").iterdir():
        diff = sample.read_bytes().decode()
        strict, files = PatchSet(diff), outline(diff)
        assert [sum(file[n] for file in files) for n in (1, 2)] == [strict.added, strict.removed]
        assert len(files) == len({file.path for file in strict})
        paths |= {file[0] for file in files}
    assert paths >= {"A â B.py", "has spaces/t.sql", "1x1.png", "file3", "sub/otherfile", "empty.txt"}
