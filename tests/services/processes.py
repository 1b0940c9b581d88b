"""Background processes that a test owns, and waiting for them."""

import os
import resource
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from random import sample

import psutil
import pytest

from tests.needs import missing

PATIENCE = 90  # seconds. Only a failing test waits this long.

# Below the range that outgoing connections use, apart for each pytest worker, and each given out once:
# a port must still be free when its server starts, or starts again.
_first = 15000 + 1000 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % 16)
_ports = sample(range(_first, _first + 1000), 1000)


def program(name):
    return shutil.which(name) or missing(f"install {name}")


def free_port():
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", _ports.pop())) as probe:
            return probe.getsockname()[1]


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


class Process:
    """A program with its children, in a process group of their own."""

    def __init__(self, command, log, environment=None, **options):
        self.log = log
        with log.open("wb") as output:
            self.popen = subprocess.Popen(
                list(map(str, command)),
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **{"cwd": log.parent, **options},
            )

    @property
    def output(self):
        return self.log.read_text()

    def until_it_says(self, text):
        wait_for(lambda: text in self.output or self.popen.poll() is not None, f"{text!r} in {self.log}")
        assert self.popen.poll() is None, self.output
        return self

    def stop(self):
        """Ask it to end, as Docker or systemd would. Returns its exit status."""
        self.popen.terminate()
        return self.popen.wait(PATIENCE)

    def freeze(self):
        os.killpg(self.popen.pid, signal.SIGSTOP)

    def thaw(self):
        os.killpg(self.popen.pid, signal.SIGCONT)

    def family(self):
        parent = psutil.Process(self.popen.pid)
        return [parent, *parent.children(recursive=True)]

    def limit_file_size(self, size):
        for process in self.family():
            with suppress(ProcessLookupError):
                resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def kill(self):
        if self.popen.poll() is None:
            self.freeze()
            family = self.family()  # PostgreSQL's children leave the group
            os.killpg(self.popen.pid, signal.SIGKILL)
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.popen.wait()
            wait_for(lambda: all(map(has_ended, family)), "killed processes to end")
