"""The server, and a light client for it: the client shares the machine's cores."""

import http.client
import json
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.benchmarks.speed.meter import COMMAND


@contextmanager
def server():
    """Yields its process and port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([COMMAND, "serve", f"--port={port}"], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield process, port
        finally:
            process.terminate()


class Remote:
    def __init__(self, port, person):
        self.port, self.connection, self.used = port, None, 0
        self.token, self.session = person.token, person.browser().session.session_key

    def send(self, method, path, body=None, kind="application/json"):
        if time.monotonic() - self.used > 1:  # the server closes idle connections
            self.connection = http.client.HTTPConnection("127.0.0.1", self.port)
        proof = ("Authorization", f"Token {self.token}")
        if not path.startswith("/api/"):
            proof = ("Cookie", f"reviewbench_session={self.session}")
        self.connection.request(method, path, body, dict([proof, ("Content-Type", kind)]))
        response = self.connection.getresponse()
        content = response.read()
        self.used = time.monotonic()
        return response.status, content

    def api(self, method, path, body=None):
        status, content = self.send(method, f"/api/{path}", None if body is None else json.dumps(body))
        assert status < 300, (path, status, content[:500])
        return json.loads(content) if content else None
