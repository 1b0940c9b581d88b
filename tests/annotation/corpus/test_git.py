import os
import subprocess

import pytest

from annotation.corpus.git import fill_diffs
from annotation.corpus.records import BadInput, Origin, PullRequest


def git(folder, *arguments):
    identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", "-C", folder, *identity, *arguments]
    return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    git(folder, "add", "--all")
    git(folder, "commit", "-m", "Change")
    return git(folder, "rev-parse", "HEAD")


@pytest.fixture
def clone(tmp_path):
    """A repository whose main branch has moved on since `feature` left it."""
    folder = tmp_path / "shop"
    git(tmp_path, "init", "--initial-branch=main", "shop")
    commit(folder, {"pay.py": b"a\n\nb\nc\n", "old.txt": b"stays the same\n"})
    git(folder, "switch", "--create", "feature")
    git(folder, "mv", "old.txt", "nëw name.txt")
    commit(folder, {"pay.py": b"a\n\nb\ncaf\xe9\n", "z.txt": b"x\n" * 5000 + b"\0\n"})
    git(folder, "switch", "main")
    commit(folder, {"later.py": b"unrelated\n"})
    return folder


def feature(clone):
    base, head = git(clone, "rev-parse", "main", "feature").split()
    return PullRequest(pr_id="shop/1", base_sha=base, head_sha=head)


def diff_of(pr, folder):
    assert fill_diffs([pr], folder) == (1, 0)
    return pr.diff


def test_the_diff_runs_from_the_merge_base_and_is_storable(clone):
    pr = feature(clone)
    diff = diff_of(pr, clone)
    paths = [(file.old_path, file.path) for file in pr.files]
    assert paths == [("old.txt", "nëw name.txt"), ("pay.py", "pay.py"), ("z.txt", "z.txt")]
    assert "+caf\ufffd\n" in diff
    assert diff.endswith("+\ufffd\n")


def test_only_missing_diffs_are_filled_and_unknown_commits_are_counted(clone):
    given, elsewhere, unpinned = feature(clone), feature(clone), PullRequest(pr_id="shop/2")
    given.diff, elsewhere.head_sha = "mine", "1" * 40
    assert fill_diffs(iter([given, elsewhere, unpinned, feature(clone)]), clone) == (1, 1)
    assert (given.diff, elsewhere.diff, unpinned.diff) == ("mine", None, None)


def test_a_bare_clone_gives_the_same_diff_even_without_configuration(clone, tmp_path):
    git(tmp_path, "clone", "--bare", "shop", "bare")
    (tmp_path / "bare/config").unlink()
    assert diff_of(feature(clone), tmp_path / "bare") == diff_of(feature(clone), clone)


def test_the_users_settings_change_nothing(clone, tmp_path, monkeypatch):
    plain = diff_of(feature(clone), clone)
    (clone / ".gitattributes").write_text("*.py diff=shout\n")
    (tmp_path / "attributes").write_text("*.txt -diff\n")
    settings = {
        "diff.noprefix": "true",
        "diff.external": "false",
        "diff.shout.textconv": "false",
        "diff.context": "0",
        "diff.renames": "false",
        "diff.suppressBlankEmpty": "true",
        "color.ui": "always",
        "core.abbrev": "12",
        "core.attributesFile": tmp_path / "attributes",
    }
    for name, value in settings.items():
        git(clone, "config", name, value)
    monkeypatch.setenv("GIT_DIFF_OPTS", "--unified=0")
    assert diff_of(feature(clone), clone) == plain


@pytest.mark.parametrize("sha", ["--all", "main", "abc123\n"])
def test_only_hashes_reach_git(clone, sha):
    pr = feature(clone)
    pr.head_sha, pr.origin = sha, Origin("prs.jsonl", 4)
    with pytest.raises(BadInput, match=r"prs\.jsonl, row 4, head_sha: expected a commit hash"):
        fill_diffs([pr], clone)


def test_a_folder_that_is_no_usable_repository_is_named_with_the_cause(clone):
    (clone / "src").mkdir()
    with pytest.raises(BadInput, match="src: is not a git repository"):
        fill_diffs([], clone / "src")
    with pytest.raises(BadInput, match="gone: cannot be read: No such file"):
        fill_diffs([], clone / "gone")
    git(clone, "config", "core.repositoryformatversion", "99")
    with pytest.raises(BadInput, match=r"shop: git cannot read it: .*99"):
        fill_diffs([], clone)
