from click.testing import CliRunner

from evaluation.gold.export import project_files, write_folder
from evaluation.gold.models import Release
from reviewbench.cli import main
from tests.cast import run_waiting

LANGUAGES = "en", "zh-CN"


def ask(person, language, path, **body):
    response = person.client.post(person.root + path, body, format="json", HTTP_ACCEPT_LANGUAGE=language)
    return response.json()["id"]


def test_a_file_is_in_the_language_of_whoever_asked_as_it_is_from_evaluate(scored, tmp_path):
    jobs = [ask(scored.viewer, language, "leaderboard/files/", format="markdown") for language in LANGUAGES]
    run_waiting()
    english, chinese = (scored.viewer.call("get", f"leaderboard/files/{job}/download/").text for job in jobs)
    assert "ranks first among the tools" in english
    assert "在各工具中排名第一" in chinese

    write_folder(project_files(scored.project, gold=True), tmp_path)
    printed = CliRunner().invoke(main, ["evaluate", str(tmp_path), "--markdown=-", "--language=zh-hans"])
    assert printed.stdout == chinese.replace("`shop`，", "")


def test_releases_and_comparisons_are_the_same_whoever_made_them_and_worded_for_each_reader(scored):
    for language in LANGUAGES:
        ask(scored.lead, language, "releases/", name=language)
    run_waiting()
    first, second = Release.objects.all()
    assert (first.hash, first.report) == (second.hash, second.report)

    scored.set(min_severity="high")
    scored.load([{"reviewer": "late", "pr_id": "acme/shop/0", "original_comment": "Rename", "label": "S"}])
    jobs = []
    for language in LANGUAGES:
        jobs.append(ask(scored.viewer, language, "releases/comparisons/", before=first.pk))
        run_waiting()
    results = [scored.viewer.ok("get", f"releases/comparisons/{job}/")["result"] for job in jobs]
    assert results[0] == results[1]
    assert [change["after"] for change in results[1]["changes"]] == ["high", "kind: replay"]

    def page(job, language):
        url = f"/p/shop/releases/comparisons/{job}/"
        return scored.viewer.browser().get(url, HTTP_ACCEPT_LANGUAGE=language).text

    assert "kind: replay" in page(jobs[1], "en")
    assert "类型：" in page(jobs[0], "zh-CN")
