"""Projects, members and tokens."""

import click

from reviewbench.cli.database import Refused, find_project, uses_database
lazy from annotation.projects import accounts, members, projects
lazy from annotation.projects.models import User
lazy from reviewbench.addresses import site_url


@click.group()
def project() -> None:
    """Create projects."""


@project.command("create")
@click.argument("slug")
@click.option("--name", default="", help="What pages call it. Default: SLUG.")
@uses_database
def create_project(slug: str, name: str) -> None:
    """Create a project. Give it a lead with `member add`."""
    projects.create_project(slug=slug, name=name)
    click.echo(f"Created {slug}. Next: reviewbench member add {slug} USER --role lead")


@click.group()
def member() -> None:
    """Add people to a project, and reset their passwords."""


@member.command("add")
@click.argument("slug")
@click.argument("user")
@click.option(
    "--role",
    "roles",
    type=click.Choice(["annotator", "arbitrator", "lead", "viewer"], case_sensitive=False),
    multiple=True,
    required=True,
    help="May be repeated.",
)
@uses_database
def add_member(slug: str, user: str, roles: tuple[str, ...]) -> None:
    """Give USER roles, creating the user if new. Prints a link at which they choose a password."""
    _print_link(members.add_member(project=find_project(slug), username=user, roles=roles, by=None).user)


@member.command("reset-password")
@click.argument("user")
@uses_database
def reset_password(user: str) -> None:
    """Print a link at which USER chooses a new password. Using it ends all their sessions."""
    _print_link(_find_user(user))


def _print_link(person: User) -> None:
    if person.has_usable_password():
        hours = accounts.RESET_LIFE.total_seconds() / 3600
        purpose = f"has a password already; this link replaces it, once, within {hours:.0f} hours"
    else:
        purpose = f"can sign in here, once, within {accounts.INVITATION_LIFE.days} days"
    click.echo(f"{person.username} {purpose}:", err=True)
    click.echo(site_url() + accounts.invite(person))


def _find_user(name: str) -> User:
    if not (person := User.objects.named(name).filter(is_active=True).first()):
        raise Refused(f"There is no user {name!r}. Create one with `reviewbench member add`.")
    return person


@click.command()
@click.argument("user")
@click.option("--name", default="", help="Helps to tell tokens apart on the account page.")
@uses_database
def token(user: str, name: str) -> None:
    """Print a new API token for USER."""
    click.echo(accounts.create_token(user=_find_user(user), name=name[:100])[1])
