"""Exports: one consistent snapshot, in flat memory, while people go on labelling."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import msgspec

from annotation.corpus.formats import to_jsonl
from annotation.corpus.records import Record
from annotation.corpus.redaction.policy import require_settled
from annotation.projects.db.snapshot import snapshot
from annotation.projects.models import Project
from evaluation.gold.contents import Contents
from evaluation.gold.models import Release
from evaluation.gold.releases import release_records, release_settings
from evaluation.gold.settings import scoring_settings
from evaluation.scoring import SETTINGS_FILE, Settings

Files = Iterable[tuple[str, Iterable[bytes]]]


def project_files(project: Project, *, gold: bool) -> Files:
    """Each file's name and lines. Read a file to its end before asking for the next."""
    require_settled(project)  # at once, since a download that has begun cannot be refused
    return _project_files(project, gold)


def _project_files(project: Project, gold: bool) -> Files:
    with snapshot():
        require_settled(project)
        project.refresh_from_db()
        contents = Contents.gold(project) if gold else Contents.everything(project)
        yield from _files(contents.files(), scoring_settings(project))


def release_files(release: Release) -> Files:
    require_settled(release.project)
    return _release_files(release)


def _release_files(release: Release) -> Files:
    yield from _files(release_records(release), release_settings(release))
    about = {name: getattr(release, name) for name in ("name", "hash", "created_at", "provisional", "counts")}
    guideline = {"guideline": release.guideline, "guideline_version": release.guideline_version}
    yield "release.json", _json(about | guideline | {"report": release.figures})


def _files(records: Mapping[str, Iterable[Record]], settings: Settings) -> Files:
    for name, each in records.items():
        yield name, map(to_jsonl, each)
    yield SETTINGS_FILE, _json(settings)


def _json(value: object) -> list[bytes]:
    return [msgspec.json.format(msgspec.json.encode(value)), b"\n"]


def write_folder(files: Files, folder: Path) -> None:
    """An earlier export in the folder stays whole until the new one is."""
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {}
    for name, lines in files:
        drafts[name] = folder / f"{name}.part"
        with drafts[name].open("wb") as file:
            file.writelines(lines)
    for name, draft in drafts.items():
        draft.replace(folder / name)


class _Pipe(io.RawIOBase):
    """Takes what zipfile writes, until it is sent on."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        data, self.waiting = bytes(self.waiting), bytearray()
        return data


def stream_zip(files: Files) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, lines in files:
            with archive.open(name, "w", force_zip64=True) as file:
                for line in lines:
                    file.write(line)
                    if len(pipe.waiting) > 1 << 16:
                        yield pipe.take()
    yield pipe.take()
