"""Saved responses as people save them."""

import json
import subprocess
import sys

import pytest

from annotation.corpus.formats import InputFile, read_dataset
from annotation.corpus.records import BadInput
from tests.annotation.sources.forges.pulls import (
    DIFF,
    FIRST,
    FORK,
    HUNK,
    LAST,
    PEER,
    RABBIT,
    ROOT,
    commit,
    inline,
)


def of(number, comment):
    return comment | {"pull_request_url": f"https://github.example/api/v3/{ROOT}/pulls/{number}"}


def read(files):
    texts = {name: body if isinstance(body, str) else json.dumps(body) for name, body in files.items()}
    return read_dataset(
        comments=[InputFile(name, text.encode()) for name, text in texts.items()], format="github"
    )


@pytest.mark.parametrize(
    "form",
    [
        "[{}][{}]",
        "[[{}], [{}]]",
        "{}\n{}\n",
        "\ufeffHTTP/2 200\r\nEtag: 1\r\n\r\n[{}]\nHTTP/2 200\r\n\r\n[{}]",
    ],
)
def test_pages_may_be_joined_in_any_usual_way(form):
    text = form.format(*(json.dumps(of(number, inline(number, RABBIT, 2))) for number in (7, 8)))
    assert read({"all.json": text}).runs[0].pr_ids == ("acme/shop/7", "acme/shop/8")


def test_saved_comparisons_give_the_pinned_diff_and_let_comments_be_followed():
    def compared(base, head, hunks):
        files = [{"filename": "pay.py", "status": "modified", "patch": hunks}]
        return {"merge_base_commit": {"sha": base}, "commits": [commit(head, "Work", 9)], "files": files}

    comments = [of(7, inline(1, PEER, 2)), of(7, inline(2, PEER, 5, on=LAST, hour=13))]
    since = compared(FIRST, LAST, "@@ -1 +1,3 @@\n+import tax\n+\n def pay(cart):")
    dataset = read({"7/comments": comments, "7/since": since, "7/first": compared(FORK, FIRST, HUNK)})
    assert (dataset.prs[0].base_sha, dataset.prs[0].diff) == (FORK, DIFF)
    assert [comment.line_range for comment in dataset.comments] == [(2, 2), (3, 3)]


@pytest.mark.parametrize(
    "body, message",
    [
        ({"message": "Bad credentials"}, "it says 'Bad credentials'"),
        ([of(7, inline(1, PEER, 2)), of(7, inline(2, PEER, "two"))], r"bad, row 2: .*original_line"),
        ('[{"id": 1', "neither JSON nor a diff"),
        ("[" * 100_000, "nested"),
        (DIFF, "does not say which PR"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_named(body, message):
    with pytest.raises(BadInput, match=message):
        read({"bad": body, "two": [of(7, inline(1, PEER, 2)), of(8, inline(2, PEER, 2))]})


def test_an_empty_file_is_not_passed_over_in_silence():
    assert any("reviews is empty" in note for note in read({"reviews": "\n"}).notes)


def test_the_readers_do_not_stand_in_the_way_of_importing_drift_first():
    subprocess.run([sys.executable, "-c", "import annotation.corpus.drift"], check=True)
