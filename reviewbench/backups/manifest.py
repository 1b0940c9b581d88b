"""What a backup says about itself."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

import msgspec
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.crypto import salted_hmac

from annotation.projects.db.rows import stored_fields
from annotation.projects.errors import Conflict

MANIFEST = "manifest.json"

Migration = tuple[str, str]


class Table(msgspec.Struct):
    columns: list[str]
    rows: int
    last_id: int | None


class Manifest(msgspec.Struct):
    format: Literal["reviewbench-backup-1"]
    made_at: datetime
    migrations: list[Migration]
    tables: dict[str, Table]
    key_fingerprint: str
    secret_key: str | None

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def fingerprint(key: str) -> str:
    return salted_hmac("backup", "", secret=key, algorithm="sha256").hexdigest()[:16]


def columns(model: type[Model]) -> list[str]:
    return [str(field.column) for field in stored_fields(model)]


def models_after(migrations: Iterable[Migration], loader: MigrationLoader) -> dict[str, type[Model]]:
    """Every app's models by table, as those migrations left them."""
    nodes = list(migrations)
    if unknown := [".".join(node) for node in nodes if node not in loader.graph.nodes]:
        raise Conflict(f"This data is from a newer ReviewBench, which has {unknown[0]}. Install that first.")
    models = loader.project_state(nodes).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}
