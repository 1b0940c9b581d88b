import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from django.apps import apps
from django.conf import settings
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from annotation.projects.db import rows, schema
from annotation.projects.db.locks import process_lock
from annotation.projects.errors import Conflict
from annotation.projects.models import Project, User
from reviewbench import home, startup
from reviewbench.backups.manifest import MANIFEST, Manifest, columns, fingerprint, member, models_after

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError)


def restore(*, path: Path) -> Manifest:
    """Builds the backup's schema, fills it and migrates it, all in one transaction."""
    with _refusing(f"{path} is no ReviewBench backup, or is cut short"):
        archive = zipfile.ZipFile(path)
        manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
    with (
        archive,
        process_lock("migrate", wait=True),
        connection.constraint_checks_disabled(),  # or SQLite cannot change its schema in a transaction
        transaction.atomic(),
    ):
        _clear()
        models = _build(manifest)
        with _refusing(f"{path} is damaged"), schema.bare(list(manifest.tables)):
            for name in manifest.tables:
                _fill(models[name], archive, manifest)
        startup.migrate()
    return manifest


def adopt_key(manifest: Manifest) -> bool:
    """Whether the installation now has the key with which the backup's secrets were sealed."""
    if manifest.secret_key and not os.environ.get("REVIEWBENCH_SECRET_KEY"):
        home.replace_secret_key(settings.HOME, manifest.secret_key)
        return True
    return fingerprint(settings.SECRET_KEY) == manifest.key_fingerprint


@contextmanager
def _refusing(why: str) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, msgspec.DecodeError, DataError, IntegrityError, ProgrammingError) as error:
        cause = str(error).partition("\n")[0]
        raise Conflict(f"{why} ({cause}). Nothing was restored.") from None


def _clear() -> None:
    """A server or a command may have made the tables already, perhaps in a later form than the backup's."""
    existing = connection.introspection.table_names()
    if any(model._meta.db_table in existing and model.objects.exists() for model in (Project, User)):
        raise Conflict("This installation has projects or people. Restore into a new folder or database.")
    loader = MigrationLoader(connection)
    # Every Django site has tables with the names of some of ours, and they are about to be dropped.
    if foreign := sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys()):
        raise Conflict(
            f"Another application or a newer version uses this database ({'.'.join(foreign[0])}). "
            "Restore into a new database."
        )
    ours: list[Any] = [*apps.get_models(include_auto_created=True), MigrationRecorder.Migration]
    schema.drop(sorted({model._meta.db_table for model in ours} & set(existing)))


def _build(manifest: Manifest) -> dict[str, type[Model]]:
    executor = MigrationExecutor(connection)
    models = models_after(manifest.migrations, executor.loader)
    for name, table in manifest.tables.items():
        if name not in models or table.columns != columns(models[name]):
            raise Conflict(
                f"The backup's table {name} is not as its migrations make it. Nothing was restored."
            )
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in everything if (step[0].app_label, step[0].name) in manifest.migrations]
    executor.migrate(manifest.migrations, plan)
    return models


def _fill(model: type[Model], archive: zipfile.ZipFile, manifest: Manifest) -> None:
    name = model._meta.db_table
    table = manifest.tables[name]
    with _refusing(f"The backup's table {name} cannot be loaded"), archive.open(member(name)) as lines:
        if (count := rows.load(model, lines)) != table.rows:
            raise ValueError(f"{count} rows instead of {table.rows}")
        if table.last_id:
            schema.set_last_id(model, table.last_id)
