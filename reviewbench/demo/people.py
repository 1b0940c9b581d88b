"""The demo's sign-ins. They work only while the server runs with `--demo`."""

import secrets

from django.contrib.auth.hashers import make_password

from annotation.projects.models import ApiToken, Role, User

CAST = {
    "demo-lead": Role.LEAD,
    "demo-annotator-1": Role.ANNOTATOR,
    "demo-annotator-2": Role.ANNOTATOR,
    "demo-arbitrator": Role.ARBITRATOR,
    "demo-viewer": Role.VIEWER,
}


def open_sign_ins() -> dict[str, str]:
    """A new password for each."""
    passwords = {name: secrets.token_hex(6) for name in CAST}
    for name, password in passwords.items():
        User.objects.filter(username=name, is_demo=True).update(
            is_active=True, password=make_password(password)
        )
    return passwords


def close_sign_ins() -> None:
    User.objects.filter(is_demo=True).update(is_active=False, password=make_password(None))
    ApiToken.objects.filter(user__is_demo=True).delete()
