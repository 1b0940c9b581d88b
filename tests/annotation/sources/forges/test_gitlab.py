"""What is particular to GitLab."""

from tests.annotation.sources.forges.pulls import (
    DIFF,
    FIRST,
    FORK,
    HUNK,
    LAST,
    TEXTS,
    TOKEN,
    at,
    diff,
    places,
    pull,
    runs,
)

PROJECT = "projects/acme%2Fweb%2Fshop"
MR = f"{PROJECT}/merge_requests/7"
FILE = {"old_path": "pay.py", "new_path": "pay.py", "diff": f"{HUNK}\n", "collapsed": False}


def said(number, name, line=None, *, on=LAST, hour=10, **more):
    position = line and {"base_sha": FORK, "head_sha": on, "new_path": "pay.py", "new_line": line}
    by = {"id": sum(name.encode()), "username": name}
    return {
        "id": number,
        "author": by,
        "body": "A remark",
        "created_at": at(hour),
        "position": position,
        **more,
    }


def serve_mr(server, *threads, first=None):
    mr = {
        "web_url": f"{server.url[:-4]}/acme/web/shop/-/merge_requests/7",
        "state": "closed",
        "closed_at": at(20),
    }
    mr |= {"diff_refs": {"base_sha": FORK, "head_sha": LAST}, "changes_count": "1"}
    versions = [
        {"id": number, "head_commit_sha": sha, "base_commit_sha": FORK, "created_at": at(hour)}
        for number, sha, hour in [(2, LAST, 12), (1, FIRST, 9)]
    ]
    whole = {"real_size": "1", "diffs": [FILE], "commits": [{"id": FIRST, "message": "Charge the cart"}]}
    server.paging = "header"
    server.routes |= {
        f"{PROJECT}/merge_requests": [mr, mr | {"state": "opened", "web_url": f"{mr['web_url']}0"}],
        MR: mr,
        f"{MR}/discussions": [{"id": str(n), "notes": notes} for n, notes in enumerate(threads)],
        f"{MR}/versions": versions,
        f"{MR}/versions/1": versions[1] | whole | (first or {}),
        **{f"{PROJECT}/repository/files/pay.py/raw {sha}": text for sha, text in TEXTS.items()},
    }


def test_a_note_that_gitlab_moved_to_a_later_version_is_taken_back(team, server):
    thread = [said(1, "project_3_bot_ab12", 5), said(2, "peer-1", 5, hour=11)]
    serve_mr(server, thread, [said(3, "peer-1", 2, on=FIRST)], [said(4, "peer-1", 4, hour=13)])
    job = pull(team, "gitlab", "acme/web/shop", since="2025-03-10")
    pr = team.project.pulls.get()
    assert (pr.pr_id, pr.outcome, pr.head_sha, diff(team)) == ("acme/web/shop/7", "rejected", FIRST, DIFF)
    assert pr.commit_messages == ["Charge the cart"]
    assert places(team) == {"1": ("project_3_bot_ab12", (3, 3), "new"), "3": ("human", (2, 2), "new")}
    assert job["result"]["left_out"]["stale comments"] == 1
    assert {headers["PRIVATE-TOKEN"] for _, _, headers in server.asked} == {TOKEN}


def test_an_approval_is_a_review_and_a_collapsed_file_is_rebuilt(team, server):
    approval = said(1, "peer-1", system=True, body="approved this merge request")
    serve_mr(server, [approval], first={"diffs": [FILE | {"diff": "", "collapsed": True}]})
    pull(team, "gitlab", "acme/web/shop")
    assert (diff(team), places(team)) == (DIFF, {})
    assert runs(team) == {"human": ("human", ["acme/web/shop/7"])}


def test_a_version_past_the_limit_gives_no_diff(team, server):
    serve_mr(server, [said(1, "peer-1", 2, on=FIRST)], first={"real_size": "1+"})
    assert list(pull(team, "gitlab", "acme/web/shop")["result"]["without_diff"]) == ["acme/web/shop/7"]
