import json
from datetime import UTC

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from annotation.corpus.formats import InputFile, read_dataset, to_jsonl, to_row
from annotation.corpus.records import ChangedFile, Comment, Origin, PullRequest
from annotation.vocabulary import LABELS, SEVERITIES

characters = st.characters(codec="utf-8", exclude_characters="\0")
text = st.text(characters, max_size=12).filter(str.strip)
name = st.sampled_from(["a", " a", 7]) | text
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | text,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(text, inner, max_size=2),
    max_leaves=4,
)
finding = {
    "file_path": st.text("./\\ a", max_size=8) | text,
    "line_range": st.lists(st.integers(1, 2**31 - 1), max_size=2),
    "side": st.sampled_from(["new", "OLD"]),
    "severity": st.sampled_from(SEVERITIES),
    "fix_size": st.sampled_from("smL"),
    "category": text,
    "created_at": st.datetimes(timezones=st.just(UTC)).map(str),
}
SHAPES = {
    "comments": (
        {"pr_id": name, "original_comment": st.just("Leak") | text},
        finding
        | {
            "reviewer": name,
            "local_id": st.integers() | text,
            "label": st.sampled_from(LABELS),
            "defect_id": name,
            "reviewer_severity": st.sampled_from(SEVERITIES) | anything,
            "reviewer_category": anything,
            "vague": st.booleans(),
            "duplicate_of": st.fixed_dictionaries({"reviewer": name, "key": name}),
            "excluded": text,
        },
    ),
    "prs": (
        {"pr_id": name},
        {
            "title": text,
            "description": text,
            "diff": st.just("--- a/x\r\n+++ b/x\r\n@@ -1 +1 @@\r\n-a\r\n+b"),
            "outcome": st.just("Merged"),
            "head_sha": text,
            "commit_messages": st.lists(text, max_size=2),
        },
    ),
    "defects": (
        {"pr_id": name, "defect_id": name, "description": text},
        finding | {"source": st.just("bug fix"), "method": st.just("trace"), "withdrawn": text},
    ),
    "runs": (
        {"reviewer": name},
        {
            "kind": st.sampled_from(["replay", "live"]),
            "pr_ids": st.lists(name, max_size=2),
            "commits": st.dictionaries(text, text, max_size=2),
            "admitted": st.booleans(),
        },
    ),
}
UNKNOWN = dict.fromkeys(["note", "key", "files", "extra", "origin"], anything)
ROWS = {kind: st.fixed_dictionaries(must, optional=may | UNKNOWN) for kind, (must, may) in SHAPES.items()}


def read(kind, data, name):
    records = getattr(read_dataset(**{kind: [InputFile(name, data)]}), kind)
    return [replace(record, origin=None) for record in records]


@pytest.mark.parametrize("kind", SHAPES)
@settings(
    max_examples=50,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(data=st.data())
def test_what_was_written_reads_back_the_same(kind, data):
    row = data.draw(ROWS[kind])
    records = read(kind, json.dumps([row, row]).encode(), "first")
    assert records
    assert read(kind, b"".join(map(to_jsonl, records)), "second") == records


def test_defaults_and_derived_fields_are_left_out():
    comment = Comment(
        pr_id="7", reviewer="a", original_comment="x", key="0", local_id=0, origin=Origin("f", 1)
    )
    assert to_row(comment) == {"pr_id": "7", "reviewer": "a", "original_comment": "x", "local_id": 0}
    pr = PullRequest(pr_id="7", title="", files=(ChangedFile("a", "a", 1, 0),), extra={"team": "支付"})
    assert to_jsonl(pr) == '{"pr_id":"7","team":"支付"}\n'.encode()
