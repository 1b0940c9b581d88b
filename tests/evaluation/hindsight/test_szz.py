import pytest

from annotation.corpus.git import Clone
from annotation.corpus.records import PullRequest
from evaluation.hindsight.szz import find_fixes
from evaluation.hindsight.szz.noise import says_fix, written_lines
from tests.repos import Repo, code

OLD = code(*"abcdefgh")
TOTAL = """\
# The sum of it all
def total(items):
    price = sum(items)
    tax = price * 19
    return price + tax
"""


def with_pr(tmp_path, how="merge"):
    """As pinned, the PR writes lines 9 to 13 of cart.py. Review and the main branch both move them."""
    repo = Repo(tmp_path / "shop")
    base = repo.commit("Start", {"cart.py": OLD})
    repo.git("switch", "--create", "feature")
    pinned = repo.commit("Add totals", {"cart.py": OLD + TOTAL, "test_cart.py": code("check")})
    repo.change("Fix the sum", "cart.py", "sum(items)\n", "sum(items, 0)\n    log(price)\n")
    repo.git("switch", "main")
    repo.commit("Load more", {"cart.py": code("y", "z") + OLD})
    if how == "merge":
        repo.git("merge", "--no-ff", "feature")
    elif how == "rebase":
        repo.git("rebase", "main", "feature")
        repo.git("switch", "-C", "main")
    elif how:
        repo.git("merge", "--squash", "feature")
        repo.commit(how, {})
    return repo, PullRequest(pr_id="shop/7", base_sha=base, head_sha=pinned)


def found(repo, pr):
    findings = find_fixes([pr], Clone(repo.path)).findings
    return [(f.fix.message, *(tuple(place.values()) for place in f.places())) for f in findings]


@pytest.mark.parametrize("how", ["merge", "rebase", "Totals (#7)", "A squash that names no PR"])
def test_a_later_fix_leads_to_the_pinned_lines_however_the_pr_was_merged(tmp_path, how):
    repo, pr = with_pr(tmp_path, how)
    repo.change("Fix what review added", "cart.py", "log(price)", "log(items)")
    repo.change("Fix what was there before", "cart.py", "load('h')", "load('H')")
    repo.change("Fix the tax", "cart.py", "* 19", "* 0.19")
    assert found(repo, pr) == [("Fix the tax", ("cart.py", 12, 12, True))]


def test_blame_sees_through_renames_and_layout_and_noise_is_no_fix(tmp_path):
    repo, pr = with_pr(tmp_path)
    repo.commit("Move", {"cart.py": None, "büro x.py": (repo.path / "cart.py").read_text()})
    repo.change("Fix the indent", "büro x.py", "    ", "\t")
    repo.change("Fix the heading", "büro x.py", "of it all", "with tax")
    repo.change("Fix a flake", "test_cart.py", "load", "reload")
    repo.change("Show more", "büro x.py", "price + tax", "price, tax")
    repo.change("Fix the tax", "büro x.py", "* 19", "* 0.19")
    assert found(repo, pr) == [("Fix the tax", ("cart.py", 12, 12, True))]


def test_a_clone_may_name_an_ignore_file_that_it_lacks(tmp_path):
    repo, pr = with_pr(tmp_path)
    repo.change("Fix the tax", "cart.py", "* 19", "* 0.19")
    repo.git("config", "blame.ignoreRevsFile", ".git-blame-ignore-revs")
    assert found(repo, pr) == [("Fix the tax", ("cart.py", 12, 12, True))]


def test_a_fix_that_only_adds_code_counts_between_two_lines_of_the_pr(tmp_path):
    repo, pr = with_pr(tmp_path)
    repo.change("Fix the start", "cart.py", "# The sum", "setup()\n# The sum")
    repo.change("Fix rounding", "cart.py", "    return", "    tax = round(tax)\n    return")
    assert found(repo, pr) == [("Fix rounding", ("cart.py", 12, 13, False))]


def test_a_merged_fix_is_one_fix_whatever_its_commits_say(tmp_path):
    repo, pr = with_pr(tmp_path)
    repo.git("switch", "--create", "fix/tax")
    repo.change("Use a fraction", "cart.py", "* 19", "* 0.19")
    repo.change("Fix it properly", "cart.py", "price + tax", "round(price + tax)")
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "-m", message := "Merge pull request #9 from ada/fix/tax", "fix/tax")
    assert found(repo, pr) == [(message, ("cart.py", 12, 13, True))]


def test_a_fix_that_comes_in_one_release_with_its_pr_is_still_later(tmp_path):
    repo, pr = with_pr(tmp_path, None)
    repo.git("switch", "--create", "develop")
    repo.git("merge", "--no-ff", "-m", "Merge pull request #7 from ada/feature", "feature")
    repo.change("Fix the tax", "cart.py", "* 19", "* 0.19")
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "-m", "Merge pull request #8 from ada/develop", "develop")
    assert found(repo, pr) == [("Fix the tax", ("cart.py", 12, 12, True))]


def test_prs_that_cannot_be_searched_are_named(tmp_path):
    repo, pr = with_pr(tmp_path, None)
    others = [
        PullRequest(pr_id=sha, base_sha=pr.base_sha, head_sha=sha) for sha in ("1" * 40, "--all", "main")
    ]
    search = find_fixes([pr, *others], Clone(repo.path))
    assert (search.searched, search.not_landed, search.lacking) == (
        [],
        ["shop/7"],
        ["1" * 40, "--all", "main"],
    )


def test_messages_that_say_fix():
    fixes = [
        "fix(kafka): reconnect",
        "Hotfix for totals",
        "Avoid a deadlock",
        "bug_in_totals",
        "修复连接泄漏",
    ]
    others = ["Add a prefix", "Fix typos", "fix linter", "docs: fix a link", "Fix tests", "Add debug output"]
    assert [title for title in fixes + others if says_fix(title)] == fixes


def test_a_pr_is_not_blamed_for_lines_in_which_it_renamed_something_everywhere():
    def diff(size):
        renames = "".join(f"-v{n} = Object()\n+v{n} = Any()\n" for n in range(size))
        return f"--- a/f\n+++ b/f\n@@ -1,{size + 1} +1,{size + 1} @@\n-a < b\n+a <= b\n{renames}"

    assert len(written_lines(diff(9))) == 10
    assert written_lines(diff(10)) == {("f", 1)}
