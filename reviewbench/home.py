"""The data folder, and the secret key that is generated into it."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("REVIEWBENCH_HOME") or user_data_path("reviewbench")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / "locks").mkdir(exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Create `path` readable by its owner alone, since the folder may be one that others can enter."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    with FileLock(folder / "locks" / "secret_key"):
        if not private_file(path).read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def replace_secret_key(folder: Path, key: str) -> None:
    with FileLock(folder / "locks" / "secret_key"):
        private_file(folder / "secret_key").write_text(key)
