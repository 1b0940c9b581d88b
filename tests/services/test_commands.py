"""The command line as scripts use it: real processes, beside a running server."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cast import comment_rows, jsonl
from tests.services.installation import CHECKOUT, Installation
from tests.services.people import Remote, invited


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("commands")) as site:
        site.serve()
        yield site
        assert not site.errors_logged()
        assert site.server.stop() == 0


def write(site, name, rows):
    (site.folder / name).write_bytes(jsonl(rows))
    return name


def exported(site, slug, name):
    site.run("export", slug, slug)
    return [json.loads(line) for line in (site.folder / slug / name).read_text().splitlines()]


def test_commands_take_a_project_from_nothing_to_its_labelling_queue(running):
    running.run("project", "create", "cart")
    link = running.run("member", "add", "cart", "newcomer", "--role", "annotator").stdout.strip()
    assert link.startswith(f"{running.url}/invitation/")
    assert invited(running, link).get("/p/cart/").status_code == 200
    token = running.run("token", "newcomer").stdout
    assert re.fullmatch(r"\S+\n", token)
    newcomer = Remote(running, "cart", token.strip())

    comments = write(running, "bot.jsonl", comment_rows(3))
    assert "comments added: 3" in running.run("import", "cart", comments).stdout
    assert newcomer.next() is None
    assert "comments queued: 3" in running.run("batches", "create", "cart").stdout
    assert len(newcomer.work()) == 3

    # One person's answers are not gold labels.
    assert [row.get("label") for row in exported(running, "cart", "comments.jsonl")] == [None] * 3
    written = {path.name for path in (running.folder / "cart").glob("*.jsonl")}
    assert written == {"prs.jsonl", "comments.jsonl", "defects.jsonl", "runs.jsonl"}


def test_the_worked_example_gives_a_leaderboard_equal_to_export_and_evaluate(running, public_data):
    example = public_data.parent / "design" / "example"
    team = running.team("example")
    team.lead.ok("patch", "", {"high_risk": ["payments/**"]})
    files = [example / "terse.jsonl", example / "chatty.jsonl"]
    files += ["--prs", example / "prs.jsonl", "--defects", example / "defects.jsonl"]
    running.run("import", "example", *files)

    leaderboard = team.viewer.leaderboard()
    assert leaderboard == running.evaluate_gold("example")
    assert (leaderboard["prs"], leaderboard["defects"]) == (3, 3)
    figures = [(run["name"], run["f1"], run["cer"], run["weighted_recall"]) for run in leaderboard["runs"]]
    assert figures == [
        pytest.approx(("terse", 4 / 6, 40 / 4.5, 4 / 5)),
        pytest.approx(("chatty", 2 / 13, 20 / 15, 1 / 5)),
    ]
    assert "chatty" in running.run("evaluate", "gold", "--require", "cer>=2", status=1).stderr


def test_manage_py_offers_the_same_commands(running):
    manage = (sys.executable, CHECKOUT / "manage.py")
    listed = running.run("--help").stdout.partition("Commands:")[2]
    assert "evaluate" in listed
    assert running.execute(*manage, "--help").stdout.partition("Commands:")[2] == listed
    running.execute(*manage, "project", "create", "managed")
    running.run("batches", "create", "managed")


def test_commands_may_start_at_once_on_an_empty_database(site_on_each_database):
    site, slugs = site_on_each_database, ["one", "two"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda slug: site.run("project", "create", slug), slugs))
    assert "already exists" in site.run("project", "create", "two", status=2).stderr


@pytest.mark.parametrize(
    "variable",
    ["DATABASE_URL", "REDIS_URL", "REVIEWBENCH_URL", "REVIEWBENCH_LOG", "REVIEWBENCH_POLL_SECONDS"],
)
def test_a_malformed_variable_is_named(site, variable):
    site.environment[variable] = "nonsense://"
    assert f"{variable} must look like" in site.run("token", "newcomer", status=2).stderr
