import pytest

from annotation.corpus.display import diff_rows
from annotation.corpus.display.diff_rows import rows_html, window

SMALL = "--- a/x\n+++ b/x\n@@ -5,2 +7,2 @@ <f>\n keep\n-<b>\n\\ No newline at end of file\n+a & b\n"
# Old lines 1-300 become new lines 1-200, and old line 5000 becomes new lines 4900-24899.
LARGE = "@@ -1,300 +1,200 @@\n" + "-gone\n" * 100 + " kept\n" * 200
LARGE += "@@ -5000 +4900,20000 @@\n-last\n" + "+x = 1\n" * 20_000


def highlight_rows(patch, path):
    return window(patch, path, start=0, size=len(patch)).rows


def test_rows_are_escaped_and_the_commented_side_is_marked():
    assert rows_html(window(SMALL, "notes", side="old", line_range=(6, 8))) == (
        '<tr class="hunk"><td class="n"></td><td class="n"></td>'
        '<td class="c">@@ -5,2 +7,2 @@ &lt;f&gt;</td></tr>'
        '<tr class="ctx"><td class="n">5</td><td class="n">7</td><td class="c">keep</td></tr>'
        '<tr class="del at"><td class="n">6</td><td class="n"></td><td class="c">&lt;b&gt;</td></tr>'
        '<tr class="add"><td class="n"></td><td class="n">8</td><td class="c">a &amp; b</td></tr>'
    )


@pytest.mark.parametrize(
    ("side", "lines", "marked"),
    [
        ("new", (15_000, 15_002), [15_000, 15_001, 15_002]),
        ("new", (24_899, 30_000), [24_899]),
        ("new", (1, 1), [1]),
        ("old", (1, 1), [1]),
        ("old", (4000, 5000), [5000]),
        ("new", (6000, 9000), list(range(6000, 6115))),
    ],
)
def test_the_window_opens_at_the_commented_lines(side, lines, marked):
    shown = window(LARGE, "x.py", side=side, line_range=lines)
    assert [getattr(row, side) for row in shown.rows if row.marked] == marked
    assert (len(shown.rows), shown.stop - shown.start, shown.total, shown.outside) == (
        120,
        120,
        20_303,
        False,
    )


@pytest.mark.parametrize(("lines", "nearest"), [((300, 310), 200), ((90_000, 90_001), 24_899)])
def test_a_range_outside_the_diff_opens_nearby_and_says_so(lines, nearest):
    shown = window(LARGE, "x.py", side="new", line_range=lines)
    assert shown.outside
    assert nearest in [row.new for row in shown.rows]
    assert not any(row.marked for row in shown.rows)


def test_windows_join_up_to_the_whole_file():
    patch = SMALL + "@@ -20 +22 @@\n-c\n+d\n"
    pages = [window(patch, "notes", start=start, size=2).rows for start in range(0, 12, 2)]
    assert [row for page in pages for row in page] == highlight_rows(patch, "notes")
    assert [len(page) for page in pages] == [2, 2, 2, 1, 0, 0]


def test_a_file_without_hunks_has_an_empty_window():
    assert window("diff --git a/x b/x\n", "x", side="new", line_range=(1, 1)) == ([], 0, 0, 0, True)


def test_only_the_window_is_lexed(monkeypatch):
    lexed = []
    monkeypatch.setattr(diff_rows, "highlight_lines", lambda lines, lexer: lexed.extend(lines) or lines)
    window(LARGE, "x.py", side="new", line_range=(15_000, 15_000))
    assert len(lexed) == 120


def test_a_changed_line_opens_its_string_once():
    rows = highlight_rows('@@ -1,3 +1,3 @@\n-x = """a\n+x = """b\n if"""\n pass\n', "src/x.py")
    assert [row.html for row in rows[3:]] == ['<span class="s2">if"""</span>', '<span class="k">pass</span>']


def test_long_lines_are_not_lexed_and_a_carriage_return_stays_in_its_row():
    long = "if a < b: pass; " * 100
    rows = highlight_rows(f"@@ -0,0 +1,3 @@\n+{long}\n+a\rb\n+pass\n", "x.py")
    assert [row.html for row in rows[1:]] == [long.replace("<", "&lt;"), "a␍b", '<span class="k">pass</span>']
