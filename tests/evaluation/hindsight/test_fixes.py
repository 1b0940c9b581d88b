import pytest
from click.testing import CliRunner

from reviewbench.cli import main
from tests.cast import run_waiting
from tests.repos import Repo, code

GRADES = {"severity": "high", "fix_size": "S", "category": "Logic"}
MESSAGE = "Fix <b id=x>d</b>\x1b[31m\n\n**not bold**"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("fixes") / "shop")
    base = repo.commit("Start", {"cart.py": code(*"ab")})
    pinned = repo.commit("The PR", {"cart.py": code(*"abcdef")})
    repo.commit("More", {"cart.py": code(*"yzabcdef")})
    repo.fix = repo.change(MESSAGE, "cart.py", "'d'", "'D'")
    repo.pr = {"pr_id": "shop/1", "base_sha": base, "head_sha": pinned}
    repo.diff = repo.git("diff", base, pinned)
    return repo


def comment(text, line, label=None, **fields):
    place = {"pr_id": "shop/1", "file_path": "cart.py", "line_range": line}
    return {**place, "reviewer": "bot", "original_comment": text, "label": label, **fields}


@pytest.fixture
def search(team, shop, settings):
    settings.CLONES = [str(shop.path)]

    def run(*comments):
        if comments:
            team.load(comments, prs=[shop.pr | {"diff": shop.diff}])
        team.lead.ok("post", "fix-searches/", {"clone": str(shop.path)})
        run_waiting()
        return team.lead.ok("get", "fixes/")["results"]

    return run


def waiting(team):
    return {each["text"]: each["id"] for each in team.lead.ok("get", "second-looks/")["results"]}


@pytest.mark.parametrize("label", ["S", None], ids=["in the gold set", "not labelled yet"])
def test_an_accepted_fix_is_a_defect_at_the_pinned_lines(team, shop, search, label):
    [fix] = search(comment("elsewhere", 6, label))
    path = f"fixes/{fix['id']}/acceptance/"
    assert team.lead.call("post", path, {"severity": "high"}).status_code == 400
    assert team.lead.call("post", path, GRADES | {"place": fix["places"][0]["id"] + 1}).status_code == 400
    accepted = team.lead.ok("post", path, GRADES)
    defect = team.project.pulls.get().defects.get(defect_id=accepted["defect_id"])
    assert (defect.source, defect.line_range, defect.category) == ("bug_fix", (4, 4), "logic")
    assert defect.extra == {"fix_commit": shop.fix}
    assert team.lead.call("post", path, GRADES).status_code == 409
    assert search() == []


def test_a_dismissal_is_remembered_and_can_be_taken_back(team, search):
    [fix] = search(comment("warning", 4, "F"))
    team.lead.ok("post", f"fixes/{fix['id']}/dismissal/")
    assert (search(), waiting(team)) == ([], {})
    team.lead.ok("delete", f"fixes/{fix['id']}/dismissal/")
    assert (search(), list(waiting(team))) == ([fix], ["warning"])


def test_only_gold_s_and_f_on_the_fixed_lines_get_one_second_look(team, search):
    others = [comment("beside", 8, "F"), comment("hint", 4, "H"), comment("old", 4, "F", side="old")]
    others += [comment("no place", None, "S"), comment("excluded", 4, "S", excluded="no finding")]
    search(comment("style", [2, 4], "S"), comment("false", 7, "F"), *others)
    team.load([comment("not admitted", 4, "F", reviewer="new"), comment("open", 1, reviewer="new")])
    queue = waiting(team)
    assert list(queue) == ["style", "false"]
    team.lead.ok("post", f"second-looks/{queue['style']}/", {"label": "S"})
    assert team.lead.call("post", f"second-looks/{queue['style']}/", {"label": "H"}).status_code == 409
    assert team.lead.call("post", f"second-looks/{queue['false']}/", {"label": "P"}).status_code == 400
    search()
    assert (list(waiting(team)), team.gold()["style"]) == (["false"], "S")


@pytest.mark.parametrize("order", [1, -1], ids=["accepted first", "corrected first"])
def test_a_warning_that_proved_right_hits_the_defect_of_its_fix(team, search, order):
    [fix] = search(comment("warning", 4, "F"))
    steps = [f"fixes/{fix['id']}/acceptance/", f"second-looks/{waiting(team)['warning']}/"]
    for path in steps[::order]:
        team.lead.ok("post", path, GRADES | {"label": "P"})
    board = team.leaderboard()
    assert (board["defects"], board["runs"][0]["independent_recall"], board["unconfirmed_links"]) == (1, 1, 0)


def test_a_commit_message_stays_text_and_the_reviewer_hidden(team, search):
    search(comment("warning\n\n— secret-bot", 4, "F", reviewer="secret-bot"))
    assert "Decide on 1 fix" in team.lead.browser().get("/p/shop/clone/").text
    for page in ("fixes", "second-look"):
        html = team.lead.browser().get(f"/p/shop/{page}/").text
        assert "&lt;b id=x&gt;" in html and "**not bold**" in html
        assert "<b id=x>" not in html and "secret-bot" not in html


def test_the_operator_does_it_all_with_an_unlisted_clone(team, shop, monkeypatch):
    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)))
        assert result.exit_code == 0, result.output
        return result.stdout

    monkeypatch.setattr("reviewbench.startup.prepare", lambda: None)  # the tests' database is ready
    team.load([comment("warning", 4, "F")], prs=[shop.pr])
    assert "diffs from the clone: 1" in run("drift", "shop", "--repo", shop.path)
    assert "lead back to a PR: 1 (1 new)" in run("fixes", "find", "shop", "--repo", shop.path)
    listing = run("fixes", "list", "shop")
    assert "cart.py:4-4" in listing and "\x1b" not in listing and "\\x1b[31m" in listing
    run("fixes", "accept", "shop", listing.split()[0], "--severity", "high", "--fix-size", "s")
    run("fixes", "second-look", "shop", run("fixes", "second-look", "shop").split()[0], "--label", "h")
    assert (team.gold(), team.leaderboard()["defects"]) == ({"warning": "H"}, 1)
