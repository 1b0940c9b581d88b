from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.projects.projects import SCORE
from annotation.vocabulary import LABELS, MEANINGS
from evaluation.reports import leaderboard
from evaluation.scoring import LEFT_OUT


def _mix(run: dict[str, Any], most: int) -> list[dict[str, Any]]:
    """The segments of a bar on which the most talkative run takes the whole width."""
    segments, left = [], 0.0
    for label in LABELS:
        if count := run["labels"][label]:
            width = 100 * count / most
            segments.append(
                {"label": label, "count": count, "x": left, "width": width, "middle": left + width / 2}
            )
            left += width
    return segments


@project_page(Role.VIEWER)
def leaderboard_page(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    latest = leaderboard.latest(project)
    runs = latest.report["runs"]
    most = max((run["comments"] for run in runs), default=0)
    tools = [run for run in runs if run["rank"] and run["kind"] != "human"]
    context = {
        "latest": latest,
        "report": latest.report,
        "runs": [run | {"mix": _mix(run, most)} for run in runs] if most else [],
        "best": tools[0] if tools else None,
        "baseline": next((run for run in runs if run["kind"] == "human"), None),
        "left_out": [(n, LEFT_OUT[what]) for what, n in latest.report.get("left_out", {}).items() if n],
        "in_progress": leaderboard.in_progress(project),
        "job": project.jobs.filter(name=SCORE).last() if latest.pending else None,
        "meanings": MEANINGS,
    }
    return render(request, "reports/leaderboard.html", context)
