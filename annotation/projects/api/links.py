from urllib.parse import urlsplit

from django.conf import settings
from rest_framework.request import Request


def public_link(request: Request, url: str) -> str:
    """Behind a proxy, the request's own scheme and host are not those at which people reach the site."""
    if not settings.PUBLIC_URL:
        return request.build_absolute_uri(url)
    return settings.PUBLIC_URL + urlsplit(url)._replace(scheme="", netloc="").geturl()
