from tests.access.rules import ANNOTATORS, LEAD, url

JUDGES = LEAD | {"arbitrator"}

URLS = {
    "agreement": url(judging=True, get=JUDGES),
    "differences": url(judging=True, get=JUDGES),
    "my-results": url(judging=True, get=ANNOTATORS),
    "api-agreement": url(judging=True, get=JUDGES),
    "api-differences": url(judging=True, get=JUDGES),
    "api-my-results": url(judging=True, get=ANNOTATORS),
    "api-overruled": url(judging=True, get=ANNOTATORS),
}
