"""Freezing, listing and comparing releases. `export --release` writes one out."""

import json

import click

from reviewbench.cli.database import Refused, find_project, uses_database
lazy from annotation.projects.models import Project
lazy from evaluation.gold import comparing
lazy from evaluation.gold.differences import NOUNS
lazy from evaluation.gold.freezing import create_release
lazy from evaluation.gold.models import Release
lazy from evaluation.gold.releases import newest_first
lazy from evaluation.scoring.report.terminal import printable


@click.group()
def release() -> None:
    """Freeze the gold set, and compare releases."""


@release.command()
@click.argument("slug")
@click.argument("name")
@click.option("--complete-only", is_flag=True, help="Only PRs with a diff, a human review and an outcome.")
@uses_database
def create(slug: str, name: str, complete_only: bool) -> None:
    """Freeze the gold set as NAME, without its retired PRs."""
    made = create_release(project=find_project(slug), name=name, complete_only=complete_only, by=None)
    _say(_line(made))


@release.command("list")
@click.argument("slug")
@uses_database
def list_releases(slug: str) -> None:
    """The project's releases, newest first."""
    for each in newest_first(find_project(slug)):
        _say(_line(each))


@release.command()
@click.argument("slug")
@click.argument("before")
@click.argument("after", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@uses_database
def compare(slug: str, before: str, after: str | None, as_json: bool) -> None:
    """What changed from the release BEFORE to the release AFTER, or else to the current gold set."""
    project = find_project(slug)
    result = comparing.compare(
        find_release(project, before), None if after is None else find_release(project, after)
    )
    if as_json:
        click.echo(json.dumps(result, indent=2))
        return
    old, new = result["before"], result["after"]
    _say(f"From {before} to {after or 'the current gold set'}")
    _say(f"PRs {old['prs']:,} → {new['prs']:,}, defects {old['defects']:,} → {new['defects']:,}", "")
    for run in result["runs"]:
        figures = {heading: comparing.in_words(run[key]) for key, heading in comparing.FIGURES.items()}
        moved = [
            f"{name} {f['before']} → {f['after']}" for name, f in figures.items() if f["before"] != f["after"]
        ]
        _say(f"{run['name']}: {', '.join(moved) or 'unchanged'}")
    _say("", f"Differences: {len(result['changes']):,}")
    for change in result["changes"]:
        where = dict.fromkeys(filter(None, (change["pr_id"], change["subject"])))
        _say(f"{NOUNS[change['kind']]} {', '.join(where)}: {change['before']} → {change['after']}")


def find_release(project: Project, name: str) -> Release:
    if name.isprintable() and (found := project.releases.filter(name=name).first()):
        return found
    raise Refused(f"There is no release {name!r}. `reviewbench release list {project.slug}` names them.")


def _line(release: Release) -> str:
    counts = "PRs: {prs:,}  defects: {defects:,}  runs: {runs:,}".format(**release.counts)
    marks = [*["provisional"] * release.provisional, *["complete PRs only"] * release.complete_only]
    return "  ".join([release.name, f"{release.created_at:%Y-%m-%d}", release.hash[:12], counts, *marks])


def _say(*lines: str) -> None:
    click.echo("\n".join(map(printable, lines)))
