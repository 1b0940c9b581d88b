"""Times a real installation through its command line, API and pages, on data that it makes up.

    python -m tests.benchmarks.site --comments 100000 [--database-url postgresql://…]

The database must be empty. Without one, it uses SQLite.
"""

import argparse
import http.client
import json
import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.made_up import write_records

COMMAND = str(Path(sys.executable).with_name("reviewbench"))
ANNOTATORS = 16


def run(*arguments):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], check=True, capture_output=True, text=True
    ).stdout.strip()


def timed(what, *arguments):
    start = time.perf_counter()
    run(*arguments)
    print(f"{what:<42}{time.perf_counter() - start:8.2f} s", flush=True)


def show(what, seconds):
    p95 = statistics.quantiles(seconds, n=20)[-1]
    print(
        f"{what:<42}{statistics.median(seconds) * 1000:8.1f} ms median, {p95 * 1000:.0f} ms p95", flush=True
    )


@contextmanager
def server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([COMMAND, "serve", f"--port={port}"], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield port
        finally:
            process.terminate()


class Api:
    def __init__(self, port, token):
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}

    def call(self, method, path, body=None):
        self.connection.request(method, f"/api/{path}", body and json.dumps(body), self.headers)
        response = self.connection.getresponse()
        content = response.read()
        assert response.status == 200, (response.status, content)
        return json.loads(content)

    def cycles(self, count):
        seconds = []
        for _ in range(count):
            start = time.perf_counter()
            task = self.call("POST", "projects/open/queues/labeling/next/")
            self.call("PUT", f"tasks/{task['id']}/answer/", {"label": random.choice("HSSSSSDF")})
            seconds.append(time.perf_counter() - start)
        return seconds


def in_the_browser(invitation):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(invitation)
        page.fill("[name=new_password1]", password := os.urandom(12).hex())
        page.fill("[name=new_password2]", password)
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: "invitation" not in url)
        site = invitation.partition("/invitation/")[0]
        for path in ("open/", "open/batches/", "open/data/", "open/history/", "gold/leaderboard/"):
            seconds = []
            for _ in range(10):
                start = time.perf_counter()
                assert page.request.get(f"{site}/p/{path}").ok
                seconds.append(time.perf_counter() - start)
            show(f"page {path}", seconds)

        page.goto(f"{site}/p/open/work/labeling/")
        page.wait_for_selector("[data-task]")
        press = """() => new Promise((done) => {
            const start = performance.now();
            const stop = () => done(performance.now() - start);
            const drawn = () => requestAnimationFrame(() => setTimeout(stop));
            new MutationObserver((_, observer) => (observer.disconnect(), drawn()))
                .observe(document.getElementById("card"), { childList: true });
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "s", bubbles: true }));
        })"""
        seconds = [(page.wait_for_timeout(400), page.evaluate(press) / 1000)[1] for _ in range(30)]
        show("key press to the next comment", seconds)


def main(comments, folder):
    for slug, labelled in (("open", False), ("gold", True)):
        write_records(folder / slug, comments, labelled=labelled)
        run("project", "create", slug)
    timed("import", "import", "open", folder / "open")
    timed("import again", "import", "open", folder / "open")
    timed("create the batches", "batches", "create", "open")
    timed("import with labels", "import", "gold", folder / "gold")
    timed("export", "export", "gold", folder / "export", "--gold")
    timed("evaluate", "evaluate", folder / "export", "--json")

    def join(name, *roles, slug="open"):
        return run("member", "add", slug, name, *(f"--role={role}" for role in roles))

    join("lead", "lead", slug="gold")
    join("deputy", "lead")
    names = [f"annotator-{n}" for n in range(ANNOTATORS)]
    with ThreadPoolExecutor(2) as pool:
        tokens = list(pool.map(lambda name: join(name, "annotator") and run("token", name), names))
    lead_token = run("token", "lead")

    with server() as port:
        start = time.perf_counter()
        while Api(port, lead_token).call("GET", "projects/gold/leaderboard/").get("pending"):
            time.sleep(0.1)
        print(f"{'leaderboard job':<42}{time.perf_counter() - start:8.2f} s")
        count = min(200, comments // 20)
        show("labelling cycle, API", Api(port, tokens[0]).cycles(count))
        start = time.perf_counter()
        with ThreadPoolExecutor(ANNOTATORS) as pool:
            done = sum(map(len, pool.map(lambda token: Api(port, token).cycles(count // 3), tokens)))
        print(f"{f'{ANNOTATORS} annotators':<42}{done / (time.perf_counter() - start):8.0f} labels a second")
        in_the_browser(join("lead", "lead", "annotator"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--comments", type=int, default=100_000)
    parser.add_argument("--database-url", default="")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            REVIEWBENCH_HOME=home, DATABASE_URL=options.database_url, REDIS_URL="", REVIEWBENCH_URL=""
        )
        main(options.comments, Path(home))
