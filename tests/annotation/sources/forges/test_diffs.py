"""A diff is whole or absent, and then the pull says why."""

from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.formats.forges.model import Change
from annotation.corpus.formats.forges.patches import patch
from tests.annotation.sources.forges.pulls import (
    DIFF,
    FIRST,
    HUNK,
    PEER,
    ROOT,
    TIP,
    diff,
    inline,
    places,
    pull,
    serve_pr,
)
from tests.annotation.sources.forges.replay import Answer

TOO_LARGE = Answer(406, {"message": "The diff is too large", "errors": [{"code": "too_large"}]})
COMPARED = f"{ROOT}/compare/{TIP}...{FIRST}"
PAY = {"filename": "pay.py", "status": "modified", "changes": 3}


def test_lines_that_github_withholds_are_rebuilt_from_the_two_files(team, server):
    serve_pr(server, comments=[inline(1, PEER, 2)])
    server.routes[f"{COMPARED} diff"] = TOO_LARGE
    server.routes[COMPARED]["files"] = [PAY, {"filename": "logo.png", "status": "added"}]
    server.routes[f"{ROOT}/contents/logo.png {FIRST}"] = b"\x89PNG\0"
    pull(team)
    assert (
        diff(team) == f"{DIFF}diff --git a/logo.png b/logo.png\nnew file mode 100644\nBinary files differ\n"
    )


def test_a_file_that_silently_lost_its_lines_is_found_by_the_totals(team, server):
    serve_pr(server, head={"sha": FIRST}, additions=2, deletions=1)
    server.routes |= {f"{ROOT}/pulls/7 diff": TOO_LARGE, f"{ROOT}/pulls/7/files": [PAY | {"changes": 0}]}
    pull(team)
    assert diff(team) == DIFF


def test_a_list_of_files_that_was_cut_gives_no_diff_until_a_later_pull_gets_it(team, server):
    serve_pr(server, comments=[inline(1, PEER, 2)])
    server.routes[f"{COMPARED} diff"] = TOO_LARGE
    server.routes[COMPARED]["files"] = [PAY | {"filename": f"{n}.py", "patch": HUNK} for n in range(300)]
    assert pull(team)["result"]["without_diff"] == {"acme/shop/7": "only 300 of its files are listed"}
    assert (diff(team), len(places(team))) == ("", 1)
    serve_pr(server, comments=[inline(1, PEER, 2)])
    assert pull(team)["result"]["without_diff"] == {}
    assert diff(team) == DIFF


def test_a_text_with_fewer_files_than_the_pr_is_not_taken(team, server):
    serve_pr(server, changed_files=2)
    server.routes[f"{ROOT}/pulls/7/files"] = [PAY | {"patch": HUNK}]
    assert "only 1 of its files" in pull(team)["result"]["without_diff"]["acme/shop/7"]


def test_a_revision_that_is_gone_is_not_replaced_by_the_last(team, server):
    serve_pr(server, comments=[inline(1, PEER, 2, on="e" * 40)])
    assert "does not give eeeeeeeeee" in pull(team)["result"]["without_diff"]["acme/shop/7"]
    assert (team.project.pulls.get().head_sha, diff(team)) == ("e" * 40, "")


def test_odd_paths_survive():
    paths = [("a b.py", "a b.py"), ('说"明.md', "tab\there"), (None, "new file"), ("gone\\.txt", None)]
    for hunks in ("", HUNK):
        text = "".join(patch(Change(old, new, hunks)) for old, new in paths)
        assert [(f.old_path, f.path) for f, _ in split_diff(text)] == [(o or n, n or o) for o, n in paths]
