from tests.access.rules import (
    ANYONE,
    LEAD,
    MEMBERS,
    SIGNED_IN,
    Call,
    url,
)

URLS = {
    "health": url(get=ANYONE),
    "api-schema": url(get=ANYONE),
    "language": url(post=Call(ANYONE, status=302)),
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
}
