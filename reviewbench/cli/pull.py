"""Reviews from GitHub and GitLab."""

import os
from functools import partial
from typing import Any

import click

from reviewbench.cli.database import Refused, find_project, uses_database
from reviewbench.cli.inputs import say
from reviewbench.cli.options import checked
lazy from annotation.sources.forges import pulling
lazy from annotation.sources.forges.order import FORGES, Order, OrderSerializer
lazy from annotation.sources.services import Service, clean_url
lazy from evaluation.scoring.report.terminal import printable

PATIENCE = 3700  # seconds: a quota lasts an hour


@click.command()
@click.argument("slug")
@click.argument("forge", type=click.Choice(["github", "gitlab"], case_sensitive=False))
@click.argument("repository")
@click.argument("numbers", nargs=-1)
@click.option("--since", metavar="YYYY-MM-DD", help="The first day of merging or closing, in UTC.")
@click.option("--until", metavar="YYYY-MM-DD", help="The last such day.")
@click.option("--url", metavar="URL", help="Your own server's API, as https://HOST/api/v3 or .../api/v4.")
@click.option("--conversation", is_flag=True, help="Take the general conversation too.")
@click.option("--bot", "bots", multiple=True, metavar="USER", help="An account that a program writes with.")
@click.option("--senior", "seniors", multiple=True, metavar="USER", help="Take their comments as defects.")
@uses_database
def pull(slug: str, url: str | None, **given: Any) -> None:
    """Pull a REPOSITORY's merged and rejected PRs with their reviews, by dates or by NUMBERS.

    The token is read from GITHUB_TOKEN or GITLAB_TOKEN. The same command again adds only what is new.
    """
    order = Order.of(checked(OrderSerializer, given))
    token = os.environ.get(f"{order.forge.upper()}_TOKEN", "").strip()
    service = Service(clean_url(FORGES[order.forge].public_url if url is None else url), token)
    report = partial(say, err=True)
    result = pulling.pull(
        project=find_project(slug), by=None, service=service, order=order, patience=PATIENCE, report=report
    )
    if result.stopped and not result.found:
        raise Refused(printable(result.stopped))
    say(*result.lines())
    for verb, causes in (("has no diff", result.without_diff), ("failed", result.failed)):
        for pr_id, cause in causes.items():
            report(f"{pr_id} {verb}: {cause}")
    if result.error():
        raise click.ClickException(printable(result.error()))
