"""`--format github` and `--format gitlab`: saved responses, in any number of files with any names."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import PureWindowsPath
from typing import Any

from msgspec import ValidationError, convert

from annotation.corpus.formats.files import InputFile
from annotation.corpus.formats.forges import saved_files
from annotation.corpus.formats.forges.model import Piece
from annotation.corpus.formats.forges.rows import Choices, rows_of, run_rows
from annotation.corpus.formats.forges.saved_history import Saved
from annotation.corpus.formats.reader import Part, Reading
from annotation.corpus.formats.values import shown
from annotation.corpus.records import BadInput, Problem
from annotation.language import mark, tr

Sorter = Callable[[dict[str, Any]], Iterator[Piece]]
Found = list[tuple[str, object]]

_NO_PR = mark(
    "does not say which PR it is of; put it in a folder with the response for that PR alone, or give --pr"
)


def read(files: Sequence[InputFile], reading: Reading, forge: str, sort: Sorter) -> Iterator[Part]:
    problems: list[Problem] = []
    found = [(file.name, _pieces(file, reading, forge, sort, problems)) for file in files]
    pulls = [] if problems else _by_pull(found, reading.pr, problems)
    if problems:
        raise BadInput(problems)
    everything = []
    for saved in pulls:
        everything.append(rows := rows_of(saved.review(), saved, Choices()))
        reading.left_out.update(rows.left_out)
        if rows.gap:
            reading.notes.append(tr("{pr_id} has no diff: {gap}", pr_id=saved.pr_id, gap=rows.gap))
        yield Part("prs", saved.file, [(0, rows.pr)])
        yield Part("comments", saved.file, [(0, row) for row in rows.comments])
    yield Part("runs", files[0].name, [(0, row) for row in run_rows(everything)])


def _pieces(file: InputFile, reading: Reading, forge: str, sort: Sorter, problems: list[Problem]) -> Found:
    found: Found = []
    faults: dict[str, int] = {}  # each once, with its first row: a file of another kind has it on all
    try:
        text = saved_files.body(file, reading.encoding)
        if not text:
            reading.notes.append(tr("{name} is empty; a request may have failed", name=file.name))
        if text.startswith("diff --git "):
            return [("", text)]
        for row, item in enumerate(saved_files.objects(file.name, text), 1):
            try:
                found += sort(convert(item, dict[str, Any]))
            except (ValidationError, UnicodeError) as error:
                fault = tr("expected a response of {forge}'s REST API: {error}", forge=forge, error=error)
                if type(item) is dict and "message" in item:
                    fault = tr("{fault}; it says {said}", fault=fault, said=shown(item["message"]))
                faults.setdefault(fault, row)
    except BadInput as error:
        problems += error.problems
    problems += [Problem(file.name, row, "", message) for message, row in faults.items()]
    return found


def _by_pull(files: list[tuple[str, Found]], default: str | None, problems: list[Problem]) -> list[Saved]:
    """A response that names no PR goes with the one that is named in its folder."""
    named: dict[PureWindowsPath, set[str]] = defaultdict(set)
    for name, found in files:
        named[PureWindowsPath(name).parent] |= {owner for owner, _ in found if _is_whole(owner)}
    pulls: dict[str, Saved] = {}
    for name, found in files:
        nearby = named[PureWindowsPath(name).parent]
        for owner, piece in found:
            fitting = [owner] if _is_whole(owner) else [pr_id for pr_id in nearby if pr_id.endswith(owner)]
            if not (pr_id := fitting[0] if len(fitting) == 1 else default):
                problems.append(Problem(name, None, "", tr(_NO_PR)))
                break
            pulls.setdefault(pr_id, Saved(pr_id, name)).pieces.append(piece)
    return list(pulls.values())


def _is_whole(owner: str) -> bool:
    return bool(owner) and not owner.startswith("/")
