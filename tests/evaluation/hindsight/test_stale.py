import json

import pytest
from click.testing import CliRunner

from annotation.corpus.records import BadInput
from annotation.projects.errors import Conflict
from evaluation.gold.export import project_files, release_files, write_folder
from evaluation.gold.freezing import create_release
from reviewbench.cli import main
from tests.cast import P, Team, jsonl, run_waiting
from tests.repos import Repo, code


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Since the pinned commit, cart.py has a new name, two more lines on top, another k, and its c back."""
    repo = Repo(tmp_path_factory.mktemp("stale") / "shop")
    base = repo.commit("Start", {"cart.py": code(*"abcdefgh"), "was.py": code("w"), "went.py": code("v")})
    files = {"cart.py": code(*"abdefhijklmnopqr"), "gone.py": code("x"), "was.py": None, "went.py": None}
    pinned = repo.commit("The PR", files)
    files = {"cart.py": None, "basket.py": code(*"yzabcdefhijKlmnopqr"), "gone.py": None, "was.py": code("w")}
    repo.later = repo.commit("Later", files)
    repo.pr = {"pr_id": "shop/1", "base_sha": base, "head_sha": pinned}
    return repo


def at(path, line, **fields):
    return {"pr_id": "shop/1", "file_path": path, "line_range": line, **fields}


def defect(name, path, line, **fields):
    return at(path, line, defect_id=name, description=name, **fields)


def comment(reviewer, path, line, **fields):
    return at(path, line, reviewer=reviewer, original_comment=f"about {path} {line}", **fields)


def evaluate(folder, *options, **files):
    for kind, rows in files.items():
        (folder / f"{kind}.jsonl").write_bytes(jsonl(rows))
    return CliRunner().invoke(main, ["evaluate", str(folder), *map(str, options)])


def figures(folder, *options, **files):
    result = evaluate(folder, "--json", *options, **files)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


DEFECTS = [defect("moved", "cart.py", 16), defect("changed", "cart.py", 9)]
LATE = [comment("late", "basket.py", 19), comment("late", "basket.py", 12)]  # on r, and on the new K


def test_which_defects_go_stale(shop, tmp_path):
    stale = [
        defect("changed", "cart.py", [8, 9]),
        defect("deleted", "gone.py", None),
        defect("file-restored", "was.py", 1, side="old"),
        defect("restored", "cart.py", 3, side="old"),
        defect("split", "cart.py", [2, 3]),
    ]
    fresh = [
        defect("moved", "cart.py", [10, 16]),
        defect("renamed", "cart.py", None),
        defect("nowhere", None, None),
        defect("still-removed", "cart.py", 7, side="old"),
        defect("still-deleted", "went.py", 1, side="old"),
    ]
    files = {"prs": [shop.pr], "defects": stale + fresh, "comments": LATE}
    report = figures(tmp_path, "--repo", shop.path, **files)
    assert [each["defect_id"] for each in report["stale"]] == [each["defect_id"] for each in stale]
    assert (report["defects"], report["stale"][0]["commits"]) == (len(fresh), [shop.later])
    assert "shop/1 changed (cart.py:8-9)" in " ".join(evaluate(tmp_path, "--repo", shop.path).stdout.split())
    assert figures(tmp_path)["stale_defects"] == 0


def test_a_stale_defect_leaves_every_run_and_moved_lines_are_followed(shop, tmp_path):
    early = [comment("early", "cart.py", 9, **P, defect_id="changed"), comment("early", "gone.py", 1, **P)]
    early += [comment("early", "cart.py", 9, label="F")]
    runs = [{"reviewer": "late", "commits": {"shop/1": shop.later[:8]}}]
    report = figures(
        tmp_path, "--clone", shop.path, prs=[shop.pr], defects=DEFECTS, comments=early + LATE, runs=runs
    )
    assert {run["name"]: (run["comments"], run["hits"]) for run in report["runs"]} == {
        "early": (1, 0),
        "late": (1, 1),
    }
    assert (report["defects"], report["stale_defects"], report["left_out"]["comments_stale"]) == (1, 2, 3)

    unchecked = evaluate(tmp_path, "--json")
    assert "drift was not checked" in unchecked.stderr
    assert json.loads(unchecked.stdout)["drift_unchecked"] == [
        {"pr_id": "shop/1", "run": "late", "commit": shop.later[:8]}
    ]


def test_a_clone_gives_the_diff_that_a_pr_lacks(shop, tmp_path):
    files = {"prs": [shop.pr], "defects": DEFECTS, "comments": [comment("lint", "/ci/shop/cart.py", 16)]}
    assert figures(tmp_path, "--matcher", "location", **files)["runs"][0]["hits"] == 0
    assert figures(tmp_path, "--matcher", "location", "--clone", shop.path)["runs"][0]["hits"] == 1


@pytest.mark.parametrize("sha", ["1" * 40, "--all", "main"])
def test_a_commit_that_the_clone_lacks_is_refused(shop, tmp_path, sha):
    result = evaluate(tmp_path, "--repo", shop.path, prs=[shop.pr | {"head_sha": sha}], comments=LATE)
    assert result.exit_code == 2
    assert f"row 1: shop/1 cannot be checked for drift: the clone lacks commit {sha}" in result.stderr


def read_clone(team, shop, settings, **body):
    settings.CLONES = [str(shop.path)]
    job = team.lead.ok("post", "clone-readings/", {"clone": str(shop.path), **body})
    run_waiting()
    return team.lead.ok("get", f"jobs/{job['id']}/")


def test_annotators_see_the_pinned_lines_and_exports_need_no_clone(team, shop, settings, tmp_path):
    runs = [{"reviewer": "late", "commits": {"shop/1": shop.later}}]
    with pytest.raises(Conflict, match="wrong lines"):
        team.queue(LATE, prs=[shop.pr], defects=DEFECTS, runs=runs)
    assert team.lead.ok("get", "drift/")[0]["not_compared"] == ["shop/1"]
    result = read_clone(team, shop, settings)["result"]
    assert (result["diffs"], result["compared"]) == (1, 1)

    team.queue(LATE)
    task = team.first.next()
    assert (task["comment"]["file_path"], task["comment"]["line_range"]) == ("cart.py", [16, 16])
    assert "+r = load" in task["diff"]
    team.accept(P)
    assert not team.load(LATE, runs=runs).changes()
    with pytest.raises(BadInput, match="give a run on another commit its own name"):
        team.load(runs=[{"reviewer": "late", "commits": {"shop/1": "2" * 40}}])

    board = team.leaderboard()
    assert ([each["defect_id"] for each in board["stale"]], board["runs"][0]["recall"]) == (["changed"], 1)
    assert board["left_out"]["comments_stale"] == 1
    assert "changed (cart.py:9)" in team.lead.browser().get("/p/shop/leaderboard/").text
    release = create_release(project=team.project, name="one", by=None)
    for name, files in (
        ("gold", project_files(team.project, gold=True)),
        ("release", release_files(release)),
    ):
        write_folder(files, tmp_path / name)
        again = figures(tmp_path / name)
        assert (again["runs"], again["stale"]) == (board["runs"], board["stale"])
    exported = {
        kind: map(json.loads, (tmp_path / f"gold/{kind}.jsonl").read_text().splitlines())
        for kind in ("comments", "prs", "runs")
    }
    assert not team.load(**exported).changes()


def test_labelled_comments_are_never_followed_even_to_be_labelled_again(db, shop, settings):
    for slug, relabel in (("kept", False), ("again", True)):
        team = Team(slug, roles={"lead": "lead"})
        runs = [{"reviewer": "late", "commits": {"shop/1": shop.later}}]
        team.load([comment("late", "cart.py", 16, **P)], prs=[shop.pr], runs=runs, relabel=relabel)
        read_clone(team, shop, settings)
        assert [(c.line_start, c.excluded) for c in team.project.comments.all()] == [(16, None)]


def test_a_lead_says_that_a_run_reviewed_the_head_and_hears_of_missing_commits(team, shop, settings):
    runs = [
        {"reviewer": "lost", "commits": {"shop/1": "3" * 40}},
        {"reviewer": "same", "commits": {"shop/1": shop.pr["head_sha"][:7]}},
    ]
    team.load(LATE, prs=[shop.pr], runs=runs)
    assert read_clone(team, shop, settings, head_of="nobody")["error"] == "There is no run named 'nobody'."
    assert read_clone(team, shop, settings, head_of="late")["result"]["lacking"] == [["shop/1", "3" * 40]]
    late, lost = team.lead.ok("get", "drift/")
    assert (late["comments_moved"], late["comments_stale"], lost["not_compared"]) == (1, 1, ["shop/1"])


def test_a_lead_reads_only_the_clones_that_the_operator_lists(team, shop, settings):
    path = str(shop.path)
    assert team.lead.ok("get", "clones/") == []
    assert team.lead.call("post", "clone-readings/", {"clone": path}).status_code == 400
    settings.CLONES = [path]
    for other in (f"{path}/.git", f"{path}/../shop", str(shop.path.parent)):
        assert team.lead.call("post", "fix-searches/", {"clone": other}).status_code == 400
    job = team.lead.ok("post", "fix-searches/", {"clone": path})
    settings.CLONES = []
    run_waiting()
    assert "has not listed" in team.lead.ok("get", f"jobs/{job['id']}/")["error"]
