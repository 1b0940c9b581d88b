"""Who may use each URL. A new URL, or a new method on one, fails the walk until it is listed here."""

from dataclasses import dataclass, field

ANYONE = frozenset({"stranger", "outsider", "lead", "first", "second", "arbitrator", "viewer"})
SIGNED_IN = ANYONE - {"stranger"}
MEMBERS = SIGNED_IN - {"outsider"}
LEAD = frozenset({"lead"})
READERS = LEAD | {"viewer"}
ANNOTATORS = frozenset({"first", "second"})
WORKERS = MEMBERS - {"viewer"}


@dataclass
class Call:
    allowed: frozenset
    body: dict = field(default_factory=dict)
    status: int | None = None  # for the allowed, where it is no plain success


@dataclass
class Url:
    calls: dict
    pk: str | None = None  # which of the world's ids fills the URL's `pk`
    judging: bool = False  # people use it while they judge, so it names no reviewer even to a lead


def url(pk=None, judging=False, **calls):
    return Url(
        {method: call if isinstance(call, Call) else Call(call) for method, call in calls.items()},
        pk,
        judging,
    )


REASON, TEXT = {"reason": "because"}, {"text": "why?"}
# A body that every edit of a PR accepts, so that a lead gets as far as the check of its version.
_TEXTS = dict.fromkeys(("version", "defect_id", "into", "description", "reproduction", "reason"), "stale")
STALE_EDIT = Call(LEAD, {**_TEXTS, "comment": 1, "comments": [1], "label": "S", "method": "test"}, 409)

