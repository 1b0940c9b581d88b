"""Gathers the records of one kind from several files, each identity once."""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any

from annotation.corpus.formats.reader import Rows
from annotation.corpus.formats.schema import Faults, Schema
from annotation.corpus.formats.values import Invalid, either, shown
from annotation.corpus.records import BadInput, Comment, Origin, Problem, Record
from annotation.language import tr

Finisher = Callable[[dict[str, Any], Faults], None]

MANY_ROWS = 10
_NOT_CONTENT = ("origin", "local_id", "files")  # 1 and "1" are one local_id, and files follow from the diff


class Collector[R: Record]:
    def __init__(
        self, record: type[R], schema: Schema, identity: tuple[str, ...], problems: list[Problem]
    ) -> None:
        self._record = record
        self._schema = schema
        self._identity = attrgetter(*identity)
        self._identity_field = identity[-1]
        self._problems = problems
        self._seen: dict[Hashable, R] = {}

    @property
    def records(self) -> list[R]:
        return list(self._seen.values())

    def add(self, file: str, rows: Rows, finish: Finisher | None = None) -> int:
        """Returns how many rows were good."""
        problems: list[Problem] = []
        good, bad, names = 0, 0, dict[str, Any]()
        try:
            for number, row in rows:
                if isinstance(row, Invalid):
                    problems.append(Problem(file, number, "", str(row)))
                elif faults := self._add_row(row, Origin(file, number), finish):
                    problems += [Problem(file, number, *fault) for fault in faults]
                    names |= dict.fromkeys(row)
                    bad += 1
                else:
                    good += 1
        except BadInput as error:
            self._problems += problems + error.problems
        else:
            summary = self._other_kind_of_file(file, bad, list(names)) if bad and not good else []
            self._problems += summary or problems
        return good

    def _add_row(self, row: dict[str, Any], origin: Origin, finish: Finisher | None) -> Faults:
        faults: Faults = []
        fields = self._schema.clean(row, faults)
        if finish:
            finish(fields, faults)
        if not faults:
            fields["origin"] = origin
            record = self._record(**fields)
            earlier = self._seen.setdefault(self._identity(record), record)
            if earlier is not record:
                faults += self._conflict(earlier, record)
        return faults

    def _conflict(self, earlier: R, record: R) -> Faults:
        content = (name for name in record.__struct_fields__ if name not in _NOT_CONTENT)
        differing = [name for name in content if getattr(earlier, name) != getattr(record, name)]
        if not differing or not earlier.origin:
            return []
        field = self._identity_field
        if field == "key":
            field = "original_comment" if getattr(record, "local_id", None) is None else "local_id"
        what = ", ".join(tr("unknown fields") if name == "extra" else name for name in differing)
        message = tr(
            "{value} is the same {noun} as in {file}, row {row}, but they differ in {what}",
            value=shown(getattr(record, field)),
            noun=tr(self._schema.noun),
            file=earlier.origin.file,
            row=earlier.origin.row,
            what=what,
        )
        return [(field, message)]

    def _other_kind_of_file(self, file: str, count: int, names: list[str]) -> list[Problem]:
        """One message in place of one a row, where the file plainly holds something else."""
        required = self._schema.required
        present = set(map(self._schema.field_named, names))
        absent = [name for name in required if name not in present]
        if not absent or (count < MANY_ROWS and present != {None}):
            return []
        message = tr(
            "expected {noun} records, but no row has {absent}; its fields are {names}",
            noun=tr(self._schema.noun),
            absent=either(absent),
            names=shown(names),
        )
        if self._record is Comment:
            message = tr("{message}. If it is in another format, give --format", message=message)
        return [Problem(file, None, "", message)]
