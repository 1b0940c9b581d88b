"""Files to a dataset, or to one error that names everything wrong with them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from annotation.corpus.formats import schema
from annotation.corpus.formats.collector import Collector, Finisher
from annotation.corpus.formats.files import InputFile, check_size, refusal, stem
from annotation.corpus.formats.finish import CommentFinisher, finish_defect, finish_pull_request
from annotation.corpus.formats.forges import read_github, read_gitlab
from annotation.corpus.formats.json_rows import read_json
from annotation.corpus.formats.reader import Kind, Part, Reader, Reading
from annotation.corpus.formats.values import shown
from annotation.corpus.records import BadInput, Comment, Dataset, Defect, Problem, PullRequest, Run


def _read_records(files: Sequence[InputFile], reading: Reading) -> Iterator[Part]:
    for file in files:
        yield Part(reading.kind, file.name, read_json(file, reading.encoding))


READERS: dict[str, Reader] = {
    "jsonl": _read_records,
    "json": _read_records,
    "github": read_github,
    "gitlab": read_gitlab,
}
FORMATS = tuple(READERS)


def read_dataset(
    *,
    comments: Sequence[InputFile] = (),
    prs: Sequence[InputFile] = (),
    defects: Sequence[InputFile] = (),
    runs: Sequence[InputFile] = (),
    reviewer: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
) -> Dataset:
    """Read and normalise the files. Raises one `BadInput` that names every bad row of every file."""
    reader = READERS.get((format or "jsonl").strip().lower())
    if reader is None:
        raise refusal("--format", f"expected one of {', '.join(FORMATS)}, got {shown(format)}")

    reading = Reading(encoding=encoding, reviewer=(reviewer or "").strip() or None)
    problems: list[Problem] = []
    found: dict[Kind, Collector[Any]] = {
        "prs": Collector(PullRequest, schema.PULL_REQUEST, ("pr_id",), problems),
        "comments": Collector(Comment, schema.COMMENT, ("reviewer", "pr_id", "key"), problems),
        "defects": Collector(Defect, schema.DEFECT, ("pr_id", "defect_id"), problems),
        "runs": Collector(Run, schema.RUN, ("reviewer",), problems),
    }
    for kind, files in zip(found, (prs, comments, defects, runs), strict=True):
        try:
            for file in files:
                check_size(file.name, len(file.data))
            read = reader if kind == "comments" else _read_records
            for part in read(files, replace(reading, kind=kind)) if files else ():
                found[part.kind].add(part.file, part.rows, _finisher(part, reading))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(problems)
    notes = [*(f"{what} left out: {n:,}" for what, n in reading.left_out.items() if n), *reading.notes]
    return Dataset(**{kind: collector.records for kind, collector in found.items()}, notes=notes)


def _finisher(part: Part, reading: Reading) -> Finisher | None:
    if part.kind == "comments":
        return CommentFinisher(reading.reviewer or stem(part.file))
    return {"prs": finish_pull_request, "defects": finish_defect}.get(part.kind)
