from annotation.guideline.models import Precedent
from annotation.workflow.models import Queue, Task
from tests.access.markers import MARKUP
from tests.access.rules import LEAD, MEMBERS, Call, url

ARBITRATORS = LEAD | {"arbitrator"}
DRAFT = {"text": "A new rule", "note": "why", "base": 1}

URLS = {
    "guideline": url(judging=True, get=MEMBERS),
    "guideline-news": url(judging=True, get=MEMBERS),
    "guideline-history": url(get=MEMBERS),
    "guideline-edit": url(get=LEAD),
    "guideline-preview": url(post=LEAD),
    "api-guideline": url(get=MEMBERS, put=Call(LEAD, {**DRAFT, "base": 2})),
    "api-guideline-read": url(post=Call(MEMBERS, {"version": 2})),
    "api-guideline-merge": url(post=Call(LEAD, DRAFT)),
    "api-guideline-versions": url(get=MEMBERS),
    "api-guideline-version": url(get=MEMBERS),
    # Precedents
    "precedents": url(judging=True, get=MEMBERS),
    "precedents-found": url(judging=True, get=MEMBERS),
    "standing-rulings": url(judging=True, get=ARBITRATORS),
    "api-precedents": url(judging=True, get=MEMBERS),
    "api-standing-rulings": url(judging=True, get=ARBITRATORS),
    "api-precedent": url("own-ruling", put=frozenset({"arbitrator"}), delete=frozenset({"arbitrator"})),
    # Labelling again
    "label-again": url(judging=True, get=LEAD),
    "api-matching-labels": url(judging=True, get=LEAD, post=Call(LEAD, {"reason": "because", "label": "F"})),
}


def furnish(world):
    """A second version, and a precedent from the batch under spot check, which nobody may find."""
    team = world.team
    team.lead.ok("put", "guideline/", {"text": f"# {MARKUP}\n\n{MARKUP} now", "note": MARKUP, "base": 1})
    ruling = Task.objects.filter(
        queue=Queue.ARBITRATION, reason__startswith="ruling-under-spot-check"
    ).first()
    team.arbitrator.ok("put", f"precedents/{ruling.pk}/", {"rule": ruling.reason})
    world.ids["own-ruling"] = Precedent.objects.get().ruling_id
