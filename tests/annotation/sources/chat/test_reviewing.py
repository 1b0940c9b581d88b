import pytest
from click.testing import CliRunner

from annotation.sources.chat import jobs
from annotation.sources.chat.storing import RunStore
from reviewbench.cli import main
from tests.annotation.corpus.formats.reading import diff_of
from tests.annotation.sources.chat.endpoint import fails, says, serving
from tests.cast import run_waiting

KEY = "key-of-this-test"
ALL = ["shop/1", "shop/2", "shop/3"]


@pytest.fixture
def endpoint(team, settings):
    team.load(prs=[{"pr_id": n, "title": n, "description": "Why", "diff": diff_of("src/a.py")} for n in ALL])
    with serving() as server:
        settings.SERVICES = [server.url]
        team.lead.ok("put", "model/", {"base_url": server.url, "secret": KEY})
        yield server


def review(team, **order):
    job = team.lead.ok("post", "model-runs/", {"model": "m", "parallel": 1, **order})
    run_waiting()
    return team.lead.ok("get", f"jobs/{job['id']}/")


def reviewed(team):
    return sorted(team.project.runs.get().pr_ids)


def test_a_run_holds_the_comments_the_model_the_prompt_and_the_tokens(team, endpoint):
    team.load(prs=[{"pr_id": "no-diff"}])
    endpoint.script = {"shop/2": [says("No issues found.")], "shop/3": [says("Well then.\nb/src/a.py:1: x")]}
    job = review(team, prompt="Be brief.", parallel=3)
    assert (job["state"], job["result"]["without_diff"], reviewed(team)) == ("done", 1, ALL)
    places = team.project.comments.order_by("pull").values_list("pull__pr_id", "file_path")
    assert list(places) == [("shop/1", "src/a.py"), ("shop/3", "src/a.py")]
    record = {"model": "m", "prompt": "Be brief.", "prompt_tokens": 300, "completion_tokens": 30}
    assert record.items() <= team.project.runs.get().extra.items()
    assert "Well then." in team.lead.browser().get(f"/p/shop/model-runs/{job['id']}/").text
    instructions, material = (message["content"] for message in endpoint.requests[0]["messages"])
    assert (instructions, endpoint.requests[0]["temperature"]) == ("Be brief.", 0.2)
    assert "Why" in material and material.endswith(diff_of("src/a.py"))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (says("a.py:1: It le", "length"), "cut off"),
        (says(None, refusal="Not this"), "refused"),
        (says("", "content_filter"), "filter"),
        (says("<think>Hm</think>"), "empty"),
        (says("The loop leaks."), "Unreadable"),
        (fails(400, "maximum context length"), "maximum context"),
        ((200, {"choices": []}), "no chat completion"),
    ],
)
def test_a_failed_pr_is_retried_reported_left_out_and_resumed(team, endpoint, answer, cause):
    endpoint.script = {"shop/1": [answer], "shop/2": [answer, answer]}
    job = review(team)
    assert (job["state"], list(job["result"]["failed"])) == ("failed", ["shop/2"])
    assert cause in job["result"]["failed"]["shop/2"]
    assert (reviewed(team), team.project.comments.count()) == (["shop/1", "shop/3"], 2)
    assert job["result"]["prompt_tokens"] == (500 if "usage" in answer[1] else 200)
    endpoint.titles.clear()
    assert (review(team)["state"], endpoint.titles, reviewed(team)) == ("done", ["shop/2"], ALL)


