"""A database of a test's own on the server that REVIEWBENCH_TEST_DATABASE_URL names, or a whole server."""

import os
import secrets
import shutil
import signal
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2

from tests.needs import from_environment
from tests.services.processes import PATIENCE, free_port, program


def query(url, statement):
    with closing(psycopg2.connect(url)) as connection, connection.cursor() as cursor:
        connection.autocommit = True
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def new_database():
    """Yields its URL."""
    server = from_environment("REVIEWBENCH_TEST_DATABASE_URL", "a PostgreSQL URL that may create databases")
    name, parts = f"test_reviewbench_{secrets.token_hex(6)}", urlsplit(server)
    query(server, f"CREATE DATABASE {name}")
    try:
        yield f"postgresql://{parts.netloc}/{name}?{parts.query}".rstrip("?")
    finally:
        query(server, f"DROP DATABASE {name} WITH (FORCE)")


class Cluster:
    """A PostgreSQL server that a test may kill."""

    # A killed process loses nothing that it has handed to the kernel, so fsync would only cost time.
    SETTINGS = ("fsync=off", "listen_addresses=127.0.0.1", "unix_socket_directories=", "lc_messages=C")

    def __init__(self, site):
        self.site, self.port = site, free_port()
        self.url = f"postgresql://tester@127.0.0.1:{self.port}/postgres"
        on_debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self.programs = (on_debian[-1] if on_debian else Path(program("initdb"))).parent
        self.folder = site.enter_context(tempfile.TemporaryDirectory(prefix="reviewbench-cluster-"))
        self.options = {"cwd": self.folder}
        if os.geteuid() == 0:  # as whom PostgreSQL refuses to run
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        plain = ["--no-sync", "--auth=trust", "--username=tester", "--encoding=UTF8", "--locale=C"]
        making = site.start(self.programs / "initdb", *plain, self.folder, **self.options)
        assert making.popen.wait(PATIENCE) == 0, making.output
        self.start()

    def start(self):
        command = [self.programs / "postgres", "-D", self.folder, "-p", self.port]
        self.process = self.site.start(*command, *(f"--{each}" for each in self.SETTINGS), **self.options)
        self.site.callback(self._stop, self.process.popen)
        self.process.until_it_says("ready to accept connections")

    @staticmethod
    def _stop(popen):
        """Unlike a kill, this gives back its shared memory."""
        popen.send_signal(signal.SIGQUIT)
        popen.wait(PATIENCE)
