"""Files to a dataset, or to one error that names everything wrong with them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from annotation.corpus.formats import schema
from annotation.corpus.formats.collector import Collector, Finisher
from annotation.corpus.formats.files import InputFile, refusal, stem
from annotation.corpus.formats.finish import CommentFinisher, finish_defect, finish_pull_request
from annotation.corpus.formats.paths import strip_root
from annotation.corpus.formats.reader import Kind, Part, Reading, Rows, left_out_lines
from annotation.corpus.formats.readers import FORMATS, READERS, RECORDS, by_format
from annotation.corpus.formats.values import Invalid, shown
from annotation.corpus.records import BadInput, Comment, Dataset, Defect, Problem, PullRequest, Run
from annotation.language import tr

OPTIONS = ("reviewer", "encoding", "format", "pr", "root")  # those of `read_dataset` that users give
MAX_NOTES = 1000


def read_dataset(
    *,
    comments: Sequence[InputFile] = (),
    prs: Sequence[InputFile] = (),
    defects: Sequence[InputFile] = (),
    runs: Sequence[InputFile] = (),
    reviewer: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    pr: str | None = None,
    root: str | None = None,
    empty_is_a_run: bool = False,
) -> Dataset:
    """Read and normalise the files. Raises one `BadInput` that names every bad row of every file.

    With `empty_is_a_run`, a file of comment records that holds none is a reviewer that said nothing.
    """
    named = (format or "").strip().lower() or None
    if named and named not in READERS:
        raise refusal(
            "--format",
            tr("expected one of {formats}, got {format}", formats=", ".join(FORMATS), format=shown(format)),
        )

    reading = Reading(encoding, (reviewer or "").strip() or None, (pr or "").strip() or None)
    problems: list[Problem] = []
    found: dict[Kind, Collector[Any]] = {
        "prs": Collector(PullRequest, schema.PULL_REQUEST, ("pr_id",), problems),
        "comments": Collector(Comment, schema.COMMENT, ("reviewer", "pr_id", "key"), problems),
        "defects": Collector(Defect, schema.DEFECT, ("pr_id", "defect_id"), problems),
        "runs": Collector(Run, schema.RUN, ("reviewer",), problems),
    }
    said_something: dict[str, bool] = {}
    for kind, files in zip(found, (prs, comments, defects, runs), strict=True):
        stated = {record.pr_id for record in found["prs"].records}
        now = replace(reading, kind=kind, only_pr=min(stated) if len(stated) == 1 else None)
        for name, group in by_format(files, named, now, problems).items():
            try:
                for part in READERS[name](group, now):
                    rows = _without(stated, part.rows) if stated and part.kind == "prs" else part.rows
                    count = found[part.kind].add(part.file, rows, _finisher(part, reading))
                    if name in RECORDS and kind == "comments":
                        who = _default_reviewer(part, reading)
                        said_something[who] = said_something.get(who) or bool(count)
            except BadInput as error:
                problems += error.problems
    if problems:
        raise BadInput(problems)

    records: dict[str, Any] = {kind: collector.records for kind, collector in found.items()}
    dataset = Dataset(**records, notes=_notes(reading), loose_paths=reading.loose_paths)
    unstated = {who: Run(reviewer=who) for who, said in said_something.items() if empty_is_a_run and not said}
    if runs:
        unstated.pop("comments", None)  # an export's own file
    for who, pr_ids in reading.reviewed.items():
        unstated[who] = Run(reviewer=who, pr_ids=tuple(dict.fromkeys(pr_ids)))
    for run in dataset.runs:
        unstated.pop(run.reviewer, None)
    dataset.runs += unstated.values()
    if root:
        strip_root(dataset, root)
    return dataset


def _without(stated: set[str], rows: Rows) -> Rows:
    """The user's own record of a PR stands in place of the one that comes with a benchmark or a forge."""
    return ((n, row) for n, row in rows if isinstance(row, Invalid) or row.get("pr_id") not in stated)


def _default_reviewer(part: Part, reading: Reading) -> str:
    return reading.reviewer or part.reviewer or stem(part.file)


def _finisher(part: Part, reading: Reading) -> Finisher | None:
    if part.kind == "comments":
        return CommentFinisher(_default_reviewer(part, reading))
    return {"prs": finish_pull_request, "defects": finish_defect}.get(part.kind)


def _notes(reading: Reading) -> list[str]:
    notes = left_out_lines(reading.left_out) + reading.notes[:MAX_NOTES]
    if (more := len(reading.notes) - MAX_NOTES) > 0:
        notes.append(tr("and {more:,} more notes such as these", more=more))
    return notes
