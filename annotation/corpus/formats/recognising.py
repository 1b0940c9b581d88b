"""A file's format, from its extension or from the names near its start."""

import re

from annotation.corpus.formats.files import InputFile
from annotation.corpus.formats.reader import Reading
from annotation.corpus.formats.tools.finding_line import parse_finding

HEAD_BYTES = 1 << 16
EMPTY = "empty"

_BY_EXTENSION = {
    **{f".{name}": name for name in ("sarif", "rdjson", "rdjsonl", "csv", "xlsx")},
    **{".tsv": "csv", ".xlsm": "xlsx", ".xls": "xlsx", ".ods": "xlsx"},
}
_JSON = re.compile(r"\s*(?:\{|\[\s*[\[{\]])")
_KEY = re.compile(r'"([\w$ -]{1,40})"\s*:')
_HEADER = re.compile(r'(?im)(?:^|[,;\t|])[" ]*(?:pr[ _-]?id|original[ _-]?comment)[" ]*(?:[,;\t|]|\r?$)')
_BY_ADDRESS = re.compile(r'\s*\{\s*"https://github\.com/[^"]+"\s*:\s*\{')
# The first whose names are all there. Our own records come first, since they may carry any others.
_BY_KEYS = [
    ("json", {"prid"}),
    ("json", {"originalcomment"}),
    ("sarif", {"runs", "tool"}),
    ("sarif", {"runs", "version"}),
    ("sarif", {"runs", "results"}),
    ("rdjson", {"diagnostics"}),
    ("aacr", {"sourcecommit", "targetcommit"}),
    ("martian", {"prtitle", "comments"}),
    ("code-quality", {"description", "location", "path"}),
    ("rdjsonl", {"message", "location", "path"}),
]


def recognise(file: InputFile, reading: Reading) -> str | None:
    if file.suffix in _BY_EXTENSION:
        return _BY_EXTENSION[file.suffix]
    if file.start(4) == b"PK\3\4":
        return "xlsx"
    head = file.head(HEAD_BYTES, reading.encoding)
    if not head.strip("[] \t\r\n"):
        return "text" if file.suffix in (".txt", ".md") and "[" not in head else EMPTY
    if file.suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(head) or "\0" in head:
        return _kind_of_json(head) if reading.kind == "comments" else "json"
    if _HEADER.search(head):
        return "csv"
    if file.suffix in (".txt", ".md") or any(map(parse_finding, head.split("\n")[:50])):
        return "text"
    return "json" if _KEY.search(head) else None


def _kind_of_json(head: str) -> str:
    if _BY_ADDRESS.match(head):
        return "martian"
    keys = {re.sub(r"[ _-]", "", key).lower() for key in set(_KEY.findall(head))}
    return next((name for name, needed in _BY_KEYS if needed <= keys), "json")
