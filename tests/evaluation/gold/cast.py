"""A small gold set, and a lead's hands on it."""

from tests.cast import P

DIFF = "--- a/cart.py\n+++ b/cart.py\n@@ -1 +1,60 @@\n-old\n" + "".join(f"+line {n}\n" for n in range(60))
LEAK = "The database connection leaks when the retry loop raises"
RACE = "Two threads update the basket total without a lock"


def said(reviewer, text, line, answer=P, *, pr_id="shop/1", **fields):
    label = {"label": answer} if isinstance(answer, str) else answer
    place = {"file_path": "cart.py", "line_range": [line, line]}
    return {"pr_id": pr_id, "reviewer": reviewer, "original_comment": text, **place, **label, **fields}


def records():
    """shop/1 has a leak that both runs found and a race that only `terse` did. shop/2 lacks everything."""
    return {
        "comments": [
            said("terse", LEAK, 10),
            said("terse", RACE, 40),
            said("chatty", f"{LEAK} an error", 10, severity="medium"),
            said("chatty", "Check the connection in the retry loop", 10, "H"),
            said("chatty", "Rename this", 20, "S"),
            said("chatty", "The discount is applied twice", 5, pr_id="shop/2"),
        ],
        "prs": [{"pr_id": "shop/1", "diff": DIFF, "outcome": "merged"}, {"pr_id": "shop/2"}],
    }


class Desk:
    """One PR, as the lead last read it."""

    def __init__(self, team, pr_id="shop/1"):
        self.lead, self.pk = team.lead, team.project.pulls.get(pr_id=pr_id).pk
        self.read()

    def read(self):
        self.sheet = self.lead.ok("get", f"prs/{self.pk}/")
        return self

    def send(self, action, verb="post", **body):
        return self.lead.call(verb, f"prs/{self.pk}/{action}/", {"version": self.sheet["version"], **body})

    def do(self, action, verb="post", **body):
        response = self.send(action, verb, **body)
        assert response.status_code == 200, response.content
        self.sheet = response.json()
        return self.sheet["defect_id"]

    def comment(self, text):
        [found] = [comment for comment in self.sheet["comments"] if comment["text"] == text]
        return found

    def defect_of(self, text):
        return self.comment(text)["defect_id"]

    def defect(self, defect_id):
        return next((defect for defect in self.sheet["defects"] if defect["defect_id"] == defect_id), None)

    @property
    def links(self):
        return {comment["id"]: comment["defect_id"] for comment in self.sheet["comments"]}


def figures(team, key):
    return {run["name"]: run[key] for run in team.leaderboard()["runs"]}
