"""The site's address, for links that a command prints."""

from django.conf import settings

DEFAULT = "http://127.0.0.1:8000"


def remember(url: str) -> None:
    (settings.HOME / "address").write_text(url)


def site_url() -> str:
    """The public URL, else where the server last listened."""
    last = settings.HOME / "address"
    return settings.PUBLIC_URL or (last.read_text() if last.exists() else DEFAULT)
