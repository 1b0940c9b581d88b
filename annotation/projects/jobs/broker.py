"""Redis, as someone uses it who must not hang when it is down or frozen."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import current_app
from django.conf import settings
lazy from kombu.exceptions import OperationalError
lazy from redis import RedisError

IMPATIENT = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}


class BrokerDown(Exception):
    pass


@contextmanager
def connected() -> Iterator[Any]:
    try:
        with current_app.connection_for_write(settings.REDIS_URL, transport_options=IMPATIENT) as broker:
            yield broker
    except (OperationalError, RedisError) as error:
        raise BrokerDown(str(error)) from None
