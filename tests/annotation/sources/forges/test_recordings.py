"""Real responses, imported as saved files and replayed to a pull."""

import json
import time
from collections import Counter

import pytest

from annotation.corpus.formats import InputFile, folder_files, read_dataset
from annotation.corpus.importing import import_dataset
from tests.annotation.sources.forges.pulls import ROOT, diff, places, pull, serve_pr
from tests.annotation.sources.forges.replay import Answer


@pytest.fixture
def recorded(public_data):
    return lambda name: json.loads((public_data / "formats" / name).read_bytes())


@pytest.fixture
def read(public_data):
    def read(*names, beside=None):
        """`beside` is a made-up response that names the PR, for a recording that names none."""
        paths = [public_data / "formats" / name for name in names]
        files = [
            f
            for p in paths
            for f in (folder_files(p)["comments"] if p.is_dir() else [InputFile.from_path(p)])
        ]
        if beside:
            files.append(InputFile(str(paths[0].with_name("pr.json")), json.dumps(beside).encode()))
        return read_dataset(comments=files, format=names[0].partition("/")[0])

    return read


@pytest.mark.parametrize(
    "name, comments, stale",
    [
        ("github/axon-5", {"copilot": 15}, 0),
        ("github/zipper-587", {"gemini-code-assist": 6, "coderabbitai": 2}, 0),
        ("github/c-util-565", {"human": 3}, 24),  # and three replies
        (
            "github/claude-commands-223",
            {"copilot": 13, "greptile-apps": 1, "coderabbitai": 11, "cursor": 2},
            23,
        ),
        ("github/github3py-235", {"human": 2}, 0),  # the third is the author's
        ("github/github3py-671", {}, 0),
        ("github/hub4j-484", {}, 0),  # all by the author
        ("github/reviews-ai-bots.json", {"chatgpt-codex-connector": 1, "copilot": 1}, 9),
        ("github/reviews-null-user.json", {"human": 1}, 0),
        ("gitlab/danger-test-1", {"human": 2}, 0),
        ("gitlab/gitlab-foss-27117", {"human": 2, "gitlab-bot": 1}, 0),
    ],
)
def test_each_recording_imports(team, read, name, comments, stale):
    dataset = read(name)
    summary = import_dataset(project=team.project, dataset=dataset, by=None)
    assert (summary.prs_added, Counter(run for run, _, _ in places(team).values())) == (1, comments)
    assert [note for note in dataset.notes if "stale" in note] == [f"stale comments left out: {stale}"][
        :stale
    ]


def spots(dataset):
    return [(c.file_path, c.line_range, c.side, len(c.extra.get("replies", []))) for c in dataset.comments]


def test_places_are_those_of_the_pinned_revision(read):
    assert spots(read("github/hub4j-484/comments.json")) == [
        ("README.md", (1, 1), "old", 0),
        ("README.md", (2, 2), "new", 0),
        ("README.md", (2, 3), "new", 1),
    ]
    assert [c.line_range for c in read("github/c-util-565").comments] == [(804, 804), (778, 778), (733, 733)]
    assert spots(read("gitlab/danger-test-1")) == [("Dangerfile", (9, 9), "new", 1), ("a", (1, 1), "new", 0)]
    mr = {"iid": 3, "state": "merged", "web_url": "https://gitlab.example/acme/shop/-/merge_requests/3"}
    ranged = read("gitlab/discussions-line-range.json", beside=mr)
    assert spots(ranged) == [(None, None, "new", 0), ("package.json", (10, 11), "new", 0)]


def test_a_saved_diff_of_a_later_revision_is_not_passed_off_as_the_reviewed_one(read):
    dataset = read("github/github3py-235")
    [pr] = dataset.prs
    assert (pr.head_sha[:5], pr.diff, pr.participants) == ("47cba", None, ("bgilbert", "sigmavirus24"))
    assert any("reviewed first" in note for note in dataset.notes)


def test_files_make_the_same_diff_as_its_text(read):
    [listed], [text] = (
        read("github/github3py-235/pull.json", f"github/github3py-235/{name}").prs
        for name in ("files.json", "pull.diff")
    )
    assert listed.diff.splitlines() == [
        line for line in text.diff.splitlines() if not line.startswith("index ")
    ]
    pr = {"url": f"/{ROOT}/pulls/1", "state": "closed", "base": {"sha": "a"}, "head": {"sha": "b"}}
    [statuses] = read("github/files-statuses.json", beside=pr).prs
    assert [f.path for f in statuses.files] == ["asda2", "remove_me", "tp", "upsert"]
    assert statuses.files[2].old_path == "abhinav"
    assert [f.path for f in read("gitlab/danger-test-1").prs[0].files] == ["Dangerfile", "a", "b"]


def test_a_github_pull_sits_out_both_rate_limits_and_pages(team, server, recorded, waits):
    serve_pr(server, comments=recorded("github/zipper-587/comments.json"))
    for name, path in [("primary", "pulls/7"), ("secondary", "pulls/7/comments")]:
        stub = recorded(f"github/rate-limit-{name}.wiremock.json")["response"]
        headers = stub["headers"] | {"X-RateLimit-Reset": int(time.time()) + 30}
        server.first[f"{ROOT}/{path}"] = [Answer(stub["status"], stub["body"].encode(), headers)]
    assert pull(team)["result"]["stored"]["comments_added"] == 8
    assert waits == [pytest.approx(30, abs=5), 60]


def test_a_gitlab_pull_gives_what_the_saved_responses_give(team, server, recorded, read):
    mr, name = "projects/k0nserv%2Fdanger-test/merge_requests/1", "gitlab/danger-test-1"
    server.routes |= {
        mr: recorded(f"{name}/mr.json"),
        f"{mr}/discussions": recorded(f"{name}/discussions.json"),
        f"{mr}/diffs": recorded(f"{name}/changes.json")["changes"],
        f"{mr}/versions": [],
        f"{mr}/commits": [],
    }
    pull(team, "gitlab", "k0nserv/danger-test", numbers=[1])
    saved = read(name)
    assert places(team) == {c.key: (c.reviewer, c.line_range, c.side) for c in saved.comments}
    assert diff(team) == saved.prs[0].diff
