"""Who is in a project, and in which roles."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal

from annotation.language import mark, tr
from annotation.projects import accounts
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Event, Membership, Project, Role, User

# Sent with `member` and `by`, inside the transaction, so that the workflow can free their leases.
member_changed = Signal()


@transaction.atomic
def add_member(*, project: Project, username: str, roles: Collection[str], by: User | None) -> Membership:
    """Add the roles to any that the person holds, creating the user if the name is new."""
    lock(project)
    user = accounts.get_or_create_user(username)
    if user.is_demo and not project.is_demo:
        raise ValidationError({"username": tr("A demo sign-in cannot join a real project.")})
    member, _ = Membership.objects.get_or_create(project=project, user=user)
    held = member.roles if member.active else []
    change_member(member=member, roles={*held, *roles}, active=True, by=by)
    return member


@transaction.atomic
def change_member(
    *, member: Membership, by: User | None, roles: Collection[str] | None = None, active: bool | None = None
) -> None:
    lock(member.project)
    member.refresh_from_db(fields=["roles", "active"])
    before, was_lead = (member.roles, member.active), member.can(Role.LEAD)
    if roles is not None:
        member.roles = [role for role in Role.values if role in roles]
    if active is not None:
        member.active = active
    if (member.roles, member.active) == before:
        return
    member.save()
    if was_lead and not any(other.can(Role.LEAD) for other in member.project.members.all()):
        raise Conflict(tr("A project needs a lead. Make someone else a lead first."))
    Event.objects.create(
        project=member.project,
        actor=by,
        action=mark("set roles") if member.active else mark("deactivated"),
        detail={"user": member.user.username, "roles": member.roles},
    )
    member_changed.send(Membership, member=member, by=by)


@transaction.atomic
def password_link(*, member: Membership, by: User) -> str:
    """The path of a link at which the member chooses a password, for the first time or anew."""
    if not accounts.may_invite(lead=by, user=member.user):
        raise Conflict(
            tr(
                "You can issue a link only for another person, and only if you lead all their projects. "
                "The operator can issue one with `reviewbench member reset-password`."
            )
        )
    if not accounts.is_unused(member.user):
        detail = {"user": member.user.username}
        Event.objects.create(
            project=member.project, actor=by, action=mark("issued a password link"), detail=detail
        )
    return accounts.invite(member.user, lead=by)
