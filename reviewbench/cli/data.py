"""Records in, batches made, records out."""

from pathlib import Path
from typing import Any

import click
lazy from django.db import transaction

from reviewbench.cli.database import Refused, find_project, uses_database
from reviewbench.cli.inputs import (
    input_files,
    input_options,
    reading_options,
    say,
    say_notes,
    settings_beside,
)
from reviewbench.cli.releases import find_release
lazy from annotation.corpus.clones import take_from_clone
lazy from annotation.corpus.formats import read_dataset
lazy from annotation.corpus.importing import Import
lazy from annotation.workflow.batches import create_batches
lazy from evaluation.gold.export import project_files, release_files, write_folder
lazy from evaluation.gold.settings import offer_settings
lazy from evaluation.reports.estimates.sending import queue_uncertain
lazy from evaluation.reports.reading import catch_up
lazy from evaluation.scoring.loading import load_settings


@click.command("import")
@click.argument("slug")
@input_options
@click.option(
    "--repo", type=click.Path(path_type=Path), metavar="DIR", help="A clone for missing diffs and drift."
)
@click.option("--relabel", is_flag=True, help="Ignore the files' labels, so that people label afresh.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and store nothing.")
@uses_database
def import_files(slug: str, repo: Path | None, relabel: bool, dry_run: bool, **options: Any) -> None:
    """Import files of COMMENTS, or a folder that `export` wrote. All of it is imported, or nothing."""
    project, files = find_project(slug), input_files(options)
    if not (repo or any(files.values())):
        raise Refused("Give files of comments, or --prs, --defects, --runs or --repo.")
    dataset = read_dataset(**files, **reading_options(options))
    if repo:
        say(*take_from_clone(project, dataset, repo).lines())
    settings = load_settings(path) if (path := settings_beside(options)) else None
    prepared = Import(project, dataset, relabel=relabel)
    with transaction.atomic():
        if settings and (note := offer_settings(project=project, settings=settings)):
            dataset.notes.append(f"{path}: {note}")
        summary = prepared.store(by=None, dry_run=dry_run)
        transaction.set_rollback(dry_run)
    say_notes(dataset.notes)
    say(*summary.lines())
    if dry_run:
        click.echo("This was a dry run: nothing was stored.")


@click.group()
def batches() -> None:
    """Queue comments for labelling."""


@batches.command("create")
@click.argument("slug")
@click.option(
    "--reviewer", "reviewers", multiple=True, metavar="NAME", help="Only this run. May be repeated."
)
@click.option("--uncertain", is_flag=True, help="Only uncertain estimates and possible new defects.")
@uses_database
def queue_batches(slug: str, reviewers: tuple[str, ...], uncertain: bool) -> None:
    """Queue every unlabelled comment."""
    project = find_project(slug)
    if uncertain:
        catch_up(project)
        created = queue_uncertain(project=project, by=None, reviewers=reviewers)
    else:
        created = create_batches(project=project, by=None, reviewers=reviewers)
    click.echo(
        f"comments queued: {sum(batch.size for batch in created):,}\nbatches created: {len(created):,}"
    )


@click.command()
@click.argument("slug")
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@click.option("--gold", is_flag=True, help="Only the gold set, on which `evaluate` gives the leaderboard.")
@click.option("--release", metavar="NAME", help="That release, on which `evaluate` gives its figures.")
@uses_database
def export(slug: str, folder: Path, gold: bool, release: str | None) -> None:
    """Write the project's records into FOLDER. Only gold labels are written."""
    project = find_project(slug)
    if release is None:
        write_folder(project_files(project, gold=gold), folder)
    else:
        write_folder(release_files(find_release(project, release)), folder)
    click.echo(f"Exported to {click.format_filename(folder)}", err=True)
