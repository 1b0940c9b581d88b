"""Queries of the labelling cycle, which Django takes several times longer to build than to run."""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import cache, wraps
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet


class _Slot(Expression):
    """Stands in the SQL's parameters for the argument at `index`."""

    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def prepared[Row](build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Build a function's query once, and run its SQL again with each call's arguments.

    The function may branch on an argument that is None or a bool. Any other (an id, a text or a time) it may
    only pass to a lookup, because it is given a stand-in.
    """

    @cache
    def compiled(*shape: Any) -> tuple[Any, Any, str, tuple[Any, ...]]:
        queryset = build(*(_Slot(index) if value is ... else value for index, value in enumerate(shape)))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, slots = compiler.as_sql()
        return queryset, compiler, sql, tuple(slots)

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        if any(isinstance(value, int) and value.bit_length() > 63 for value in arguments):
            return []  # an id from a URL that no row can have
        queryset, compiler, sql, slots = compiled(
            *(v if v is None or type(v) is bool else ... for v in arguments)
        )
        connection = connections[DEFAULT_DB_ALIAS]
        values = [
            connection.ops.adapt_datetimefield_value(v) if isinstance(v, datetime) else v for v in arguments
        ]

        # Copies, because threads share what is cached.
        compiler, fresh = copy(compiler), object.__new__(type(queryset))
        compiler.connection = connection
        compiler.as_sql = lambda: (sql, [values[p.index] if isinstance(p, _Slot) else p for p in slots])
        vars(fresh).update(vars(queryset), _query=copy(queryset.query))
        fresh.query.get_compiler = lambda *_, **__: compiler
        return list(fresh)

    return run
