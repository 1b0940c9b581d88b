"""What an operator reads: what commands say, the log and the status."""

import json
import logging
import socket
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from annotation.projects.jobs import pulse
from reviewbench.cli import main
from reviewbench.logs import Formatter
from tests.annotation.corpus.test_git import commit, git
from tests.cast import comment_rows, jsonl


def test_what_the_user_can_mend_exits_with_2_and_says_what_is_wrong(team, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.jsonl").write_bytes(jsonl([*comment_rows(1), {"pr_id": "shop/1"}]))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        cases = {
            "project create shop": "already exists",
            "member add shop bob --role boss": "annotator",
            "token nobody": "no user 'nobody'",
            "import shop bad.jsonl": "original_comment",
            "import shop absent.jsonl": "absent.jsonl",
            "batches create absent": "no project 'absent'",
            "export shop bad.jsonl/inside": "Not a directory",
            "worker": "REDIS_URL",
            f"serve --port {taken.getsockname()[1]}": "Cannot listen",
        }
        for command, reason in cases.items():
            done = CliRunner().invoke(main, command, catch_exceptions=False)
            assert (done.exit_code, done.stdout) == (2, ""), command
            assert reason in done.stderr
    assert not team.project.comments.exists()


def test_import_counts_before_it_stores_and_takes_diffs_from_the_merge_base(team, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    git(tmp_path, "init", "--initial-branch=main")
    commit(tmp_path, {"cart.py": b"total = 0\n"})
    git(tmp_path, "switch", "--create", "feature")
    head = commit(tmp_path, {"cart.py": b"total = None\n"})
    git(tmp_path, "switch", "main")
    base = commit(tmp_path, {"later.py": b"unrelated\n"})
    prs = [{"pr_id": f"shop/{n}", "base_sha": base, "head_sha": sha} for n, sha in ((1, head), (2, "f" * 40))]
    (tmp_path / "prs.jsonl").write_bytes(jsonl(prs))

    def said(*options):
        return CliRunner().invoke(main, ["import", "shop", "--prs", "prs.jsonl", *options]).stdout

    assert "PRs added: 2" in said("--dry-run")
    assert not team.project.pulls.exists()
    assert "diffs from the clone: 1\nPRs whose commits the clone lacks: 1\n" in said("--repo", ".")
    assert "nothing new" in said()
    CliRunner().invoke(main, "export shop out")
    first, second = map(json.loads, (tmp_path / "out" / "prs.jsonl").read_text().splitlines())
    assert "-total = 0\n+total = None\n" in first["diff"]
    assert "later.py" not in first["diff"]
    assert second.get("diff") is None


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("GET /invitation/abc-DEF_1/ failed", "GET /invitation/***/ failed"),
        ("/setup/?key=0123&next=/", "/setup/?key=***&next=/"),
        ("redis://:pa@ss@redis:6379/0 is down", "redis://:***@redis:6379/0 is down"),
        ("postgresql://me:word@db/x", "postgresql://me:***@db/x"),
        (f"Token rb_{'a1' * 24}.", "Token rb_***."),
        ("http://127.0.0.1:8000/p/shop/", "http://127.0.0.1:8000/p/shop/"),
    ],
)
def test_the_log_masks_secrets_in_messages_and_tracebacks(text, logged):
    record = logging.makeLogRecord(
        {"msg": "%s", "args": (text,), "exc_info": (ValueError, ValueError(text), None)}
    )
    assert Formatter().format(record) == f"{logged}\nValueError: {logged}"


def test_a_disk_that_fills_up_shows_before_it_is_full(db, client, settings, monkeypatch, tmp_path):
    settings.HOME, settings.POLL_SECONDS = tmp_path, 60
    (tmp_path / "locks").mkdir()
    pulse.beat()
    for free, status, disk in ((1 << 30, "ok", "ok"), (1 << 20, "degraded", "low")):
        monkeypatch.setattr("shutil.disk_usage", lambda _, free=free: SimpleNamespace(free=free))
        parts = {"database": "ok", "broker": "unused", "worker": "ok", "disk": disk}
        assert client.get("/healthz").json() == {"status": status, **parts}
        assert ("Nearly full" in client.get("/status/").text) == (disk == "low")
