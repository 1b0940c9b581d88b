import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import InterfaceError, connection
from filelock import FileLock, Timeout


@contextmanager
def process_lock(name: str, *, wait: bool = False) -> Iterator[bool]:
    """A lock that outlasts transactions and is freed when its process dies. Yields whether it was taken."""
    lock = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    yield from lock(name, wait)


def _advisory_lock(name: str, wait: bool) -> Iterator[bool]:
    key = [zlib.crc32(name.encode())]
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT true, pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)", key
        )
        taken = cursor.fetchone()[0]
        try:
            yield taken
        finally:
            if taken:
                with suppress(InterfaceError):  # the session has ended, and the lock with it
                    cursor.execute("SELECT pg_advisory_unlock(%s)", key)


def _file_lock(name: str, wait: bool) -> Iterator[bool]:
    lock = FileLock(settings.HOME / "locks" / name)
    try:
        lock.acquire(blocking=wait)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()
