"""The shared cast, acting over real HTTP."""

import re

from tests import cast
from tests.services.processes import wait_for

PASSWORD = "a long and unusual phrase"


class Remote(cast.Person):
    def __init__(self, installation, slug, token):
        self.root = f"/api/projects/{slug}/"
        self.client = installation.client(headers={"Authorization": f"Token {token}"})

    def call(self, method, path, body=None):
        return self.client.request(method, path if path.startswith("/") else self.root + path, json=body)

    def upload(self, **files):
        """Start an import of these contents by kind. Returns the job's id."""
        named = {kind: (f"{kind}.jsonl", data) for kind, data in files.items()}
        response = self.client.post(self.root + "imports/", files=named)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def job(self, number):
        return self.ok("get", f"jobs/{number}/")

    def result(self, number):
        wait_for(lambda: self.job(number)["state"] in ("done", "failed"), "the job to end")
        job = self.job(number)
        assert job["state"] == "done", job
        return job["result"]

    def leaderboard(self):
        return wait_for(
            lambda: "pending" not in (board := self.ok("get", "leaderboard/")) and board, "scores"
        )

    def history(self):
        events, url = [], "history/"
        while url:
            page = self.ok("get", url)
            events += page["results"]
            url = page["next"] and page["next"][page["next"].index("/api/") :]
        return events

    def stages(self):
        return {batch["stage"] for batch in self.ok("get", "batches/")["results"]}

    def comments_stored(self):
        return sum(run["comments"] for run in self.ok("get", "runs/"))


class RemoteTeam:
    ROLES = cast.ROLES

    def __init__(self, installation, slug, tokens):
        for name, token in tokens.items():
            setattr(self, name, Remote(installation, slug, token))

    def queue(self, count):
        self.lead.result(self.lead.upload(comments=cast.jsonl(cast.comment_rows(count))))
        self.lead.ok("post", "batches/", {})


def submit(browser, url, **fields):
    """Open a page and send its form."""
    [token] = set(re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(url).text))
    return browser.post(url, data={"csrfmiddlewaretoken": token, **fields})


def signed_in(installation, username, password):
    """A browser with a session, or None if the site refuses."""
    browser = installation.client()
    return browser if submit(browser, "/login/", username=username, password=password).is_redirect else None


def invited(installation, link):
    """A browser that has followed an invitation and chosen a password."""
    browser = installation.client()
    assert submit(browser, link, new_password1=PASSWORD, new_password2=PASSWORD).is_redirect
    return browser
