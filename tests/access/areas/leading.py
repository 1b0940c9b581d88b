from tests.access.rules import (
    LEAD,
    MEMBERS,
    REASON,
    SIGNED_IN,
    Call,
    url,
)

URLS = {
    # Leading
    "batches": url(judging=True, get=LEAD),
    "batch": url(judging=True, get=LEAD),
    "exclusions": url(judging=True, get=LEAD),
    "history": url(get=LEAD),
    "api-batches": url(judging=True, get=MEMBERS, post=LEAD),
    "api-batch": url(judging=True, get=LEAD, patch=Call(LEAD, {"note": "careful"})),
    "api-relabellings": url(post=Call(LEAD, {"comments": [2**40], **REASON}, status=400)),
    "api-waiting": url(judging=True, get=SIGNED_IN),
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
}
