from tests.access.rules import (
    LEAD,
    READERS,
    Call,
    url,
)

URLS = {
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
