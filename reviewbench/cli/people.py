"""Projects, members and tokens."""

import click

from reviewbench.cli.database import Refused, find_project, uses_database


@click.group()
def project() -> None:
    """Create projects."""


@project.command("create")
@click.argument("slug")
@click.option("--name", default="", help="What pages call it. Default: SLUG.")
@uses_database
def create_project(slug: str, name: str) -> None:
    """Create a project. Give it a lead with `member add`."""
    from annotation.projects import projects

    projects.create_project(slug=slug, name=name)
    click.echo(f"Created {slug}. Next: reviewbench member add {slug} USER --role lead")


@click.group()
def member() -> None:
    """Add people to a project."""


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
    from annotation.projects import accounts, members
    from reviewbench.addresses import site_url

    person = members.add_member(project=find_project(slug), username=user, roles=roles, by=None).user
    purpose = (
        "has a password already; this link replaces it"
        if person.has_usable_password()
        else "can sign in here"
    )
    click.echo(f"{person.username} {purpose}, once, within {accounts.INVITATION_LIFE.days} days:", err=True)
    click.echo(site_url() + accounts.invite(person))


@click.command()
@click.argument("user")
@click.option("--name", default="", help="Helps to tell tokens apart on the account page.")
@uses_database
def token(user: str, name: str) -> None:
    """Print a new API token for USER."""
    from annotation.projects import accounts
    from annotation.projects.models import User

    if not (person := User.objects.named(user).filter(is_active=True).first()):
        raise Refused(f"There is no user {user!r}. Create one with `reviewbench member add`.")
    click.echo(accounts.create_token(user=person, name=name[:100])[1])
