"""Background processes that a test owns, and waiting for them."""

import os
import random
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress

import pytest

from tests.needs import missing

PATIENCE = 90  # seconds. Only a failing test waits this long.


def program(name):
    return shutil.which(name) or missing(f"install {name}")


def free_port():
    """Below the range that outgoing connections use, so that it is still free when its server starts."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", random.randrange(15000, 30000))) as probe:
            return probe.getsockname()[1]


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


class Process:
    """A program with its children, in a process group of their own."""

    def __init__(self, command, log, environment=None):
        self.log = log
        with log.open("wb") as output:
            self.popen = subprocess.Popen(
                list(map(str, command)),
                cwd=log.parent,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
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

    def kill(self):
        if self.popen.poll() is None:
            os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()
