"""What must not grow with a project: what its lists read, and the memory of its export."""

import tracemalloc

from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.corpus.importing import import_dataset
from annotation.corpus.records import Comment, Dataset
from tests.cast import P, Team, comment_rows

DIFF = "--- a/cart.py\n+++ b/cart.py\n@@ -1 +1 @@\n-old\n+new\n"
PAGES = ["", "batches/", "data/", "history/", "exclusions/", "leaderboard/", "prs/", "agreement/"]
CALLS = ["batches/", "runs/", "history/", "prs/", "verification/queue/", "leaderboard/pull-requests/"]


def test_no_list_loads_a_diff(team):
    team.queue(comment_rows(2), prs=[{"pr_id": "shop/1", "diff": DIFF}])
    team.accept(P)
    team.queue(comment_rows(2, reviewer="later"))
    team.leaderboard()
    browser = team.lead.browser()

    def loads_a_diff(path):
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(path).status_code == 200, path
        return any('"corpus_difffile"."patch"' in query["sql"] for query in queries)

    lists = [f"/p/shop/{page}" for page in PAGES] + [team.lead.root + call for call in CALLS]
    assert list(filter(loads_a_diff, lists)) == []
    assert loads_a_diff(f"{team.lead.root}prs/{team.project.pulls.get().pk}/diff/")


def peak_of_export(size):
    team = Team(f"size-{size}", roles={"lead": "lead"})
    text = "x" * 2000
    rows = [
        Comment(pr_id=str(n // 100), reviewer="bot", key=str(n), original_comment=text) for n in range(size)
    ]
    import_dataset(project=team.project, dataset=Dataset(comments=rows), by=None)
    response = team.lead.call("get", "export/")
    tracemalloc.start()
    try:
        assert sum(map(len, response.streaming_content)) > size
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_an_export_three_times_as_large_takes_no_more_memory(db):
    assert peak_of_export(12_000) < 1.5 * peak_of_export(4000)
