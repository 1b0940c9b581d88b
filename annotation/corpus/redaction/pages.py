from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.corpus.redaction.api import PREVIEW_SECONDS
from annotation.corpus.redaction.changes import REDACT
from annotation.corpus.redaction.masking import built_in, rules
from annotation.corpus.redaction.policy import policy_of
from annotation.corpus.redaction.preview import preview
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role


@project_page(Role.LEAD)
def redaction(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    policy = policy_of(project)
    drafts = sum(not entry["applied"] for entry in policy.rules)
    context = {
        "kinds": [(kind, name, kind not in policy.kinds_off) for kind, name in built_in.KINDS.items()],
        "some_off": bool(policy.kinds_off),
        "rule_kinds": rules.KINDS,
        "rules": [(entry, rules.KINDS[entry["kind"]]) for entry in policy.rules],
        "drafts": drafts,
        "preview": preview(project, seconds=PREVIEW_SECONDS) if drafts and not policy.pending else None,
        "pending": policy.pending,
        "job": project.jobs.filter(name=REDACT).last(),
    }
    return render(request, "corpus/redaction.html", context)