def test_a_large_diff_goes_whole_and_a_server_that_cuts_it_is_found_out(team, endpoint):
    diff = "--- a/a.py\n+++ b/a.py\n@@ -0,0 +1,20000 @@\n" + "+total = total + 1\n" * 20_000
    team.load(prs=[{"pr_id": "big", "title": "big", "diff": diff}])
    endpoint.script = {"big": [says("No issues found.", prompt_tokens=4096)] * 2}
    assert "cut the input short" in review(team, pr_ids=["big"])["result"]["failed"]["big"]
    assert endpoint.requests[0]["messages"][1]["content"].endswith(diff)
    assert reviewed(team) == []


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (fails(429, type="insufficient_quota"), "no credit"),
        (fails(401, f"Bad key {KEY}"), "Bad key [secret]"),
    ],
)
def test_a_billing_stop_or_a_bad_key_ends_the_job_with_its_cause(team, endpoint, answer, cause):
    endpoint.script = {"shop/2": [answer] * 3}
    assert cause in review(team)["error"]
    assert (reviewed(team), "shop/3" in endpoint.titles) == (["shop/1"], False)


def test_a_rate_limit_is_waited_out_but_an_outage_ends_the_job(team, endpoint):
    endpoint.script = {"shop/1": [fails(429), fails(503)]}
    assert review(team)["state"] == "done"
    endpoint.script = {title: [fails(500)] * 9 for title in ALL}
    assert "5 times in a row" in review(team, model="other")["error"]


def test_a_model_that_refuses_a_temperature_is_asked_without(team, endpoint):
    endpoint.script = {"shop/1": [fails(400, param="temperature", code="unsupported_value")]}
    assert review(team)["state"] == "done"
    assert [request.get("temperature") for request in endpoint.requests] == [0.2, None, None, None]
    assert team.project.runs.get().extra["temperature"] is None


def test_a_run_cannot_go_on_with_another_prompt_or_take_an_imported_runs_name(team, endpoint):
    review(team, pr_ids=["shop/1"])
    team.load(runs=[{"reviewer": "bot"}])
    for order, status in [({"prompt": "x"}, 409), ({"reviewer": "bot"}, 409), ({"pr_ids": ["9"]}, 400)]:
        assert team.lead.call("post", "model-runs/", {"model": "m", **order}).status_code == status


def test_nothing_is_sent_without_a_connection(team, endpoint, monkeypatch):
    add = RunStore.add

    def add_and_disconnect(*args):
        team.lead.ok("delete", "model/")
        return add(*args)

    monkeypatch.setattr(RunStore, "add", add_and_disconnect)
    assert "disconnected" in review(team)["error"]
    assert team.lead.call("post", "model-runs/", {"model": "m"}).status_code == 409
    assert (endpoint.titles, team.project.jobs.filter(name=jobs.REVIEW).count()) == (["shop/1"], 1)


def test_the_endpoint_gets_its_own_key_alone_and_no_other_gets_anything(team, endpoint, monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "operator")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: operator")
    with serving() as other:
        endpoint.script = {"shop/1": [(307, {}, f"{other.url}/chat/completions")] * 3}
        assert "was not called" in review(team)["error"]
    assert not other.requests
    assert endpoint.headers[0]["authorization"] == f"Bearer {KEY}"
    assert "operator" not in str(endpoint.headers)


def test_the_command_takes_its_own_endpoint_and_prompt(team, endpoint, tmp_path, monkeypatch):
    monkeypatch.setattr("reviewbench.startup.prepare", lambda: None)
    (prompt := tmp_path / "prompt.txt").write_text("Be brief.\n")
    endpoint.script = {"shop/2": [says("Hm.")] * 2}
    command = f"review shop --model m --url {endpoint.url} --prompt {prompt} --temperature none"
    result = CliRunner().invoke(main, command)
    assert (result.exit_code, "shop/2 failed: Unreadable" in result.stderr) == (1, True)
    assert "authorization" not in endpoint.headers[0] and "temperature" not in endpoint.requests[0]
    assert (CliRunner().invoke(main, command).exit_code, reviewed(team)) == (0, ALL)
    refused = CliRunner().invoke(main, f"{command} --parallel 0 --pr shop/1 --pr ''")
    assert (refused.exit_code, "--parallel: " in refused.stderr, "--pr: " in refused.stderr) == (
        2,
        True,
        True,
    )
