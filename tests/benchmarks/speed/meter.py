"""Takes times and peak memory, and prints a line for each."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

COMMAND = str(Path(sys.executable).with_name("reviewbench"))
MB = 1 << 20


def show(through, what, figure):
    print(f"{through:<8}{what:<52}{figure}", flush=True)


def spread(seconds):
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return f"{statistics.median(seconds) * 1000:7.1f} ms median, {p95 * 1000:.0f} ms p95"


def repeated(work, count):
    seconds = []
    for _ in range(count):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return seconds


def _memory(process):
    """Of a process and its children, counting the pages that they share once."""
    total = 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += member.memory_full_info().pss
    return total


def megabytes(pid):
    return _memory(psutil.Process(pid)) // MB


@contextmanager
def measured(through, what, pid):
    """Times the block, and watches the memory of the process that does its work."""
    process, over, peak = psutil.Process(pid), threading.Event(), [0]

    def watch():
        while not over.wait(0.2):
            with suppress(psutil.Error):
                peak[0] = max(peak[0], _memory(process))

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    yield
    seconds = time.perf_counter() - start
    over.set()
    show(through, what, f"{seconds:7.2f} s" + (f", {peak[0] // MB} MB" if peak[0] else ""))


def program(through, what, *command):
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        with measured(through, what, process.pid):
            status = process.wait()
        assert status == 0, os.pread(errors.fileno(), 4000, 0).decode()


def command(what, *arguments):
    program("command", what, COMMAND, *arguments)
