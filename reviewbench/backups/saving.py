import io
import os
import tempfile
import zipfile
from pathlib import Path
from typing import IO, Any

import msgspec
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from annotation.projects.db import rows, schema
from annotation.projects.db.snapshot import snapshot
from annotation.projects.errors import Conflict
from reviewbench.backups.manifest import MANIFEST, Manifest, Table, columns, fingerprint, member, models_after


def back_up(*, path: Path, with_key: bool = False) -> Manifest:
    """Changes nothing, not even an old schema. The file appears once it is whole, for its owner alone."""
    if path.exists():
        raise Conflict(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise Conflict(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            manifest = _write(file, with_key)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
    return manifest


def _write(file: IO[bytes], with_key: bool) -> Manifest:
    with snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        loader = MigrationLoader(connection)
        if not (migrations := sorted(loader.applied_migrations)):
            raise Conflict("There is nothing to back up. Are REVIEWBENCH_HOME and DATABASE_URL the server's?")
        made_at, tables = timezone.now(), {}
        for name, model in models_after(migrations, loader).items():
            if name != Session._meta.db_table:  # whoever reads a session's key is signed in
                raw: Any = archive.open(member(name), "w", force_zip64=True)
                with io.BufferedWriter(raw, 1 << 18) as lines:
                    tables[name] = Table(columns(model), rows.dump(model, lines), schema.last_id(model))
        key = settings.SECRET_KEY
        manifest = Manifest(
            "reviewbench-backup-1", made_at, migrations, tables, fingerprint(key), key if with_key else None
        )
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest
