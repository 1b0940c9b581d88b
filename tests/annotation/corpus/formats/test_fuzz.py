"""A damaged file gives records or a clear error, and soon. Whatever is read can be masked and written.

For a longer search, with new seeds: REVIEWBENCH_TEST_FUZZ=5000 pytest THIS_FILE
"""

import io
import json
import os
import re
import time
import zipfile
from datetime import date
from functools import cache

import pytest
from hypothesis import HealthCheck, Phase, given, note, settings
from hypothesis import strategies as st

from annotation.corpus.drift import Drift
from annotation.corpus.formats import InputFile, read_dataset, resolve_paths, to_jsonl
from annotation.corpus.formats.diffs import diff_lines, split_diff
from annotation.corpus.records import BadInput
from annotation.corpus.redaction.masking.masker import Masker
from annotation.corpus.redaction.masking.rules import Rule
from tests.annotation.corpus.formats.damage import damaged
from tests.annotation.corpus.formats.test_tables import HEADER, as_csv, as_xlsx, row

LONGER = int(os.environ.get("REVIEWBENCH_TEST_FUZZ", "0"))
CPU_SECONDS = 10  # a pattern that backtracks takes minutes
RULES = [
    Rule("domain", "corp.example"),
    Rule("directory", "a"),
    Rule("term", "file"),
    Rule("pattern", r"\d{4}"),
]
ANSWER = """<think>a.py:1: no</think>
1. **`src/a.py:3-5`**: password = "hunter2x9" reaches ann@corp.example
   ```python
   connect("postgres://ann:s3cret99@db.corp.example/shop")
   ```
- [high] C:\\ci\\Cart.cs(12,5): Bearer abcdefgh12345678abcdefgh
-----BEGIN PRIVATE KEY-----
MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj
-----END PRIVATE KEY-----
订单/重试.py：第 40 行：连接没有释放
"""
RECORD = dict(zip(HEADER, row(ANSWER), strict=True)) | {
    "created_at": "2026-03-01T10:00:00Z",
    "severity": "high",
    "vague": False,
    "duplicate_of": {"reviewer": "bot", "key": "1"},
    "followed_from": {"file_path": "b.py", "line_range": [1, 2]},
}
GRID = [
    [*HEADER, "created_at", "duplicate_of"],
    [*row(), date(2026, 3, 1), json.dumps(RECORD["duplicate_of"])],
]
URL = "https://github.com/shop/cart/pull/7"
NOTE = {
    "note": "It leaks",
    "path": "a.py",
    "from_line": 1,
    "to_line": 2,
    "side": "right",
    "source_model": "m",
}
SAMPLE = {"githubPrUrl": URL, "source_commit": "abcd", "target_commit": "ef01", "comments": [NOTE]}
GOLDEN = {"url": URL, "pr_title": "Retry", "comments": [{"comment": "It leaks", "severity": "High"}]}
MADE_UP = {
    "text": ANSWER.encode(),
    "json": json.dumps([RECORD]).encode(),
    "aacr": json.dumps([SAMPLE]).encode(),
    "martian": json.dumps([GOLDEN]).encode(),
    "csv": as_csv(*GRID).encode(),
    "xlsx": as_xlsx(*GRID),
}
PUBLISHED = ["diffs", "sarif", "rdjson", "code-quality", "github", "gitlab"]


@cache
def samples(folder):
    """Each is the files of one folder, or one file. The largest add time, and no new shapes."""
    groups = (sorted(path.iterdir()) if path.is_dir() else [path] for path in sorted(folder.iterdir()))
    small = ({p.name: p.read_bytes() for p in paths if p.stat().st_size < 50_000} for paths in groups)
    return list(filter(None, small))


def read(kind, files):
    if kind == "diffs":
        (text,) = (data.decode(errors="replace") for data in files.values())
        return read_dataset(prs=[InputFile("p.json", json.dumps({"pr_id": 7, "diff": text}).encode())])
    inputs = [InputFile(name, data) for name, data in files.items()]
    return read_dataset(comments=inputs, pr="shop/7", format=None if kind == "rdjson" else kind)


def fit_to_show(message):
    """A job stores it, which PostgreSQL refuses with a NUL or half a character."""
    return len(message.encode()) < 10_000 and "\0" not in message


def check(kind, files):
    try:
        resolve_paths(dataset := read(kind, files))
    except BadInput as error:
        assert error.problems
        assert all(fit_to_show(str(problem)) for problem in error.problems)
        return
    assert all(map(fit_to_show, dataset.notes))
    records = [*dataset.prs, *dataset.comments]
    masked = Masker(b"key", rules=RULES).pull(records, set())
    for before, after in zip(records, masked, strict=True):
        assert b"\\u0000" not in to_jsonl(after).replace(b"\\\\", b"")
        if diff := getattr(before, "diff", None):
            assert "".join(patch for _, patch in split_diff(diff)) == diff
            assert [line[:3] for line in diff_lines(after.diff)] == [line[:3] for line in diff_lines(diff)]
            Drift.of(diff).backwards()


def check_in_time(kind, files):
    start = time.process_time()
    check(kind, files)
    assert time.process_time() - start < CPU_SECONDS


def spoiled(kind, published, rng):
    files = {"positive.json": MADE_UP[kind]} if kind in MADE_UP else None
    files = dict(files or rng.choice(samples(published / "formats" / kind)))
    name = rng.choice(sorted(files))
    return files | {name: damaged(files[name], rng)}


@pytest.mark.parametrize("kind", [*MADE_UP, *PUBLISHED])
@settings(
    max_examples=LONGER or 50,
    derandomize=not LONGER,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(rng=st.randoms(use_true_random=True))
def test_a_damaged_file_is_read_or_refused(kind, request, rng):
    files = spoiled(kind, request.getfixturevalue("public_data") if kind in PUBLISHED else None, rng)
    note(files)
    check_in_time(kind, files)


def packed_as(method):
    """A workbook whose list of members claims another compression."""
    return re.sub(rb"(?s)(PK\x01\x02.{6})..", rb"\g<1>" + bytes([method, 0]), MADE_UP["xlsx"])


def with_member(content):
    with zipfile.ZipFile(out := io.BytesIO(MADE_UP["xlsx"]), "a") as book:
        book.writestr("xl/more.xml", content)
    return out.getvalue()


FOUND = {
    "endless-header": ("github", b"HTTP/1.1 200 OK\n" + b"a" * 200_000),
    "endless-emphasis": ("text", b"a.py:1: x\n" + b"*" * 200_000 + b"x"),
    "endless-fence": ("text", b"```" + b" " * 200_000 + b"!"),
    "nul-in-a-note": ("github", b'{"filename": "a\\u0000", "status": "added"}'),
    "surrogate-in-a-note": ("github", b'{"filename": "a\\ud800", "status": "added"}'),
    "bzip2": ("xlsx", packed_as(zipfile.ZIP_BZIP2)),
    "lzma": ("xlsx", packed_as(zipfile.ZIP_LZMA)),
    "xml-encoding": ("xlsx", with_member('<?xml version="1.0" encoding="klingon"?><a/>')),
}


@pytest.mark.parametrize("name", FOUND)
def test_damage_that_chance_seldom_makes(name):
    kind, data = FOUND[name]
    check_in_time(kind, {"in": data})
