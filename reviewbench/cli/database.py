"""What the commands that use the database share. Django is imported only once one of them runs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click
lazy from django.core.exceptions import ImproperlyConfigured, ValidationError
lazy from django.db import Error, OperationalError

lazy from annotation.corpus.records import BadInput
lazy from annotation.projects.db.outage import outage_behind
lazy from annotation.projects.errors import Conflict
lazy from annotation.projects.models import Project
lazy from evaluation.scoring.report.terminal import printable
lazy from reviewbench.startup import configure, prepare


class Refused(click.ClickException):
    exit_code = 2


def uses_database(command: Callable[..., None]) -> Callable[..., None]:
    """Bring the database to the current schema first."""

    @wraps(command)
    def run(**options: Any) -> None:
        prepare()
        command(**options)

    return uses_database_as_it_is(run)


def uses_database_as_it_is(command: Callable[..., None]) -> Callable[..., None]:
    """Start Django first, and report what the user can mend without a traceback."""

    @wraps(command)
    def run(**options: Any) -> None:
        try:
            configure()
            command(**options)
        except BadInput as error:
            lines = [printable(str(problem)) for problem in error.problems]
            raise Refused("\n  ".join(["Nothing was imported.", *lines])) from None
        except ValidationError as error:
            raise Refused(" ".join(error.messages)) from None
        except Error as error:
            if not (isinstance(error, OperationalError) or outage_behind(error)):
                raise
            raise Refused(f"The database does not work: {str(error).strip()}") from None
        except (Conflict, ImproperlyConfigured, OSError) as error:
            raise Refused(str(error)) from None

    return run


def find_project(slug: str) -> Project:
    if project := Project.objects.filter(slug=slug).first():
        return project
    raise Refused(f"There is no project {slug!r}. Create it with `reviewbench project create`.")
