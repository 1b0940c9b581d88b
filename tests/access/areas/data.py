from tests.access.rules import (
    LEAD,
    REASON,
    Call,
    url,
)

URLS = {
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
}
