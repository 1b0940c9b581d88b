"""A made-up repository as GitHub would serve it, and pulling it as a lead would."""

from django.test import override_settings

from annotation.sources import services
from annotation.sources.forges.jobs import PULL
from tests.cast import run_waiting

TOKEN = "token-for-tests"
ROOT = "repos/acme/shop"
# The base branch has moved on to TIP since the PR left it at FORK. FIRST was reviewed, and LAST merged.
FORK, TIP, FIRST, LAST = (letter * 40 for letter in "abcd")
HUNK = """@@ -1,4 +1,5 @@
 def pay(cart):
-    check(cart)
+    total = cart.sum
+    charge(total)
     log()
     done()"""
DIFF = f"diff --git a/pay.py b/pay.py\n--- a/pay.py\n+++ b/pay.py\n{HUNK}\n"
TEXTS = {
    FORK: b"def pay(cart):\n    check(cart)\n    log()\n    done()\n",
    FIRST: b"def pay(cart):\n    total = cart.sum\n    charge(total)\n    log()\n    done()\n",
    LAST: b"import tax\n\ndef pay(cart):\n    total = tax(cart)\n    charge(total)\n    log()\n    done()\n",
}


def user(number, login, kind="User"):
    return {"id": number, "login": login, "type": kind}


AUTHOR, SENIOR, PEER = user(1, "author-1"), user(2, "senior-1"), user(3, "peer-1")
RABBIT = user(4, "coderabbitai[bot]", "Bot")


def at(hour):
    return f"2025-03-10T{hour:02}:00:00Z"


def inline(number, by, line, *, on=FIRST, hour=10, **more):
    place = {"path": "pay.py", "original_commit_id": on, "original_line": line, "side": "RIGHT"}
    return {"id": number, "user": by, "body": f"remark {number}", "created_at": at(hour), **place, **more}


def review(number, by, body="", *, on=FIRST, hour=10):
    return {"id": number, "user": by, "body": body, "commit_id": on, "submitted_at": at(hour)}


def note(number, by, body, hour=10):
    return {"id": number, "user": by, "body": body, "created_at": at(hour)}


def commit(sha, message, hour):
    return {"sha": sha, "commit": {"message": message, "committer": {"date": at(hour)}}}


def serve_pr(server, number=7, comments=(), reviews=(), notes=(), day="2025-03-11", **more):
    """Adds the PR or replaces it."""
    own, moment = f"{ROOT}/pulls/{number}", f"{day}T12:00:00Z"
    pr = {"url": f"{server.url}/{own}", "state": "closed", "title": "Pay", "user": AUTHOR}
    pr |= {"base": {"sha": TIP}, "head": {"sha": LAST}, "changed_files": 1}
    pr |= {"merged_at": moment, "closed_at": moment, "updated_at": moment, **more}
    commits = [commit(FIRST, "Charge the cart", 9), commit(LAST, "Add the forgotten tax", 12)]
    files = [{"filename": "pay.py", "status": "modified", "changes": 3, "patch": HUNK}]
    listed = [pr, *(other for other in server.routes.get(f"{ROOT}/pulls", []) if other["url"] != pr["url"])]
    fork = {"merge_base_commit": {"sha": FORK}}
    server.routes |= {
        f"{ROOT}/pulls": sorted(listed, key=lambda each: each["updated_at"], reverse=True),
        own: pr,
        f"{own} diff": DIFF.replace("cart.sum", "tax(cart)").encode(),
        f"{own}/comments": list(comments),
        f"{own}/reviews": list(reviews),
        f"{own}/commits": commits,
        f"{ROOT}/issues/{number}/comments": list(notes),
        f"{ROOT}/compare/{TIP}...{FIRST}": fork | {"commits": commits[:1], "files": files},
        f"{ROOT}/compare/{TIP}...{FIRST} diff": DIFF.encode(),
        f"{ROOT}/compare/{TIP}...{LAST}": fork | {"commits": commits},
        **{f"{ROOT}/contents/pay.py {sha}": text for sha, text in TEXTS.items()},
    }


def pull(team, forge="github", repository="acme/shop", **order):
    """The finished job."""
    order = {
        "forge": forge,
        "repository": repository,
        **({} if "since" in order else {"numbers": [7]}),
        **order,
    }
    job = team.lead.ok("post", "forge-pulls/", order)
    run_waiting()
    return team.lead.ok("get", f"jobs/{job['id']}/")


def places(team):
    return {
        c.key: (c.run.reviewer, c.line_range, c.side) for c in team.project.comments.select_related("run")
    }


def runs(team):
    return {run.reviewer: (run.kind, run.pr_ids) for run in team.project.runs.all()}


def diff(team):
    return "".join(team.project.pulls.get().files.order_by("position").values_list("patch", flat=True))


def finished_pull(team, *, secret, text):
    """A connection and a failed job with `text` wherever a forge has its say. Nothing is called."""
    url = "http://127.0.0.1/api"
    with override_settings(SERVICES=[url]):
        services.connect(project=team.project, by=None, kind="github", base_url=url, secret=secret)
    result = {"found": 2, "failed": {text: text}, "without_diff": {text: text}}
    params = {"repository": text, "seniors": [text]}
    return team.project.jobs.create(name=PULL, state="failed", error=text, params=params, result=result)
