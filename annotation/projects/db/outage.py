"""Tells a database or a disk that does not work from a fault in the code."""

import errno
import sqlite3
from enum import Enum, auto

from django.db import DatabaseError, InterfaceError, OperationalError


class Outage(Enum):
    AWAY = auto()
    BUSY = auto()
    FULL = auto()


_SQLITE = {
    sqlite3.SQLITE_BUSY: Outage.BUSY,
    sqlite3.SQLITE_CANTOPEN: Outage.AWAY,
    sqlite3.SQLITE_FULL: Outage.FULL,
    sqlite3.SQLITE_IOERR: Outage.FULL,  # what a quota or a limit on file sizes gives
}
# By the start of the SQLSTATE, the longest first.
_POSTGRESQL = {
    "53100": Outage.FULL,
    "57P": Outage.AWAY,
    "08": Outage.AWAY,
    "40": Outage.BUSY,
    "53": Outage.BUSY,
}


def outage_behind(error: BaseException | None) -> Outage | None:
    """Cleaning up after an outage tends to fail too, so this looks at the errors that led to `error`."""
    if error is None:
        return None
    return outage_behind(error.__cause__ or error.__context__) or _outage(error)


def _outage(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.FULL if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    # psycopg2 raises any of these for a lost connection.
    if type(error) not in (DatabaseError, InterfaceError, OperationalError):
        return None
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    if state := getattr(cause, "pgcode", None):
        return next((outage for start, outage in _POSTGRESQL.items() if state.startswith(start)), None)
    return Outage.AWAY if cause else None
