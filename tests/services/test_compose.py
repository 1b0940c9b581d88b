"""docker-compose.yml without a Docker engine: its commands and health checks run as local processes."""

import os
import re
from contextlib import closing
from urllib.parse import urlsplit

import psycopg2
import pytest
import yaml

from tests.cast import comment_rows, jsonl
from tests.services.installation import CHECKOUT
from tests.services.processes import free_port, program, wait_for

INNERMOST_VARIABLE = re.compile(r"\$\{(\w+):([-?])([^{}]*)\}")


def load_services(**variables):
    """Fills in `${NAME:-default}` and `${NAME:?message}`, as Compose does."""

    def value(match):
        name, kind, otherwise = match.groups()
        return variables[name] if kind == "?" else variables.get(name, otherwise)

    text = (CHECKOUT / "docker-compose.yml").read_text()
    while INNERMOST_VARIABLE.search(text):
        text = INNERMOST_VARIABLE.sub(value, text)
    return yaml.safe_load(text.replace("$$", "$"))["services"]


def test_there_is_no_default_password():
    with pytest.raises(KeyError, match="POSTGRES_PASSWORD"):
        load_services()
    assert "\nPOSTGRES_PASSWORD=\n" in (CHECKOUT / ".env.example").read_text()


def test_only_the_site_is_published_and_only_to_this_machine():
    services = load_services(POSTGRES_PASSWORD="chosen")
    published = {name: service["ports"] for name, service in services.items() if "ports" in service}
    assert published == {"web": ["127.0.0.1:8000:8000"]}
    assert all(service["volumes"] for service in services.values())


@pytest.mark.parametrize("name", ["web", "worker"])
def test_the_application_is_pointed_at_the_other_services(name):
    services = load_services(POSTGRES_PASSWORD="chosen")
    given, db = services[name]["environment"], services["db"]["environment"]
    assert given["DATABASE_URL"] == f"postgresql://{db['POSTGRES_USER']}@db/{db['POSTGRES_DB']}"
    assert given["PGPASSWORD"] == db["POSTGRES_PASSWORD"] == "chosen"
    assert urlsplit(given["REDIS_URL"]).hostname == "redis"
    assert services[name]["depends_on"].keys() == {"db", "redis"}


def test_its_commands_make_a_working_site_and_its_health_checks_tell(site):
    """Only addresses are changed: everything is on this machine's loopback, on free ports."""
    site.use_postgres()
    with closing(psycopg2.connect(site.database_url)) as connection:
        host, port, password = connection.info.host, connection.info.port, connection.info.password
    services = load_services(POSTGRES_PASSWORD="unused", REVIEWBENCH_PORT=str(site.port))
    site.environment |= services["web"]["environment"] | {
        "DATABASE_URL": site.database_url,
        "PGPASSWORD": password or "",
        "PATH": f"{site.programs}{os.pathsep}{os.environ['PATH']}",
    }

    def start(name):
        return site.start(*(word.replace("0.0.0.0", "127.0.0.1") for word in services[name]["command"]))

    def healthy(name, *address):
        kind, first, *rest = services[name]["healthcheck"]["test"]
        command = ["sh", "-c", first] if kind == "CMD-SHELL" else [first, *address, *rest]
        return site.execute(*command, status=None).returncode == 0

    ready = [program("pg_isready"), *services["db"]["healthcheck"]["test"][2:]]
    assert services["db"]["healthcheck"]["test"][:2] == ["CMD", "pg_isready"]
    site.execute(*ready, "--host", host, "--port", port)
    site.execute(*ready, "--port", free_port(), status=2)

    assert services["redis"]["command"][0] == "redis-server"
    assert not healthy("redis", "-p", site.redis_port)
    site.start_redis(*services["redis"]["command"][1:])
    assert healthy("redis", "-p", site.redis_port)

    web, worker = start("web"), start("worker")  # together, on an empty database
    web.until_it_says(f"http://localhost:{site.port}/setup/?key=")
    lead = site.team().lead
    lead.result(lead.upload(comments=jsonl(comment_rows(3, label="S"))))
    assert [run["comments"] for run in lead.leaderboard()["runs"]] == [3]
    assert healthy("web")
    wait_for(lambda: healthy("worker"), "the worker's health check")
    assert not site.errors_logged()

    assert worker.stop() == 0
    assert not healthy("worker")
    site.redis.kill()
    assert healthy("web")
    assert web.stop() == 0
    assert not healthy("web")
