"""A project's redaction rules."""

import click
lazy from django.http import Http404

from reviewbench.cli.database import Refused, find_project, uses_database
from reviewbench.cli.inputs import say
lazy from annotation.corpus.redaction.changes import (
    REDACT,
    add_rules,
    apply_rules,
    remove_rule,
    run_redaction,
    set_kinds,
)
lazy from annotation.corpus.redaction.masking.built_in import KINDS
lazy from annotation.corpus.redaction.policy import is_settled, policy_of
lazy from annotation.corpus.redaction.preview import preview
lazy from annotation.projects.jobs import runner
lazy from annotation.projects.models import Project


@click.group()
def redact() -> None:
    """Say what is masked besides secrets, e-mail addresses and user names."""


@redact.command()
@click.argument("slug")
@click.argument("kind")
@click.argument("values", nargs=-1, required=True)
@uses_database
def add(slug: str, kind: str, values: tuple[str, ...]) -> None:
    """Add drafts, and preview them. KIND is domain, package, directory, term or pattern."""
    add_rules(project=(project := find_project(slug)), kind=kind, values=values)
    _show(project)


@redact.command()
@click.argument("slug")
@uses_database
def show(slug: str) -> None:
    """List the rules, and preview the drafts."""
    _show(find_project(slug))


@redact.command()
@click.argument("slug")
@uses_database
def apply(slug: str) -> None:
    """Apply the drafts to all that is stored. This cannot be undone."""
    apply_rules(project=(project := find_project(slug)), by=None)
    _mask_now(project)


@redact.command()
@click.argument("slug")
@click.argument("rule", type=int)
@uses_database
def remove(slug: str, rule: int) -> None:
    """Remove the rule with this number. What it has masked stays masked."""
    try:
        remove_rule(project=find_project(slug), rule=rule, by=None)
    except Http404:
        raise Refused(f"There is no rule {rule}. `reviewbench redact show {slug}` lists them.") from None


@redact.command()
@click.argument("slug")
@click.argument("state", type=click.Choice(["on", "off"]))
@click.argument("kinds", nargs=-1, required=True, type=click.Choice(["secret", "email", "user"]))
@click.option("--reason", default="", help="Needed to turn a kind off. The history keeps it.")
@uses_database
def turn(slug: str, state: str, kinds: tuple[str, ...], reason: str) -> None:
    """Turn built-in kinds on or off."""
    project = find_project(slug)
    on = KINDS.keys() - {*policy_of(project).kinds_off}
    set_kinds(
        project=project, kinds=on | {*kinds} if state == "on" else on - {*kinds}, reason=reason, by=None
    )
    if not is_settled(project):
        _mask_now(project)


def _mask_now(project: Project) -> None:
    """No worker need be running. If one has taken the job, this waits for its lock on the project."""
    job = project.jobs.filter(name=REDACT).latest("id")
    done = run_redaction(job)
    runner.run(job.pk, lambda each: done if each.pk == job.pk else run_redaction(each))
    click.echo("The stored data is masked.")


def _show(project: Project) -> None:
    policy = policy_of(project)
    lines = [f"{kind}: {'OFF' if kind in policy.kinds_off else 'on'}" for kind in KINDS]
    lines += [
        f"rule {e['id']}{'' if e['applied'] else ' (draft)'}: {e['kind']} {e['value']}" for e in policy.rules
    ]
    if not all(entry["applied"] for entry in policy.rules):
        result = preview(project)
        lines += ["", f"values to mask: {result.values:,}, in records: {result.records:,}"]
        lines += [
            f"{f.count:>7,}  {f.value}  {f.pr_id}: {f.before}{f.placeholder}{f.after}" for f in result.found
        ]
        lines += [f"matched, but a name and so not masked: {name}" for name in result.names_kept]
        lines += [f"Nothing is masked until `reviewbench redact apply {project.slug}`."]
    say(*lines)
