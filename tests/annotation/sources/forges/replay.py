"""A server on loopback that answers as it is told to, and remembers what it was asked."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

PAGE = 2  # whatever was asked for, so that every list is paged


class Answer(NamedTuple):
    status: int
    body: object = b""
    headers: dict | None = None


class Replay:
    """`routes` maps a path to JSON, bytes or an `Answer`. "PATH diff" and "PATH REF" are tried first.

    `first` holds, by path, answers that are given once each before that.
    """

    def __init__(self):
        self.routes, self.first, self.asked, self.paging = {}, {}, [], "link"
        replay = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                status, body, headers = replay._answer(self.path, self.headers)
                body = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {**(headers or {}), "Content-Length": len(body)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *args):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/api"
        Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def paths(self):
        return [path for path, _, _ in self.asked]

    def _answer(self, target, headers):
        url = urlsplit(target)
        path, query = url.path.removeprefix("/api/"), dict(parse_qsl(url.query))
        self.asked.append((path, query, headers))
        if self.first.get(path):
            return self.first[path].pop(0)
        variant = "diff" if headers["Accept"].endswith(".diff") else query.get("ref")
        found = self.routes.get(
            f"{path} {variant}" if variant else path, Answer(404, {"message": "Not Found"})
        )
        if isinstance(found, Answer):
            return found
        if not isinstance(found, list):
            return Answer(200, found)
        page, more = int(query.get("page", 1)), {}
        if len(found) > page * PAGE:
            link = f'<{self.url}/{path}?{urlencode(query | {"page": page + 1})}>; rel="next"'
            more = {"Link": link} if self.paging == "link" else {"X-Next-Page": page + 1}
        return Answer(200, found[(page - 1) * PAGE : page * PAGE], more)
