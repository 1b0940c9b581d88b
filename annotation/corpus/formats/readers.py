"""The formats, and which one each file is read in."""

from collections.abc import Callable, Iterator, Sequence

from annotation.corpus.formats.benchmarks.aacr import read_aacr
from annotation.corpus.formats.benchmarks.martian import read_martian
from annotation.corpus.formats.files import InputFile, check_size
from annotation.corpus.formats.forges import read_github, read_gitlab
from annotation.corpus.formats.json_rows import read_json
from annotation.corpus.formats.reader import Part, Reader, Reading, Rows
from annotation.corpus.formats.recognising import EMPTY, recognise
from annotation.corpus.formats.tables.csv_rows import read_csv
from annotation.corpus.formats.tables.xlsx_rows import read_xlsx
from annotation.corpus.formats.tools.code_quality import read_code_quality
from annotation.corpus.formats.tools.rdjson import read_rdjson, read_rdjsonl
from annotation.corpus.formats.tools.report import each_report
from annotation.corpus.formats.tools.sarif import read_sarif
from annotation.corpus.formats.tools.text import read_text
from annotation.corpus.formats.values import Invalid
from annotation.corpus.records import BadInput, Problem
from annotation.language import mark, tr


def _records(read: Callable[[InputFile, Reading], Iterator[Part]]) -> Reader:
    """For the formats that hold our own records, of whichever kind they were given as."""

    def reader(files: Sequence[InputFile], reading: Reading) -> Iterator[Part]:
        for file in files:
            pr_id = reading.pr_of(file) if reading.kind == "comments" else None
            for part in read(file, reading):
                yield part._replace(rows=_on_pr(part.rows, pr_id)) if pr_id else part

    return reader


def _on_pr(rows: Rows, pr_id: str) -> Rows:
    for number, row in rows:
        yield number, row if isinstance(row, Invalid) or row.get("pr_id") else {**row, "pr_id": pr_id}


_json = _records(lambda file, how: iter([Part(how.kind, file.name, read_json(file, how.encoding))]))
_csv = _records(lambda file, how: iter([Part(how.kind, file.name, read_csv(file, how))]))
RECORDS: dict[str, Reader] = {"jsonl": _json, "json": _json, "csv": _csv, "xlsx": _records(read_xlsx)}
REPORTS: dict[str, Reader] = {
    "text": each_report(mark("a model's answer"), read_text),
    "sarif": each_report(mark("a SARIF log"), read_sarif),
    "rdjson": each_report(mark("an rdjson report"), read_rdjson),
    "rdjsonl": each_report(mark("an rdjsonl report"), read_rdjsonl),
    "code-quality": each_report(mark("a Code Quality report"), read_code_quality),
}
READERS: dict[str, Reader] = {
    **RECORDS,
    **REPORTS,
    "aacr": read_aacr,
    "martian": read_martian,
    "github": read_github,
    "gitlab": read_gitlab,
}
FORMATS = tuple(READERS)
TITLES = {
    "jsonl": mark("Records as JSON or JSON Lines"),
    "csv": mark("Records as CSV"),
    "xlsx": mark("Records as an Excel workbook"),
    "text": mark("A model’s answer: path:line:description"),
    "sarif": "SARIF",
    "rdjson": "rdjson",
    "rdjsonl": "rdjsonl",
    "code-quality": "GitLab Code Quality",
    "aacr": "AACR-Bench",
    "martian": mark("Martian’s Code Review Bench"),
    "github": mark("Saved responses of GitHub"),
    "gitlab": mark("Saved responses of GitLab"),
}


def by_format(
    files: Sequence[InputFile], named: str | None, reading: Reading, problems: list[Problem]
) -> dict[str, list[InputFile]]:
    """`named` is the format of the comments. The other kinds of record fall back on it."""
    groups: dict[str, list[InputFile]] = {}
    choices = READERS if reading.kind == "comments" else RECORDS
    for file in files:
        try:
            check_size(file.name, file.size)
            found = file.format or (choices is READERS and named) or recognise(file, reading)
        except BadInput as error:
            problems += error.problems
            continue
        if found != EMPTY and found not in choices:
            found = named if named in choices else None
        if found:
            groups.setdefault(found, []).append(file)
        else:
            message = tr(
                "its format is not plain from its name or its start. Give --format: {choices}",
                choices=", ".join(choices),
            )
            problems.append(Problem(file.name, None, "", message))
    for file in groups.pop(EMPTY, []):
        # `[]` is a tool's report where it has a PR or lies among reports, and else holds no records.
        is_report = choices is READERS and (reading.pr or (file.folder and groups.keys() & REPORTS.keys()))
        groups.setdefault("code-quality" if is_report else "json", []).append(file)
    return groups
