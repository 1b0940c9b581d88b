"""The options with which `import` and `evaluate` name their files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

lazy from annotation.corpus.formats import OPTIONS, InputFile, folder_files
lazy from evaluation.scoring import SETTINGS_FILE
lazy from evaluation.scoring.report.terminal import printable

_FILES: dict[str, Any] = {"type": click.Path(path_type=Path), "multiple": True, "metavar": "FILE"}
_OPTIONS = [
    click.argument("comments", nargs=-1, type=click.Path(path_type=Path)),
    click.option("--prs", **_FILES, help="The pull requests."),
    click.option("--defects", **_FILES, help="The known defects."),
    click.option("--runs", **_FILES, help="Each run's kind and the PRs that it reviewed."),
    click.option("--format", metavar="NAME", help="Of COMMENTS, where a file's name or start does not tell."),
    click.option("--pr", metavar="ID", help="For files that name no PR. {name} is each file's stem."),
    click.option("--root", metavar="DIR", help="Where the checkout lay, to take off absolute paths."),
    click.option("--encoding", metavar="NAME", help="For files that are not UTF-8."),
    click.option("--reviewer", metavar="NAME", help="For comments that name none. Default: the file's stem."),
]


def input_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def input_files(options: dict[str, Any]) -> dict[str, Any]:
    """The files as keyword arguments for `read_dataset`. A folder may stand among the comments."""
    files: dict[str, Any] = {kind: [] for kind in ("comments", "prs", "defects", "runs")}
    for kind in files:
        for path in options[kind]:
            is_folder = kind == "comments" and path.is_dir()
            found = folder_files(path) if is_folder else {kind: [InputFile.from_path(path)]}
            for name, some in found.items():
                files[name] += some
    return files


def settings_beside(options: dict[str, Any]) -> Path | None:
    """The scoring settings that an export wrote beside the first comments."""
    for first in options["comments"][:1]:
        if (path := Path(first if first.is_dir() else first.parent, SETTINGS_FILE)).is_file():
            return path
    return None


def reading_options(options: dict[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in OPTIONS}


def say(*lines: str, err: bool = False) -> None:
    """For lines that hold what others wrote, which must not steer the terminal."""
    for line in lines:
        click.echo(printable(line), err=err)


def say_notes(notes: list[str]) -> None:
    say(*notes, err=True)
