"""Queries of the labelling cycle, which Django takes several times longer to build than to run.

The function that builds one may branch on an argument that is None or a bool. Any other (an id, a text or a
time) it may only pass on as a value, because it is given a stand-in.
"""

from collections.abc import Callable, Iterable
from copy import copy
from datetime import datetime
from functools import cache, wraps
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet
from django.db.models.sql import UpdateQuery

type Update = tuple[QuerySet[Any], dict[str, Any]]  # the rows, and their new values


class _Slot(Expression):
    """Stands in the SQL's parameters for the argument at `index`."""

    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def prepared[Row](build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Build a function's query once, and run its SQL again with each call's arguments."""

    @cache
    def compiled(*shape: Any) -> tuple[Any, Any, str, tuple[Any, ...]]:
        queryset = build(*_stand_ins(shape))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, slots = compiler.as_sql()
        return queryset, compiler, sql, tuple(slots)

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        if any(isinstance(value, int) and value.bit_length() > 63 for value in arguments):
            return []  # an id from a URL that no row can have
        queryset, compiler, sql, slots = compiled(*_shape(arguments))

        # Copies, because threads share what is cached.
        compiler, fresh = copy(compiler), object.__new__(type(queryset))
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, _filled(slots, arguments))
        vars(fresh).update(vars(queryset), _query=copy(queryset.query))
        fresh.query.get_compiler = lambda *_, **__: compiler
        return list(fresh)

    return run


def prepared_update(build: Callable[..., Update]) -> Callable[..., int]:
    """Likewise for an update of one table. A call returns the number of rows that matched."""

    @cache
    def compiled(*shape: Any) -> tuple[str, Iterable[Any]]:
        rows, values = build(*_stand_ins(shape))
        query: Any = rows.query.chain(UpdateQuery)
        query.add_update_values(values)
        sql, slots = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
        return sql, slots

    @wraps(build)
    def run(*arguments: Any) -> int:
        sql, slots = compiled(*_shape(arguments))
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, _filled(slots, arguments))
            return int(cursor.rowcount)

    return run


def _shape(arguments: Iterable[Any]) -> list[Any]:
    return [value if value is None or type(value) is bool else ... for value in arguments]


def _stand_ins(shape: Iterable[Any]) -> list[Any]:
    return [_Slot(index) if value is ... else value for index, value in enumerate(shape)]


def _filled(slots: Iterable[Any], arguments: tuple[Any, ...]) -> list[Any]:
    stamp = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
    values = [stamp(value) if isinstance(value, datetime) else value for value in arguments]
    return [values[slot.index] if isinstance(slot, _Slot) else slot for slot in slots]