URLS = {
    "health": url(get=ANYONE),
    "api-schema": url(get=ANYONE),
    "setup": url(get=Call(ANYONE, status=302)),
    "login": url(get=ANYONE),
    "logout": url(post=Call(SIGNED_IN, status=302)),
    "invitation": url(get=ANYONE),
    "home": url(get=Call(SIGNED_IN, status=302)),
    "projects": url(get=SIGNED_IN),
    "account": url(get=SIGNED_IN),
    "api-tokens": url(get=SIGNED_IN, post=SIGNED_IN),
    "api-token": url("token", delete=frozenset({"first"})),
    "api-projects": url(get=SIGNED_IN, post=Call(LEAD | {"outsider"}, {"slug": "new"})),
    # A project and its people
    "project": url(judging=True, get=MEMBERS),
    "people": url(get=LEAD),
    "settings": url(get=LEAD),
    "api-project": url(get=MEMBERS, patch=Call(LEAD, {"name": "New"})),
    "api-members": url(get=LEAD, post=Call(LEAD, {"username": "new", "roles": ["viewer"]})),
    "api-member": url("invited", patch=Call(LEAD, {"active": False})),
    "api-invitation": url("invited", post=LEAD),
    "api-jobs": url(get=LEAD),
    "api-job": url("job", get=LEAD),
    # Data
    "data": url(get=LEAD),
    "import": url("job", get=LEAD),
    "api-imports": url(post=Call(LEAD, status=415)),
    "api-runs": url(get=LEAD),
    "api-run": url("run", patch=Call(LEAD, {"kind": "live"})),
    "api-run-labels": url("run", delete=LEAD),
    "api-export": url(get=LEAD),
    "redaction": url(get=LEAD),
    "api-redaction": url(get=LEAD, put=Call(LEAD, {"kinds": [], **REASON})),
    "api-redaction-rules": url(post=Call(LEAD, {"kind": "term", "values": ["falcon"]})),
    "api-redaction-rule": url("redaction-rule", delete=LEAD),
    "api-redaction-preview": url(get=LEAD),
    "api-redaction-apply": url(post=LEAD),
    # Models. The world has no endpoint.
    "model": url(get=LEAD),
    "model-run": url("model-run", get=LEAD),
    "api-model": url(get=Call(LEAD, status=404), put=Call(LEAD, status=400), delete=LEAD),
    "api-model-runs": url(post=Call(LEAD, {"model": "m"}, 409)),
    # GitHub and GitLab. The world's connection is to a server that the operator no longer allows.
    "forges": url(get=LEAD),
    "forge-pull": url("forge-pull", get=LEAD),
    "api-forge": url(get=LEAD, put=Call(LEAD, status=400), delete=LEAD),
    "api-forge-pulls": url(post=Call(LEAD, {"forge": "github", "repository": "a/b", "numbers": [1]}, 409)),
    # Work. `queue` is each person's own, and so is the task; a person with neither tries another's.
    "work": url(judging=True, get=WORKERS),
    "next-card": url(judging=True, post=WORKERS),
    "card": url("task", True, get=WORKERS),
    "task-diff": url("task", True, get=WORKERS),
    "api-next": url(judging=True, post=WORKERS),
    "api-queue": url(judging=True, get=WORKERS),
    "api-task": url("task", True, get=WORKERS),
    "api-task-diff": url("task", True, get=WORKERS),
    "api-answer": url("task", True, put=Call(WORKERS, {"label": "S", **REASON})),
    "api-lease": url("task", True, post=WORKERS),
    "api-skip": url("task", True, post=Call(WORKERS, REASON)),
    "api-question": url("dispute", True, post=Call(frozenset({"arbitrator"}), TEXT)),
    "disputes": url(judging=True, get=ANNOTATORS),
    "api-disputes": url(judging=True, get=ANNOTATORS),
    "api-dispute": url("dispute", True, get=ANNOTATORS),
    "api-replies": url("dispute", True, post=Call(ANNOTATORS, TEXT)),
    "api-concession": url("dispute", True, post=ANNOTATORS),
    # Leading
    "batches": url(judging=True, get=LEAD),
    "batch": url(judging=True, get=LEAD),
    "exclusions": url(judging=True, get=LEAD),
    "history": url(get=LEAD),
    "api-batches": url(judging=True, get=MEMBERS, post=LEAD),
    "api-batch": url(judging=True, get=LEAD, patch=Call(LEAD, {"note": "careful"})),
    "api-restart": url(post=Call(LEAD, status=409)),
    "api-open": url(post=LEAD),
    "api-cancel": url(post=Call(LEAD, REASON)),
    "api-spot-checks": url(get=LEAD),
    "api-leases": url(get=LEAD),
    "api-user-leases": url(delete=LEAD),
    "api-exclusions": url(judging=True, get=LEAD, post=Call(LEAD, {"pattern": "none", **REASON})),
    "api-exclusion": url("comment", delete=LEAD),
    "api-flags": url(judging=True, get=LEAD),
    "api-flag": url("comment", delete=LEAD),
    "api-history": url(get=LEAD),
    # The gold set
    "pulls": url(get=READERS),
    "next-pull": url(get=Call(READERS, status=302)),
    "pull": url("pull", get=READERS),
    "pull-diff": url("pull", get=READERS),
    "verification": url(get=READERS),
    "next-defect": url(get=Call(READERS, status=302)),
    "releases": url(get=READERS),
    "release": url("release", get=READERS),
    "release-comparison": url("release-comparison", get=READERS),
    "api-pulls": url(get=READERS),
    "api-pull": url("pull", get=READERS),
    "api-pull-diff": url("pull", get=READERS),
    "api-confirmation": url("pull", post=STALE_EDIT),
    "api-merge": url("pull", post=STALE_EDIT),
    "api-split": url("pull", post=STALE_EDIT),
    "api-move": url("pull", post=STALE_EDIT),
    "api-pull-defects": url("pull", post=STALE_EDIT, patch=STALE_EDIT),
    "api-verify": url("pull", post=STALE_EDIT),
    "api-withdrawal": url("pull", post=STALE_EDIT),
    "api-reopening": url("pull", post=STALE_EDIT),
    "api-correction": url("pull", post=STALE_EDIT),
    "api-retirement": url("pull", post=STALE_EDIT),
    "api-reinstatement": url("pull", post=STALE_EDIT),
    "api-verification": url(get=READERS),
    "api-verification-queue": url(get=READERS),
    "api-verification-sample": url(post=Call(LEAD, {"size": 1})),
    "api-releases": url(get=READERS, post=Call(LEAD, {"name": "new"})),
    "api-release": url("release", get=READERS),
    "api-release-export": url("release", get=LEAD),
    "api-release-comparisons": url(post=Call(READERS, status=400)),
    "api-release-comparison": url("release-comparison", get=READERS),
    # Git history
    "clone": url(get=LEAD),
    "fixes": url(judging=True, get=LEAD),
    "second-look": url(judging=True, get=LEAD),
    "api-clones": url(get=LEAD),
    "api-clone-readings": url(post=Call(LEAD, {"clone": "unlisted"}, 400)),
    "api-fix-searches": url(post=Call(LEAD, {"clone": "unlisted"}, 400)),
    "api-drift": url(get=LEAD),
    "api-fixes": url(judging=True, get=LEAD),
    "api-fix-acceptance": url("fix", post=Call(LEAD, {"severity": "high", "fix_size": "S"})),
    "api-fix-dismissal": url("fix", post=LEAD, delete=Call(LEAD, status=409)),
    "api-second-looks": url(judging=True, get=LEAD),
    "api-second-look": url("comment", post=Call(LEAD, {"label": "S"}, 409)),
    # Reports
    "leaderboard": url(get=READERS),
    "api-leaderboard": url(get=READERS),
    "api-in-progress": url(get=READERS),
    "estimates": url(get=READERS),
    "api-matcher": url(get=LEAD, put=Call(LEAD, {"model": ""})),
    "api-estimates": url(get=READERS),
    "api-uncertain-batches": url(judging=True, post=LEAD),
    "api-report-overview": url(get=READERS),
    **{
        f"{prefix}report-{page}": url(get=READERS)
        for prefix in ("", "api-")
        for page in ("reviewer", "compare", "comments", "defects", "prs")
    },
    "api-report-files": url(post=Call(READERS, {"format": "csv"})),
    "report-file": url("report-file", get=READERS),
    "api-report-file": url("report-file", get=READERS),
    "api-report-download": url("report-file", get=READERS),
}
