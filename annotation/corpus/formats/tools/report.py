"""What the reports of all tools share: whose they are, and on which PR."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from annotation.corpus.formats import values
from annotation.corpus.formats.documents import expecting
from annotation.corpus.formats.files import InputFile, refusal
from annotation.corpus.formats.reader import Part, Reader, Reading, Row, Rows
from annotation.corpus.records import LineRange
from annotation.language import tr


@dataclass
class Report:
    file: InputFile
    reading: Reading
    pr_id: str

    def by(self, tool: str = "", *, finished: bool = True) -> Row:
        """Note that `tool` reviewed the PR, even if it says nothing, and give its comments' first fields."""
        folder = self.file.folder and PurePath(self.file.folder).name
        reviewer = values.identifier(self.reading.reviewer or tool.strip() or folder or self.file.stem)
        if not reviewer:
            raise refusal(self.file.name, tr("names no reviewer. Give one with --reviewer"))
        reviewed = self.reading.reviewed.setdefault(reviewer, [])
        if finished:
            reviewed.append(self.pr_id)
        else:
            self.reading.notes.append(
                tr(
                    "{name}: {reviewer} did not finish, so {pr_id} does not count as reviewed",
                    name=self.file.name,
                    reviewer=reviewer,
                    pr_id=self.pr_id,
                )
            )
        return {"pr_id": self.pr_id, "reviewer": reviewer}


def each_report(what: str, read: Callable[[Report], Rows]) -> Reader:
    def rows(file: InputFile, reading: Reading) -> Rows:
        if not (pr_id := reading.pr_of(file) or file.below_folder or reading.only_pr):
            raise refusal(
                file.name,
                tr("is {what}, which names no PR. Say which one it is about with --pr", what=tr(what)),
            )
        with expecting(file.name, tr("usable with this --pr")):
            values.identifier(pr_id)
        with expecting(file.name, tr(what)):
            yield from read(Report(file, reading, pr_id))

    def reader(files: Sequence[InputFile], reading: Reading) -> Iterator[Part]:
        return (Part("comments", file.name, rows(file, reading)) for file in files)

    return reader


def lines_between(first: int, last: int, end_column: int = 0) -> LineRange | None:
    """The end column is exclusive, so a range that ends at column 1 stops on the line before."""
    if not first:
        return None
    return first, (last - 1 if end_column == 1 and last > first else last or first)
