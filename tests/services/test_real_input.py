"""Public review comments through all three stages, on PostgreSQL with a Celery worker.

The answers are scripted, so the leaderboard's order says nothing about the reviewers.
"""

import json
import os
import zlib
from concurrent.futures import ThreadPoolExecutor

from tests.cast import P


def read_rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def usual_answer(task):
    return [P, "H", "S", "S", "F"][zlib.crc32(task["comment"]["text"].encode()) % 5]


def disagrees_now_and_then(task):
    return "F" if len(task["comment"]["text"]) % 10 == 0 else usual_answer(task)


def take_diffs(site, clones):
    """Returns the PRs that have a diff afterwards."""
    for clone in clones:
        said = site.run("import", "shop", "--repo", clone).stdout
        print(clone, said)
        assert "diffs from the clone: 0" not in said
    site.run("export", "shop", "all")
    return [pr for pr in read_rows(site.folder / "all" / "prs.jsonl") if pr.get("diff")]


def test_real_comments_reach_a_leaderboard_equal_to_export_and_evaluate(site_with_redis, public_data):
    site = site_with_redis
    files = {kind: public_data / "aacr-39" / f"{kind}.jsonl" for kind in ("comments", "prs")}
    team, worker = site.team(), site.start_worker()
    site.serve()
    result = team.lead.result(team.lead.upload(**{kind: path.read_bytes() for kind, path in files.items()}))
    assert (result["prs_added"], result["comments_added"]) == (39, 373)

    clones = [clone for clone in os.environ.get("REVIEWBENCH_TEST_CLONES", "").split(os.pathsep) if clone]
    with_diff = take_diffs(site, map(os.path.abspath, clones)) if clones else []
    for pr in with_diff:
        assert f"\n{pr['diff']}".count("\ndiff --git ") == pr["expected_files"], pr["pr_id"]

    team.lead.ok("post", "batches/", {})
    with ThreadPoolExecutor() as pool:
        first = pool.submit(team.first.work, "labeling", usual_answer)
        second = pool.submit(team.second.work, "labeling", disagrees_now_and_then)
    assert len(first.result()) == len(second.result()) == 373
    assert {task["pr"]["pr_id"] for task in first.result() if task["diff"]} == {p["pr_id"] for p in with_diff}
    disputes = sum(usual_answer(task) != disagrees_now_and_then(task) for task in first.result())
    assert len(team.arbitrator.work("arbitration", usual_answer)) == disputes > 0
    assert len(team.lead.work("spot-check", usual_answer)) >= 38
    assert team.lead.stages() == {"accepted"}

    leaderboard = team.viewer.leaderboard()
    reviewers = {row["reviewer"] for row in read_rows(files["comments"])}
    assert len(reviewers) == 7
    assert {run["name"] for run in leaderboard["runs"]} == reviewers
    assert leaderboard["defects"] > 0
    assert leaderboard == site.evaluate_gold()
    assert len([row for row in read_rows(site.folder / "gold" / "comments.jsonl") if row["label"]]) == 373
    assert "(reports.score, project shop" in worker.output
    assert not site.errors_logged()
