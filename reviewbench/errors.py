"""What a refused or failed request gets: a page, or JSON under /api/."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

WRONG_ADDRESS = "Set REVIEWBENCH_URL to the address in the browser's address bar, and restart the server."


def _respond(request: HttpRequest, status: int, title: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": detail}, status=status)
    # Rendered without the request, which may have failed before it had a user or a database.
    return HttpResponse(render_to_string("error.html", {"title": title, "detail": detail}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return _respond(request, 400, "The site does not know this address", WRONG_ADDRESS)
    return _respond(request, 400, "Bad request", "The request was too large or could not be read.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, 403, "Not with your role", str(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(
        request, 404, "Not found", "There is nothing here, or it is in a project that you are not in."
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return _respond(request, 500, "Something went wrong", "The server's log has the cause.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    wrong_address = reason.startswith(("Origin", "Referer"))
    detail = WRONG_ADDRESS if wrong_address else "Go back, reload the page and send it again."
    return _respond(request, 403, "The form was not accepted", detail)
