from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.sources.forges.jobs import PULL
from annotation.sources.forges.order import FORGES
from annotation.sources.services import allowed_urls


@project_page(Role.LEAD)
def forges(request: HttpRequest, member: Membership) -> HttpResponse:
    connections = {connection.kind: connection for connection in member.project.connections.all()}
    cards = [
        {"kind": kind, "title": forge.title, "urls": _offered(kind), "connection": connections.get(kind)}
        for kind, forge in FORGES.items()
    ]
    context = {
        "forges": cards,
        "connected": [card for card in cards if card["connection"]],
        "jobs": member.project.jobs.filter(name=PULL).defer("result").order_by("-id")[:5],
    }
    return render(request, "sources/forges.html", context)


@project_page(Role.LEAD)
def pull_job(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    job = get_object_or_404(member.project.jobs, name=PULL, pk=pk)
    return render(request, "sources/forge_pull.html", {"job": job})


def _offered(kind: str) -> list[str]:
    """Without the other forge's public API, where a slip would send this one's token."""
    others = {forge.public_url for name, forge in FORGES.items() if name != kind}
    return [url for url in allowed_urls() if url not in others]
