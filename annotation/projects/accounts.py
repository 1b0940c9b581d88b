"""Users, their invitation links and their API tokens. Only the hash of a secret is stored."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotation.projects.db.prepared import prepared
from annotation.projects.models import ApiToken, Invitation, Role, User

INVITATION_LIFE = timedelta(days=7)
RESET_LIFE = timedelta(hours=24)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def name_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """What failed sign-ins are counted by. Letter case must not buy more attempts."""
    return User.normalize_username((credentials or request.POST).get("username", "")).lower()


def is_first_run() -> bool:
    return not User.objects.filter(is_demo=False).exists()


def setup_key() -> str:
    """Shows that whoever creates the first account can read the server's output."""
    return salted_hmac("setup", "", algorithm="sha256").hexdigest()[:20]


def may_create_projects(user: User) -> bool:
    leads = any(member.can(Role.LEAD) for member in user.memberships.filter(project__is_demo=False))
    return user.is_founder or leads


def get_or_create_user(username: str) -> User:
    if user := User.objects.named(username).first():
        return user
    user = User(username=username)
    user.set_unusable_password()
    user.full_clean()
    user.save()
    return user


def is_unused(user: User) -> bool:
    return not (user.has_usable_password() or user.tokens.exists())


def may_invite(*, lead: User, user: User) -> bool:
    """A link's holder becomes the user, so a lead gets one only for an account that opens nothing more."""
    if user == lead or user.is_founder:
        return False
    led = {member.project_id for member in lead.memberships.all() if member.can(Role.LEAD)}
    return {member.project_id for member in user.memberships.all()} <= led


def invite(user: User, *, lead: User | None = None) -> str:
    """The path of a new link for choosing a password, which replaces any earlier one."""
    secret = secrets.token_urlsafe(24)
    life = RESET_LIFE if user.has_usable_password() else INVITATION_LIFE
    fields = {"digest": _digest(secret), "expires_at": timezone.now() + life, "lead": lead}
    Invitation.objects.update_or_create(user=user, defaults=fields)
    return reverse("invitation", args=[secret])


def invited_user(secret: str) -> User | None:
    """A lead's link dies when the user joins another's project, or the lead ceases to be one."""
    current = Invitation.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    link = current.filter(digest=_digest(secret)).first()
    return link.user if link and (not link.lead or may_invite(lead=link.lead, user=link.user)) else None


def cancel_invitation(user: User) -> bool:
    """Whether there was one."""
    return bool(Invitation.objects.filter(user=user).delete()[0])


@transaction.atomic
def accept_invitation(*, user: User, password: str) -> bool:
    """Whether the link was still unused. Django ends all sessions that began under another password."""
    if unused := cancel_invitation(user):
        user.set_password(password)
        user.save(update_fields=["password"])
    return unused


def create_token(*, user: User, name: str = "") -> tuple[ApiToken, str]:
    secret = f"rb_{secrets.token_hex(24)}"
    return ApiToken.objects.create(user=user, name=name, digest=_digest(secret)), secret


@prepared
def _holder(digest: str) -> QuerySet[User]:
    return User.objects.filter(tokens__digest=digest, is_active=True)


def token_user(secret: str) -> User | None:
    return next(iter(_holder(_digest(secret))), None)
