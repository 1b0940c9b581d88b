"""What a refused or failed request gets: a page, or JSON under /api/."""

import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from annotation import language
from annotation.language import mark, tr
from annotation.projects.db.outage import Outage, outage_behind

WRONG_ADDRESS = mark(
    "Set REVIEWBENCH_URL to the address in the browser's address bar, and restart the server."
)
OUTAGES = {
    Outage.AWAY: (
        mark("The database is away"),
        mark("The database does not answer. What was saved before is safe. Try again in a moment."),
    ),
    Outage.BUSY: (
        mark("The database is busy"),
        mark("The database is busy, and this was not saved. Try again in a moment."),
    ),
    Outage.FULL: (
        mark("The disk is full"),
        mark(
            "The server's disk is full or takes no writes, so this was not saved. "
            "What was saved before is safe. Tell whoever runs the server, and then try again."
        ),
    ),
}


def _respond(request: HttpRequest, status: int, title: str, detail: str) -> HttpResponse:
    # The labelling page fetches its cards as HTML, and of a refusal shows only the detail.
    from_script = status == 503 and request.headers.get("Sec-Fetch-Dest") == "empty"
    if request.path.startswith("/api/") or from_script:
        return JsonResponse({"detail": detail}, status=status)
    # Rendered without the request, which may have failed before it had a user or a database.
    context = {"title": title, "detail": detail, "status": status, "LANGUAGE_CODE": language.current()}
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if outage_behind(exception):  # Django takes a session that it cannot save for one that was deleted
        return server_error(request)
    if isinstance(exception, DisallowedHost):
        return _respond(request, 400, tr("The site does not know this address"), tr(WRONG_ADDRESS))
    return _respond(request, 400, tr("Bad request"), tr("The request was too large or could not be read."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, 403, tr("Not with your role"), str(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = tr("There is nothing here, or it is in a project that you are not in.")
    return _respond(request, 404, tr("Not found"), detail)


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := outage_behind(sys.exception()):
        response = _respond(request, 503, *map(tr, OUTAGES[outage]))
        response["Retry-After"] = "5"
        return response
    return _respond(request, 500, tr("Something went wrong"), tr("The server's log has the cause."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    wrong_address = reason.startswith(("Origin", "Referer"))
    detail = tr(WRONG_ADDRESS) if wrong_address else tr("Go back, reload the page and send it again.")
    return _respond(request, 403, tr("The form was not accepted"), detail)
