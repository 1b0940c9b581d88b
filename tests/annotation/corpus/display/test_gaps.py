import pytest

from annotation.corpus.display.gaps import Gap, gaps

ADDS, REMOVES = "@@ -2,0 +3,2 @@\n+a\n+b\n", "@@ -6 +7,0 @@\n-c\n"


@pytest.mark.parametrize(
    ("patch", "length", "expected"),
    [
        # Old lines 3 to 5 are new lines 5 to 7, and after the removal old 7 is new 8.
        (ADDS + REMOVES, 10, [Gap(0, 1, 2, 0), Gap(3, 5, 7, -2), Gap(5, 8, 10, -1)]),
        ("@@ -0,0 +1,2 @@\n+a\n+b\n\\ No newline at end of file\n", 2, []),
        ("@@ -5,9 +5,9 @@\n a\n-b\n", 50, []),
    ],
    ids=["hunks without context", "a new file", "a diff that was cut short"],
)
def test_the_gaps_are_the_lines_between_hunks(patch, length, expected):
    assert gaps(patch, length) == expected
