"""`reviewbench review`: run a model over a project's PRs."""

import os
from functools import partial
from pathlib import Path
from typing import Any

import click

from reviewbench.cli.database import Refused, find_project, uses_database
from reviewbench.cli.inputs import say, say_notes
from reviewbench.cli.options import checked
lazy from annotation.corpus.formats import InputFile
lazy from annotation.sources.chat import reviewing
lazy from annotation.sources.chat.api import ModelRunSerializer
lazy from annotation.sources.chat.client import KIND
lazy from annotation.sources.chat.order import Order
lazy from annotation.sources.services import Service, ServiceError, clean_url, stored_service
lazy from evaluation.scoring.report.terminal import printable


@click.command()
@click.argument("slug")
@click.option("--model", required=True, metavar="NAME", help="As the endpoint names it.")
@click.option("--url", metavar="URL", help="Such as https://HOST/v1. Default: the project's endpoint.")
@click.option("--reviewer", metavar="NAME", help="The run's name. Default: the model's.")
@click.option("--prompt", type=click.Path(path_type=Path), metavar="FILE", help="Your own instructions.")
@click.option("--temperature", metavar="NUMBER", help="Default: 0.2. With `none`, the model's own.")
@click.option("--pr", "pr_ids", multiple=True, metavar="ID", help="Only this PR. May be repeated.")
@click.option("--parallel", type=int, metavar="N", help="Requests at a time. Default: 4.")
@uses_database
def review(slug: str, url: str | None, prompt: Path | None, **options: Any) -> None:
    """Have a model review the project's PRs, through an OpenAI-compatible endpoint.

    With --url, the key is read from REVIEWBENCH_MODEL_KEY. The same command again resumes.
    Exits with 1 if a PR is left without an answer.
    """
    if prompt:
        options["prompt"] = InputFile.from_path(prompt).text(None)
    sends_none = (options["temperature"] or "").lower() == "none"
    models_own: dict[str, Any] = {"temperature": None} if sends_none else {}
    values = checked(ModelRunSerializer, options | models_own) | models_own
    project, key = find_project(slug), os.environ.get("REVIEWBENCH_MODEL_KEY", "").strip()
    try:
        service = stored_service(project, KIND) if url is None else Service(clean_url(url), key)
    except ServiceError as error:
        raise Refused(f"{error} Or name an endpoint with --url.") from None

    outcome = reviewing.review(
        project=project, by=None, service=service, order=Order(**values), report=partial(say, err=True)
    )
    say_notes([f"{pr_id}, {note}" for pr_id, notes in outcome.unread.items() for note in notes])
    say_notes([f"{pr_id} failed: {cause}" for pr_id, cause in outcome.failed.items()])
    say(*outcome.lines())
    if outcome.error():
        raise click.ClickException(printable(outcome.error()))
