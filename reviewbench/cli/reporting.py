"""What `evaluate` shares with the site's reports: the filters and the files."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from reviewbench.cli.database import Refused, find_project, uses_database
from reviewbench.cli.releases import find_release
lazy from annotation.corpus.records import Dataset
lazy from evaluation.gold.releases import release_dataset, release_settings
lazy from evaluation.scoring import Result, Settings
lazy from evaluation.scoring.categories import category_of
lazy from evaluation.scoring.gates import Outcome
lazy from evaluation.scoring.report.files import write

FILES = {
    "html": "Write the whole report as one HTML file.",
    "markdown": "Write a PR comment, with the gates' outcomes.",
    "csv": "Write the figures as CSV.",
    "comments_csv": "Write the comments as CSV. For any of these, - is standard output.",
}


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    file = click.Path(dir_okay=False, allow_dash=True)
    for name, words in reversed(FILES.items()):
        command = click.option(f"--{name.replace('_', '-')}", type=file, help=words)(command)
    return command


def prints_a_file(options: dict[str, Any]) -> int:
    return sum(options[name] == "-" for name in FILES)


def write_files(options: dict[str, Any], result: Result, gates: Sequence[Outcome]) -> None:
    for name in filter(options.get, FILES):
        content = write(name, result, title=options["release"] or "", gates=gates)
        if options[name] == "-":
            click.echo(content, nl=False)
            continue
        try:
            Path(options[name]).write_bytes(content)
        except OSError as error:
            raise Refused(f"Cannot write {options[name]!r}: {error.strerror}.") from None


def check_filters(result: Result) -> None:
    """A misspelt filter would give an empty report, on which a gate such as `fpir<1` may pass."""
    chosen, report = result.report["filter"], result.report
    if chosen["repository"] is not None and not (report["prs"] or report["left_out"]["prs_not_common"]):
        raise Refused(f"No PR is in the repository {chosen['repository']!r}.")
    categories = sorted(set(map(category_of, result.defects)))
    if report["prs"] and chosen["category"] not in (None, *categories):
        raise Refused(f"No defect has the category {chosen['category']!r}. There are: {categories}.")


def read_release(address: str, *, into: Dataset) -> Settings:
    """Add a release's records to those of the files, and return its settings."""
    slug, _, name = address.partition("/")
    settings = []

    @uses_database
    def read() -> None:
        release = find_release(find_project(slug), name)
        frozen = release_dataset(release)
        if taken := {run.reviewer for run in frozen.runs} & {comment.reviewer for comment in into.comments}:
            raise Refused(f"The release has a run named {min(taken)!r} already. Give yours another name.")
        for kind in ("prs", "comments", "defects", "runs"):
            getattr(into, kind).extend(getattr(frozen, kind))
        settings.append(release_settings(release))

    read()
    return settings[0]
