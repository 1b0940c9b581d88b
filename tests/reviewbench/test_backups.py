import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from annotation.projects.db import rows
from annotation.projects.models import Event, Job, JobFile, Project
from reviewbench.cli import main
from tests.access.world import World
from tests.cast import P, Team, comment_rows

AWKWARD = 'a "quote", a \\N, a\ttab,\r\n\\.\n\x01\x02 重试 🙂'


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def everything():
    def plain(row):
        return [bytes(value) if isinstance(value, memoryview) else value for value in row]

    models = [model for model in apps.get_models() if model is not Session]
    return {model: list(map(plain, model._base_manager.order_by("pk").values_list())) for model in models}


def structure():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names(cursor)
        return {table: connection.introspection.get_constraints(cursor, table) for table in tables}


def rewritten(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return target


@pytest.fixture
def migrated_afterwards(transactional_db):
    yield
    call_command("migrate", verbosity=0, skip_checks=True)


def test_a_backup_is_one_moment_and_opens_in_a_later_version(migrated_afterwards, tmp_path, monkeypatch):
    World()  # for rows in every app's tables
    team = Team("awkward")
    team.queue(comment_rows(2, original_comment=AWKWARD, extra={"ratio": 0.1 + 0.2, "text": AWKWARD}))
    team.accept(P)
    team.leaderboard()
    team.queue(comment_rows(1, reviewer="later"))
    team.lead.browser()
    job = Job.objects.create(project=team.project, name="test", created_at="2027-01-01T00:00:00Z")
    for data in (b"", bytes(range(256))):
        JobFile.objects.create(job=job, field="", name="", sealed=data)
    deleted = Job.objects.create(project=team.project, name="test").pk
    Job.objects.filter(pk=deleted).delete()
    before, built = everything(), structure()

    def dump_while_someone_labels(model, file, dump=rows.dump):
        if model._meta.db_table == Project._meta.db_table:
            with ThreadPoolExecutor(1) as pool:
                assert pool.submit(team.first.work).result()
                pool.submit(lambda: connection.close()).result()
        return dump(model, file)

    monkeypatch.setattr(rows, "dump", dump_while_someone_labels)
    call_command("migrate", "axes", "0008", verbosity=0, skip_checks=True)  # a column and a table fewer
    run("backup", tmp_path / "old.zip")
    assert not MigrationRecorder.Migration.objects.filter(app="axes", name__startswith="0009")
    with zipfile.ZipFile(tmp_path / "old.zip") as archive:
        content = b"".join(map(archive.read, archive.namelist())).decode()
    for secret in (settings.SECRET_KEY, Session.objects.first().session_key, team.lead.token):
        assert secret not in content
    assert "has projects or people" in run("restore", tmp_path / "old.zip", status=2)

    call_command("flush", interactive=False, verbosity=0)
    empty = structure()
    short = rewritten(
        tmp_path / "old.zip", tmp_path / "short.zip", "tables/projects_job.jsonl", lambda _: b""
    )
    assert "projects_job cannot be loaded" in run("restore", short, status=2)
    assert (structure(), Project.objects.count()) == (empty, 0)

    monkeypatch.setattr(settings, "SECRET_KEY", "another")
    assert "has another secret key" in run("restore", tmp_path / "old.zip")
    assert (everything(), structure()) == (before, built)
    assert Job.objects.get(created_at="2027-01-01T00:00:00Z") == job
    assert Job.objects.create(project=team.project, name="test").pk > deleted
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        Event.objects.update(reason="rewritten")


def test_what_is_no_backup_of_this_version_is_refused(transactional_db, tmp_path):
    good, cut, foreign = (tmp_path / name for name in ("good.zip", "cut.zip", "foreign.zip"))
    run("backup", good)
    assert "exists already" in run("backup", good, status=2)
    assert "no folder" in run("backup", tmp_path / "absent" / "a.zip", status=2)
    assert list(tmp_path.iterdir()) == [good]
    cut.write_bytes(good.read_bytes()[:-100])
    zipfile.ZipFile(foreign, "w").close()

    def saying(old, new):
        return rewritten(
            good, tmp_path / f"{new}.zip", "manifest.json", lambda text: text.replace(old, new.encode())
        )

    cases = {
        cut: "cut short",
        foreign: "no ReviewBench backup",
        saying(b"reviewbench-backup-1", "another-tool"): "no ReviewBench backup",
        saying(b"0002_append_only_history", "0099_future"): "newer ReviewBench",
        saying(b"is_founder", "is_stranger"): "projects_user is not as",
    }
    for path, reason in cases.items():
        assert reason in run("restore", path, status=2)
    assert not Project.objects.exists()

    with transaction.atomic():
        MigrationRecorder(connection).record_applied("blog", "0001_initial")
        assert "Another application" in run("restore", good, status=2)
        transaction.set_rollback(True)
