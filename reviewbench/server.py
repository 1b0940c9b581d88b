"""The web server: gunicorn, with the jobs in its own processes where there is no Redis."""

from collections.abc import Callable
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from annotation.projects.jobs import watch
from reviewbench.celery import app


def _start_jobs(_worker: Any) -> None:
    if not settings.REDIS_URL:
        Thread(target=watch.run_for_ever, name="jobs", daemon=True).start()


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, *, address: str, processes: int, when_ready: Callable[[], None]) -> None:
        self.options = {
            "bind": address,
            "workers": processes,
            "worker_class": "gthread",
            "threads": 4,
            "preload_app": True,
            "timeout": 300,
            "graceful_timeout": 5,
            "loglevel": "warning",
            "control_socket_disable": True,
            "post_worker_init": _start_jobs,
            "when_ready": lambda _server: when_ready(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        # Everything imported before the fork is shared by the processes, and no first request waits for it.
        get_resolver().url_patterns  # noqa: B018
        app.loader.import_default_modules()
        connections.close_all()
        return WSGIHandler()
