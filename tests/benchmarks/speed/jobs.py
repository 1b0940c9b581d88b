"""The work that the site hands to its worker, from the request to the result."""

import time

from django.core.files import File
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from annotation.projects.models import Job
from tests.benchmarks.speed.meter import measured


def finish_all():
    while Job.objects.filter(state__in=Job.UNFINISHED).exists():
        time.sleep(0.05)
    assert not Job.objects.filter(state=Job.State.FAILED).values_list("name", "error")


def upload(lead, slug, folder):
    body = encode_multipart(BOUNDARY, {path.stem: File(path.open("rb")) for path in folder.iterdir()})
    status, content = lead.send("POST", f"/api/projects/{slug}/imports/", body, MULTIPART_CONTENT)
    assert status == 202, content
    finish_all()


def rescore(lead):
    minutes = lead.api("GET", "projects/gold/")["minutes_read"]
    lead.api("PATCH", "projects/gold/", {"minutes_read": minutes + 1})
    finish_all()


def on_the_gold_set(lead, pid):
    def job(what, path, body):
        with measured("job", what, pid):
            lead.api("POST", f"projects/gold/{path}", body)
            finish_all()

    with measured("job", "leaderboard with intervals", pid):
        rescore(lead)
    job("report as an HTML file", "leaderboard/files/", {"format": "html"})
    job("freeze a release", "releases/", {"name": str(time.time_ns())})
    release = lead.api("GET", "projects/gold/releases/")["results"][0]["id"]
    job("compare it with the gold set", "releases/comparisons/", {"before": release})
    job("draw 200 defects to verify", "verification/sample/", {"size": 200})
    with measured("API", "export", pid):
        assert lead.send("GET", "/api/projects/gold/export/")[0] == 200


def redact(lead, slug, pid):
    lead.api("POST", f"projects/{slug}/redaction/rules/", {"kind": "term", "values": ["conbat"]})
    with measured("job", "mask a new term in them", pid):
        lead.api("POST", f"projects/{slug}/redaction/apply/", {})
        finish_all()
