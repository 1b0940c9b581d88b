"""Whether any worker is alive. This is for the status alone: no job depends on it."""

import time
from pathlib import Path

from django.conf import settings

from annotation.projects.jobs import broker

KEY = "reviewbench:pulse"


def _life() -> float:
    return 5 * settings.POLL_SECONDS


def _file() -> Path:
    return settings.HOME / "locks" / "pulse"


def beat() -> None:
    if settings.REDIS_URL:
        with broker.connected() as connection:
            connection.default_channel.client.set(KEY, 1, px=int(1000 * _life()))
    else:
        _file().touch()


def is_beating() -> bool:
    """Raises `BrokerDown` when there is no telling."""
    if settings.REDIS_URL:
        with broker.connected() as connection:
            return bool(connection.default_channel.client.exists(KEY))
    return _file().exists() and time.time() - _file().stat().st_mtime < _life()
