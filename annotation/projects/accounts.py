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


def invite(user: User) -> str:
    """The path of a new invitation link, which replaces any earlier one."""
    secret = secrets.token_urlsafe(24)
    fields = {"digest": _digest(secret), "expires_at": timezone.now() + INVITATION_LIFE}
    Invitation.objects.update_or_create(user=user, defaults=fields)
    return reverse("invitation", args=[secret])


def invited_user(secret: str) -> User | None:
    current = {"invitation__digest": _digest(secret), "invitation__expires_at__gt": timezone.now()}
    return User.objects.filter(is_active=True, **current).first()


@transaction.atomic
def accept_invitation(*, user: User, password: str) -> bool:
    """Whether the link was still unused."""
    unused, _ = Invitation.objects.filter(user=user).delete()
    if unused:
        user.set_password(password)
        user.save(update_fields=["password"])
    return bool(unused)


def create_token(*, user: User, name: str = "") -> tuple[ApiToken, str]:
    secret = f"rb_{secrets.token_hex(24)}"
    return ApiToken.objects.create(user=user, name=name, digest=_digest(secret)), secret


@prepared
def _holder(digest: str) -> QuerySet[User]:
    return User.objects.filter(tokens__digest=digest, is_active=True)


def token_user(secret: str) -> User | None:
    return next(iter(_holder(_digest(secret))), None)
