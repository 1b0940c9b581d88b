"""Rows kept as columns of small numbers, so that 100,000 are stored, loaded and searched in milliseconds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from compression import zstd
from itertools import count
from typing import Any, Self

import numpy as np
from msgspec import Struct, msgpack
from numpy.typing import NDArray


class Column(Struct):
    values: list[Any]  # each distinct one once
    packed: bytes

    @classmethod
    def of(cls, cells: Iterable[Any]) -> Self:
        index: defaultdict[Any, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(index.__getitem__, cells), np.uint32)
        return cls(list(index), codes.astype(_width(len(index))).tobytes())

    def part(self, index: int) -> Column:
        """Of a column of tuples, the column of their items at `index`."""
        distinct = Column.of(value[index] for value in self.values)
        return Column(distinct.values, distinct.codes[self.codes].tobytes())

    @property
    def codes(self) -> NDArray[Any]:
        return np.frombuffer(self.packed, _width(len(self.values)))


def _width(distinct: int) -> str:
    return "u1" if distinct <= 1 << 8 else "<u2" if distinct <= 1 << 16 else "<u4"


class Table(Struct):
    size: int
    columns: dict[str, Column]

    @classmethod
    def of(cls, columns: Mapping[Any, Iterable[Any]]) -> Self:
        """Columns with few values are built faster together: as tuples, under a tuple of their names."""
        built: dict[str, Column] = {}
        for names, cells in columns.items():
            column = Column.of(cells)
            if isinstance(names, tuple):
                built |= {name: column.part(index) for index, name in enumerate(names)}
            else:
                built[names] = column
        return cls(len(next(iter(built.values())).codes), built)

    @classmethod
    def load(cls, data: bytes | memoryview) -> Self:
        return msgpack.decode(zstd.decompress(data), type=cls)

    def dump(self) -> bytes:
        return zstd.compress(msgpack.encode(self))

    def where(self, conditions: Mapping[str, Sequence[Any]]) -> NDArray[np.intp]:
        """The rows that have one of the given values in each of the named columns."""
        chosen = np.ones(self.size, bool)
        for name, wanted in conditions.items():
            column = self.columns[name]
            chosen &= np.array([value in wanted for value in column.values], bool)[column.codes]
        return np.flatnonzero(chosen)

    def tally(self, name: str, rows: NDArray[np.intp]) -> dict[Any, int]:
        column = self.columns[name]
        counts = np.bincount(column.codes[rows], minlength=len(column.values)).tolist()
        return dict(zip(column.values, counts, strict=True))

    def ordered(self, rows: NDArray[np.intp], name: str) -> NDArray[np.intp]:
        """Highest first, and otherwise as they were."""
        column = self.columns[name]
        order: NDArray[np.intp] = np.argsort(-np.array(column.values, int)[column.codes[rows]], kind="stable")
        return rows[order]

    def cells(self, name: str, rows: NDArray[np.intp]) -> list[Any]:
        column = self.columns[name]
        return [column.values[code] for code in column.codes[rows].tolist()]

    def rows(self, rows: NDArray[np.intp]) -> list[dict[str, Any]]:
        columns = (self.cells(name, rows) for name in self.columns)
        return [dict(zip(self.columns, cells, strict=True)) for cells in zip(*columns, strict=True)]
