"""An OpenAI-compatible server on loopback, which answers from a script."""

import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def says(content, finish_reason="stop", prompt_tokens=100, **message):
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 10}}


def fails(status, message="no", **error):
    return status, {"error": {"message": message, **error}}


class Endpoint(ThreadingHTTPServer):
    """`script` holds the next answers for each PR, by its title. After those, it finds one defect."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script, self.requests, self.headers, self.titles = {}, [], [], []

    def answer(self, material):
        title = re.match(r"# Title\s+(.*)", material)[1]
        self.titles.append(title)
        return (self.script.get(title) or [says("a.py:1: It leaks")]).pop(0)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        server.headers.append({name.lower(): value for name, value in self.headers.items()})
        status, body, *location = server.answer(request["messages"][-1]["content"])
        data = json.dumps(body).encode()
        self.send_response(status if self.path == "/v1/chat/completions" else 404)
        headers = {"Content-Type": "application/json", "Content-Length": len(data), "retry-after-ms": 1}
        if location:
            headers["Location"] = location[0]
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


@contextmanager
def serving(kind=Endpoint):
    with kind() as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
