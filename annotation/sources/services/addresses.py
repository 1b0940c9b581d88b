"""The operator's list of base URLs. It binds leads; the command line is the operator and is not bound."""

import httpx
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, ValidationError

from annotation.language import tr


def clean_url(written: str) -> str:
    """One spelling for each base URL. The error does not repeat it, since it may hold a password."""
    try:
        url = httpx.URL(written.strip())
        if url.scheme in ("http", "https") and url.host and not (url.userinfo or url.query or url.fragment):
            return str(url.copy_with(query=None, fragment=None)).rstrip("/")
    except httpx.InvalidURL, UnicodeError:
        pass
    message = tr("A base URL looks like https://host/path, without a user name, password or query.")
    raise ValidationError({"base_url": message})


def allowed_urls() -> list[str]:
    try:
        return [clean_url(url) for url in settings.SERVICES]
    except ValidationError as error:
        raise ImproperlyConfigured(f"REVIEWBENCH_SERVICES: {error.messages[0]}") from None


def require_allowed(written: str) -> str:
    if (url := clean_url(written)) not in allowed_urls():
        message = tr(
            "This server may not call {url}. Its operator can add it to REVIEWBENCH_SERVICES.", url=url
        )
        raise ValidationError({"base_url": message})
    return url
