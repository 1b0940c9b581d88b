"""A project's stored connections. A secret goes in, and comes out only inside a `Service`."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.crypto import salted_hmac

from annotation.language import mark, tr
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from annotation.sources.models import Connection
from annotation.sources.services.addresses import require_allowed
from annotation.sources.services.client import Service, ServiceError


@transaction.atomic
def connect(
    *, project: Project, by: User | None, kind: str, base_url: str, secret: str | None = None
) -> Connection:
    """Without a `secret` the stored one stays, unless the URL changes: it was given for that URL alone."""
    service = Service(require_allowed(base_url), secret or "")
    lock(project)
    connection = project.connections.filter(kind=kind).first() or Connection(project=project, kind=kind)
    if service.secret or connection.base_url != service.base_url:
        connection.base_url = service.base_url
        connection.sealed_secret = service.secret and _cipher().encrypt(service.secret.encode()).decode()
        connection.save()
        detail = {"kind": kind, "base_url": service.base_url}
        Event.objects.create(project=project, actor=by, action=mark("connected a service"), detail=detail)
    return connection


@transaction.atomic
def disconnect(*, project: Project, by: User | None, kind: str) -> None:
    if project.connections.filter(kind=kind).delete()[0]:
        Event.objects.create(
            project=project, actor=by, action=mark("removed a connection"), detail={"kind": kind}
        )


def stored_service(project: Project, kind: str) -> Service:
    """Asks the operator's list again, since it may have shrunk since the connection was made."""
    if not (connection := project.connections.filter(kind=kind).first()):
        raise ServiceError(tr("This project has no {kind} connection. A lead can make one.", kind=kind))
    try:
        sealed = connection.sealed_secret
        return Service(require_allowed(connection.base_url), sealed and _cipher().decrypt(sealed).decode())
    except ValidationError as error:
        raise ServiceError(error.messages[0]) from None
    except InvalidToken:
        raise ServiceError(
            tr(
                "The stored secret was sealed with another REVIEWBENCH_SECRET_KEY. Enter it again, "
                "and see that the server and its workers have the same key."
            )
        ) from None


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("connection secrets", "", algorithm="sha256").digest()))
