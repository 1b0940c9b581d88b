"""ReviewBench as an operator has it: a data folder, a database, commands, a server and workers."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx

from tests.services import postgres
from tests.services.people import RemoteTeam
from tests.services.processes import PATIENCE, Process, free_port, program

CHECKOUT = Path(__file__).parents[2]
NOT_INHERITED = ("REVIEWBENCH_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "CELERY_", "PYTHONPATH")


class Installation(ExitStack):
    """Everything that it starts ends with it. It is on SQLite until told otherwise."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.home = folder, folder / "home"
        self.programs = Path(sys.executable).parent
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(NOT_INHERITED)}
        self.environment |= {"REVIEWBENCH_HOME": str(self.home), "no_proxy": "127.0.0.1"}
        self.port, self.redis_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.started = []

    def use_postgres(self):
        self.database_url = self.environment["DATABASE_URL"] = self.enter_context(postgres.new_database())

    def start(self, *command, variables=None, **options):
        log = self.folder / f"{len(self.started)}.log"
        process = Process(command, log, self.environment | (variables or {}), **options)
        self.started.append(process)
        # pytest shows what is printed only for a test that fails.
        self.callback(lambda: print(f"--- {command}\n{process.output}"))
        self.callback(process.kill)
        return process

    def start_redis(self, *options):
        self.environment["REDIS_URL"] = f"redis://127.0.0.1:{self.redis_port}/0"
        address = ["--bind", "127.0.0.1", "--port", self.redis_port]
        self.redis = self.start(program("redis-server"), *options, *address, "--save", "")
        self.redis.until_it_says("Ready to accept connections")

    def start_server(self, port, *options):
        return self.start(self.programs / "reviewbench", "serve", "--port", port, *options)

    def serve(self, *options):
        self.server = self.start_server(self.port, *options)
        return self.server.until_it_says("ReviewBench is at")

    def start_worker(self, **variables):
        return self.start(self.programs / "reviewbench", "worker", variables=variables)

    def execute(self, *command, status=0):
        """Run any program to its end. `status=None` accepts every exit status."""
        options = {"cwd": self.folder, "env": self.environment, "timeout": PATIENCE}
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    def run(self, *arguments, status=0):
        done = self.execute(self.programs / "reviewbench", *arguments, status=status)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def client(self, **options):
        options |= {"base_url": self.url, "timeout": PATIENCE, "trust_env": False, "verify": False}
        client = httpx.Client(**options)
        self.callback(client.close)
        return client

    def team(self, slug="shop", **roles):
        return RemoteTeam(self, slug, self.enrol([slug], **roles))

    def enrol(self, slugs, **roles):
        """Projects with the usual cast and `roles`, in one process: a command for each is slow."""
        script = Path(__file__).with_name("enrol.py")
        done = self.execute(sys.executable, "-P", script, json.dumps(RemoteTeam.ROLES | roles), *slugs)
        return json.loads(done.stdout)

    def evaluate_gold(self, slug="shop"):
        """What the leaderboard must equal."""
        self.run("export", slug, "gold", "--gold")
        return json.loads(self.run("evaluate", "gold", "--json").stdout)

    def errors_logged(self):
        lines = (line for process in self.started for line in process.output.splitlines())
        return [line for line in lines if "Traceback" in line or "ERROR" in line]
