"""Every page and endpoint that can be read. The list is that of the access tests, so none is forgotten."""

from urllib.parse import urlencode

from django.urls import reverse

from annotation.projects.models import Project
from tests.access.urls import URLS, routes
from tests.benchmarks.speed.meter import repeated, show, spread

PARAMETERS = {
    "report-reviewer": {"reviewer": "reviewer-1"},
    "report-compare": {"a": "reviewer-1", "b": "reviewer-2"},
    "report-comments": {"reviewer": "reviewer-1", "label": "F"},
    "report-defects": {"reviewer": "reviewer-1"},
    "report-prs": {"reviewer": "reviewer-1"},
}
DOWNLOADS = ("api-export", "api-release-export", "api-report-download", "api-schema")


def _middle(rows):
    ids = rows.order_by("id").values_list("id", flat=True)
    return ids[ids.count() // 2] if ids.exists() else None


def _paths(project, task):
    ids = {"task": task, "pull": _middle(project.pulls), "release": _middle(project.releases)}
    ids["job"] = _middle(project.jobs)
    given = {"slug": project.slug, "number": 1, "queue": "labeling", "forge": "github"}
    for name, _, needed in routes():
        values = given | {"pk": ids.get(URLS[name].pk)}
        if "get" in URLS[name].calls and name not in DOWNLOADS and all(map(values.get, needed)):
            query = urlencode(PARAMETERS.get(name.removeprefix("api-"), {}))
            yield name, f"{reverse(name, kwargs={key: values[key] for key in needed})}?{query}"


def everything(lead, annotator):
    """Each URL is timed in both projects. The slower one is shown, slowest first."""
    task, worst = annotator.api("POST", "projects/open/queues/labeling/next/")["id"], {}
    for project in Project.objects.filter(slug__in=["open", "gold"]):
        for name, path in _paths(project, task):
            reader = lead if lead.send("GET", path)[0] < 400 else annotator
            statuses = []

            def read(reader=reader, path=path, statuses=statuses):
                statuses.append(reader.send("GET", path)[0])

            seconds = repeated(read, 2)
            seconds += repeated(read, 2 if sum(seconds) > 1 else 18 if sum(seconds) > 0.06 else 8)
            assert max(statuses) < 500, path
            if max(statuses) < 400:
                worst[name] = max(worst.get(name, []), sorted(seconds, reverse=True), key=lambda s: s[1:2])
    for name, seconds in sorted(worst.items(), key=lambda item: -item[1][1]):
        show("API" if name.startswith("api-") else "page", name.removeprefix("api-"), spread(seconds))
    left = sorted(name for name, entry in URLS.items() if "get" in entry.calls and name not in worst)
    show("", "not timed here", ", ".join(left))
