"""Which part of the installation works. Anyone may ask, since nobody can sign in without the database."""

import shutil
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import AnonymousUser
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation.language import mark
from annotation.projects.jobs import pulse
from annotation.projects.jobs.broker import BrokerDown
from annotation.projects.models import Job, Role, User

LITTLE_SPACE = 100 << 20
JOBS_SHOWN = 50

PARTS = {
    "database": mark("Database"),
    "broker": mark("Broker (Redis)"),
    "worker": mark("Worker"),
    "disk": mark("Data folder"),
}
STATES = {
    "ok": (mark("Healthy"), "good"),
    "down": (mark("Down"), "bad"),
    "low": (mark("Nearly full"), "warn"),
    "unknown": (mark("Unknown"), ""),
    "unused": (mark("Not used"), ""),
}
MEANINGS = {
    ("database", "ok"): mark("It holds every label, account and job."),
    ("database", "down"): mark("Nobody can sign in or label until it is back. What was saved is safe."),
    ("broker", "ok"): mark("It wakes a worker when there is a job."),
    ("broker", "down"): mark("Labelling goes on. Imports and reports wait, and start when it is back."),
    ("broker", "unused"): mark("The server does its own jobs."),
    ("worker", "ok"): mark("It runs imports, leaderboards and reports."),
    ("worker", "down"): mark("Labelling goes on. Imports and reports wait until a worker is started."),
    ("worker", "unknown"): mark("Workers report through the broker."),
    ("disk", "ok"): mark("Its disk has room."),
    ("disk", "low"): mark("Its disk has less than 100 MB left. Make room before writes are refused."),
}


def check() -> dict[str, str]:
    parts = {"database": "ok", "broker": "ok" if settings.REDIS_URL else "unused"}
    try:
        User.objects.exists()  # from a table, since SQLite answers SELECT 1 without opening its file
    except Error:
        parts["database"] = "down"
    try:
        parts["worker"] = "ok" if pulse.is_beating() else "down"
    except BrokerDown:
        parts |= {"broker": "down", "worker": "unknown"}
    parts["disk"] = "low" if shutil.disk_usage(settings.HOME).free < LITTLE_SPACE else "ok"
    well = set(parts.values()) <= {"ok", "unused"}
    return {"status": "ok" if well else "degraded" if parts["database"] == "ok" else "down", **parts}


def _code(found: dict[str, str]) -> int:
    """Restarting the server, or routing around it, would mend nothing else."""
    return 503 if found["status"] == "down" else 200


@login_not_required
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    found = check()
    return JsonResponse(found, status=_code(found))


@login_not_required
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    found = check()
    if found["database"] == "down":
        request.user = AnonymousUser()
    rows = [(name, *STATES[found[part]], MEANINGS[part, found[part]]) for part, name in PARTS.items()]
    context: dict[str, Any] = {"status": found["status"], "rows": rows}
    if isinstance(request.user, User):
        led = [member.project_id for member in request.user.memberships.all() if member.can(Role.LEAD)]
        jobs = Job.objects.filter(project__in=led, state__in=Job.UNFINISHED).select_related("project")
        context |= {"leads": bool(led), "jobs": jobs.order_by("id")[:JOBS_SHOWN]}
    return render(request, "status/status.html", context, status=_code(found))
