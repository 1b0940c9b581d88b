"""Reading files that a test makes up."""

import json

import pytest

from annotation.corpus.formats import InputFile, read_dataset, resolve_paths
from annotation.corpus.records import BadInput


def file(name, content):
    if not isinstance(content, (str, bytes)):
        content = json.dumps(content)
    return InputFile(name, content.encode() if isinstance(content, str) else content)


def diff_of(*paths):
    return "".join(f"--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-old\n+new\n" for path in paths)


def read(name, content, *, changed=(), **options):
    prs = [file("prs.jsonl", {"pr_id": "shop/7", "diff": diff_of(*changed)})] if changed else []
    dataset = read_dataset(comments=[file(name, content)], prs=prs, **options)
    resolve_paths(dataset)
    return dataset


def refused(name, content, **options):
    with pytest.raises(BadInput) as caught:
        read(name, content, **options)
    return caught.value.problems


def places(dataset):
    return [(comment.file_path, comment.line_range) for comment in dataset.comments]
