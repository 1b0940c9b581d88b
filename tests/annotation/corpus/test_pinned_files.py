import pytest

from tests.cast import comment_rows, run_waiting
from tests.repos import Repo, code

TOKEN = "gh" + "p_" + "aB3dE6gH9" * 4
KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"
KEY = "".join(
    f"{line}\n" for line in ("-----BEGIN PRIVATE " + "KEY-----", KEY_LINE, "-----END PRIVATE KEY-----")
)
FILE = f"{KEY}call('{TOKEN}')  # ask dev-77 about falcon\n{code(*'abcdefghij')}"


@pytest.fixture
def repo(tmp_path, settings):
    repo = Repo(tmp_path / "shop")
    repo.base = repo.commit("Start", {"cart.py": FILE, "other.py": "untouched\n"})
    repo.head = repo.change("Review this", "cart.py", "j = ", "pinned = ")
    repo.later = repo.change("Fix it", "cart.py", "pinned = ", "fixed = ")
    settings.CLONES = [str(tmp_path / "gone"), str(repo.path)]
    return repo


def task_on(team, repo, head):
    diff = repo.git("diff", repo.base, repo.head) + "\n"
    pull = {"pr_id": "shop/1", "head_sha": head, "diff": diff, "participants": ["dev-77"]}
    team.queue(comment_rows(1), prs=[pull])
    return team.first.next()["id"]


def test_a_file_is_shown_at_the_pinned_revision_and_under_the_newest_rules(team, repo):
    task = task_on(team, repo, repo.head)
    team.lead.ok("post", "redaction/rules/", {"kind": "term", "values": ["falcon"]})
    team.lead.ok("post", "redaction/apply/")
    run_waiting()

    text = team.first.call("get", f"/api/tasks/{task}/file/").text
    assert text.splitlines()[4:] == FILE.replace("j = ", "pinned = ").splitlines()[4:]
    page = team.first.browser().get(f"/p/shop/tasks/{task}/diff/?gaps&file=0&first=2&last=4").json()
    assert page["gaps"] == [{"row": 0, "first": 1, "last": 10, "shift": 0}]
    for shown in text, page["rows"]:
        assert "about" in shown
        assert [secret for secret in (TOKEN, KEY_LINE, "dev-77", "falcon") if secret in shown] == []

    assert team.first.call("get", f"/api/tasks/{task}/file/", {"path": "other.py"}).status_code == 404
    assert team.second.call("get", f"/api/tasks/{task}/file/").status_code == 404


@pytest.mark.parametrize("head", ["later", "unknown"])
def test_nothing_is_offered_unless_a_clone_has_the_file_that_the_diff_leads_to(team, repo, head):
    task = task_on(team, repo, repo.later if head == "later" else "a" * 40)
    assert team.first.call("get", f"/api/tasks/{task}/file/").status_code == 404
    page = team.first.browser().get(f"/p/shop/tasks/{task}/diff/?gaps&first=1&last=2")
    assert page.json() == {"gaps": [], "rows": ""}
