"""Brings Django up, and the database to the current schema."""

import os

import django
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def configure() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewbench.settings")
    if not apps.ready:
        django.setup()


def prepare() -> None:
    configure()

    import reviewbench.celery  # noqa: F401
    from annotation.projects.db import locks

    # Several processes may start at once on an empty database.
    with locks.process_lock("migrate", wait=True):
        migrate()


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, skip_checks=True)
