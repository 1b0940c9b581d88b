import logging
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase

logger = logging.getLogger("reviewbench.requests")

Handler = Callable[[HttpRequest], HttpResponseBase]

SLOW = 1.0  # seconds


class LoginRequired(LoginRequiredMiddleware):
    """Django's own reads the session even for a public view, and the status must show without a database."""

    def process_view(self, request: HttpRequest, view_func: Any, *arguments: Any) -> Any:
        if getattr(view_func, "login_required", True):
            return super().process_view(request, view_func, *arguments)
        return None


def behind_https(get_response: Handler) -> Handler:
    """A request is secure unless the proxy says otherwise, or a silent one would redirect for ever."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware if settings.SECURE_SSL_REDIRECT else get_response


def logged_requests(get_response: Handler) -> Handler:
    """By route, because a path may hold a secret and a query what someone searched for."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - began
        route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
        level = logging.INFO if seconds >= SLOW else logging.DEBUG
        logger.log(level, "%s %s %s in %.0f ms", request.method, route, response.status_code, 1000 * seconds)
        return response

    return middleware


def private_responses(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware
