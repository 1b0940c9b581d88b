from difflib import SequenceMatcher, unified_diff

from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.corpus.drift import Drift, edits_of, shift, undo

RENAMES = """\
diff --git a/old.py b/new.py
similarity index 90%
rename from old.py
rename to new.py
--- a/old.py
+++ b/new.py
@@ -0,0 +1,2 @@
+one
+two
diff --git a/gone.py b/gone.py
deleted file mode 100644
--- a/gone.py
+++ /dev/null
@@ -1 +0,0 @@
-one
diff --git a/fresh.py b/fresh.py
new file mode 100644
--- /dev/null
+++ b/fresh.py
@@ -0,0 +1 @@
+one
"""


def follow(patch, lines, *, backwards=False):
    edits = edits_of(patch)
    return shift(undo(edits) if backwards else edits, lines)


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from("===-+"), max_size=16), st.integers(0, 4))
def test_lines_are_followed_exactly_when_they_still_stand_together(steps, context):
    old = [f"line {n}\n" for n, step in enumerate(steps) if step != "+"]
    new = [f"line {n}\n" for n, step in enumerate(steps) if step != "-"]
    assert sum(block.size for block in SequenceMatcher(a=old, b=new).get_matching_blocks()) == steps.count(
        "="
    )
    patch = "".join(unified_diff(old, new, "a/f", "b/f", n=context))
    for source, target, backwards in ((old, new, False), (new, old, True)):
        for first in range(len(source)):
            for size in range(1, len(source) - first + 1):
                lines = source[first : first + size]
                found = [(at + 1, at + size) for at in range(len(target)) if target[at : at + size] == lines]
                assert follow(patch, (first + 1, first + size), backwards=backwards) == (found or [None])[0]


def test_a_last_line_that_only_gains_its_line_feed_is_unchanged():
    patch = "@@ -2 +2,2 @@\n-end\n\\ No newline at end of file\n+end\n+more\n"
    assert follow(patch, (1, 2)) == (1, 2)
    assert follow(patch, (3, 3), backwards=True) is None


def test_what_a_cut_hunk_does_not_show_is_not_taken_as_unchanged():
    patch = "@@ -1,5 +1,8 @@\n a\n+b\n c\n"
    assert [follow(patch, (line, line)) for line in (2, 3, 6)] == [(3, 3), None, (9, 9)]


def test_places_follow_renames_and_end_with_their_file():
    drift = Drift.of(RENAMES)
    assert drift.follow("old.py", (3, 4)) == ("new.py", (5, 6))
    assert drift.follow("old.py") == ("new.py", None)
    assert drift.follow("other.py", (3, 4)) == ("other.py", (3, 4))
    assert drift.follow("gone.py") is drift.follow("fresh.py") is drift.follow("new.py", (9, 9)) is None
    back = drift.backwards()
    assert back.follow("new.py", (5, 6)) == ("old.py", (3, 4))
    assert back.follow("new.py", (2, 3)) is back.follow("fresh.py", (1, 1)) is None


def test_no_line_of_a_changed_binary_file_is_followed():
    drift = Drift.of("diff --git a/f b/f\nindex 1..2 100644\nBinary files a/f and b/f differ\n")
    assert (drift.follow("f", (7, 7)), drift.follow("f")) == (None, ("f", None))
