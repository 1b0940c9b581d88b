"""What a clone says about a project. The operator runs these, so any folder may be named."""

from pathlib import Path
from typing import Any

import click
lazy from rich.console import Console

from annotation.vocabulary import FIX_SIZES, LABELS, SEVERITIES
from reviewbench.cli.database import Refused, find_project, uses_database
from reviewbench.cli.inputs import say
from reviewbench.cli.options import checked
lazy from evaluation.hindsight import second_look
lazy from evaluation.hindsight.fixes import accept_fix, dismiss_fix, fixes_of
lazy from evaluation.hindsight.models import Fix
lazy from evaluation.hindsight.reading import read_clone, search_clone
lazy from evaluation.hindsight.shapes import AcceptanceSerializer, SecondLabelSerializer

_repo = click.option(
    "--repo", type=click.Path(path_type=Path), required=True, metavar="DIR", help="The clone."
)
_SEVERITY, _FIX_SIZE = (click.Choice(names, case_sensitive=False) for names in (SEVERITIES, FIX_SIZES))


@click.command()
@click.argument("slug")
@_repo
@click.option("--head-of", metavar="RUN", help="This run reviewed the clone's HEAD.")
@uses_database
def drift(slug: str, **options: Any) -> None:
    """Compare the commits that runs reviewed with the pinned ones, and take missing diffs."""
    _with_progress(read_clone, slug, options)


@click.group()
def fixes() -> None:
    """Find later bug fixes to the PRs' lines, and decide which are defects."""


@fixes.command()
@click.argument("slug")
@_repo
@uses_database
def find(slug: str, **options: Any) -> None:
    """Search the clone's current branch."""
    _with_progress(search_clone, slug, options)


@fixes.command("list")
@click.argument("slug")
@click.option("--state", type=click.Choice(["offered", "accepted", "dismissed"]), default="offered")
@uses_database
def list_fixes(slug: str, state: str) -> None:
    """Each fix's number, PR, commit and subject, and the pinned lines that it touched."""
    for fix in fixes_of(find_project(slug)).filter(state=state):
        say(f"{fix.pk}  {fix.pull.pr_id}  {fix.commit[:10]}  {fix.subject}")
        say(*(f"    place {p.pk}: {p.file_path}:{p.line_start}-{p.line_end}" for p in fix.places.all()))


@fixes.command()
@click.argument("slug")
@click.argument("number", type=int)
@click.option("--severity", type=_SEVERITY, required=True)
@click.option("--fix-size", type=_FIX_SIZE, required=True)
@click.option("--category")
@click.option("--description", help="The root cause. Default: the fix's subject.")
@click.option("--place", type=int, help="Default: its first.")
@uses_database
def accept(slug: str, number: int, **options: Any) -> None:
    """Make a fix a `bug_fix` defect of its PR."""
    fix = _fix(slug, number)
    accept_fix(fix=fix, by=None, **checked(AcceptanceSerializer, options))
    say(f"Added the defect {fix.defect_id} to {fix.pull.pr_id}")


@fixes.command()
@click.argument("slug")
@click.argument("number", type=int)
@click.option("--reason", default="")
@uses_database
def dismiss(slug: str, number: int, reason: str) -> None:
    """It mends no defect of this PR. Later searches leave it dismissed."""
    dismiss_fix(fix=_fix(slug, number), by=None, reason=reason)


@fixes.command("second-look")
@click.argument("slug")
@click.argument("comment", type=int, required=False)
@click.option("--label", type=click.Choice(LABELS, case_sensitive=False), help="The old one lets that stand.")
@click.option("--severity", type=_SEVERITY)
@click.option("--fix-size", type=_FIX_SIZE)
@click.option("--category")
@click.option("--reason")
@uses_database
def look_again(slug: str, comment: int | None, **options: Any) -> None:
    """List the S and F comments whose lines a fix touched, or give the one numbered COMMENT its label."""
    project = find_project(slug)
    if comment is not None:
        second_look.decide(
            project=project, comment_id=comment, by=None, **checked(SecondLabelSerializer, options)
        )
        return
    for each in second_look.described(project, second_look.queue(project)):
        say("{id}  {label}  {pr_id}  {file_path}:{line_range[0]}".format(**each), f"    {each['text'][:300]}")
        say(*(f"    fix {fix.commit[:10]}: {fix.subject}" for fix in each["fixes"]))


def _fix(slug: str, number: int) -> Fix:
    if fix := fixes_of(find_project(slug)).filter(pk=number).first():
        return fix
    raise Refused(f"There is no fix {number}. `reviewbench fixes list {slug}` numbers them.")


def _with_progress(work: Any, slug: str, options: dict[str, Any]) -> None:
    with Console(stderr=True).status("Opening the clone") as status:
        result = work(project=find_project(slug), by=None, progress=status.update, **options)
    say(*result["lines"])
