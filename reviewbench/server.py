"""The web server: gunicorn. Where there is no Redis, one more of its processes starts the jobs."""

import ctypes
import gc
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from gunicorn.app.base import BaseApplication
from gunicorn.workers.gthread import ThreadWorker

from annotation.projects.jobs import forking, queue
from reviewbench.celery import app
from reviewbench.warming import warm

M_MMAP_THRESHOLD = -3


def _stay_small() -> None:
    """Or a process that serves requests would keep the memory of its largest report or upload."""
    gc.set_threshold(2000)  # Python's own: unlike records, requests leave cycles behind
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):  # glibc
        mallopt(M_MMAP_THRESHOLD, 256 << 10)


class Worker(ThreadWorker):  # type: ignore[misc]
    """Serves requests, or else starts jobs. Either way gunicorn replaces it when it dies."""

    does_jobs = False

    def run(self) -> None:
        if not self.does_jobs:
            _stay_small()
            super().run()
            return
        for listener in self.sockets:
            listener.close()
        forking.run_jobs(self._carry_on)

    def _carry_on(self) -> bool:
        self.notify()
        return bool(self.alive and self.is_parent_alive())

    def handle_exit(self, *signal: Any) -> None:
        super().handle_exit(*signal)
        queue.arrived.set()


def _assign_jobs(arbiter: Any, new: Worker) -> None:
    # After a SIGHUP, the processes with the earlier configuration are about to end.
    staying = [worker for worker in arbiter.WORKERS.values() if worker.cfg is new.cfg]
    new.does_jobs = not settings.REDIS_URL and not any(worker.does_jobs for worker in staying)


def _share_the_log(arbiter: Any) -> None:
    arbiter.log.error_log.handlers.clear()
    arbiter.log.error_log.propagate = True


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, *, address: str, processes: int, when_ready: Callable[[], None]) -> None:
        self.options = {
            "bind": address,
            "workers": processes if settings.REDIS_URL else processes + 1,
            "worker_class": Worker,
            "threads": 4,
            "preload_app": True,
            "timeout": 300,
            "graceful_timeout": 5,
            "keepalive": 75,  # longer than a proxy's, whose request could otherwise cross the closing
            "loglevel": "warning",
            "control_socket_disable": True,
            "on_starting": _share_the_log,
            "on_reload": _share_the_log,
            "pre_fork": _assign_jobs,
            "when_ready": lambda _server: when_ready(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        handler = WSGIHandler()
        app.loader.import_default_modules()
        warm()
        connections.close_all()
        gc.freeze()  # collecting would write to every object, and so copy the memory that the processes share
        return handler
