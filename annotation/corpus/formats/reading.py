"""Files to a dataset, or to one error that names everything wrong with them."""

from collections.abc import Callable, Sequence

from annotation.corpus.formats import schema
from annotation.corpus.formats.collector import Collector, Rows
from annotation.corpus.formats.files import InputFile, check_size, refusal
from annotation.corpus.formats.finish import CommentFinisher, finish_defect, finish_pull_request
from annotation.corpus.formats.json_rows import read_json
from annotation.corpus.formats.values import shown
from annotation.corpus.records import BadInput, Comment, Dataset, Defect, Problem, PullRequest, Run

# A reader takes a file and its encoding. It yields `Invalid` for a bad row, and raises `BadInput` for a
# file that it cannot read on. Everything after that is the same for all formats.
READERS: dict[str, Callable[[InputFile, str | None], Rows]] = {"jsonl": read_json, "json": read_json}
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

    def rows(file: InputFile) -> Rows:
        check_size(file.name, len(file.data))
        yield from reader(file, encoding)

    problems: list[Problem] = []
    all_prs = Collector(PullRequest, schema.PULL_REQUEST, ("pr_id",), problems)
    all_comments = Collector(Comment, schema.COMMENT, ("reviewer", "pr_id", "key"), problems)
    all_defects = Collector(Defect, schema.DEFECT, ("pr_id", "defect_id"), problems)
    all_runs = Collector(Run, schema.RUN, ("reviewer",), problems)
    for file in prs:
        all_prs.add(file.name, rows(file), finish_pull_request)
    for file in comments:
        all_comments.add(file.name, rows(file), CommentFinisher((reviewer or "").strip() or file.stem))
    for file in defects:
        all_defects.add(file.name, rows(file), finish_defect)
    for file in runs:
        all_runs.add(file.name, rows(file))
    if problems:
        raise BadInput(problems)
    return Dataset(
        prs=all_prs.records, comments=all_comments.records, defects=all_defects.records, runs=all_runs.records
    )
