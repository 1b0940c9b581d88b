import pytest
from playwright.sync_api import expect

from annotation.language import LANGUAGES
from tests.evaluation.scoring.report.field import field_rows

LONG = "a_vendor_with_a_very_long_name_without_any_spaces_at_all_0123456789_0123456789"
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(".card")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.innerText.slice(0, 40))"""


@pytest.fixture
def viewer(team, visit):
    team.load(**field_rows([LONG, "human", "partial", "noisy"]))
    team.leaderboard()
    return visit(team.viewer, "leaderboard/")


def test_a_viewer_filters_follows_a_number_and_downloads_the_report(viewer, worker, tmp_path):
    page = viewer.page
    with worker:
        page.get_by_label("Category").select_option("security")
        viewer.sees("It will appear by itself.")
    viewer.sees("for security defects alone")

    false = page.locator(".mix > div", has_text="noisy").locator("svg a", has=page.locator(".label-F"))
    count = false.locator("title").text_content().split()[0]
    false.click()
    expect(page.locator("h1")).to_have_text(f"{count} comments")
    viewer.follow("← Leaderboard")

    page.get_by_text("Download").click()
    viewer.follow("HTML, to pass on")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(file := tmp_path / "report.html")

    offline = page.context.browser.new_context(java_script_enabled=False, offline=True).new_page()
    requests = []
    offline.on("request", lambda request: requests.append(request.url))
    offline.goto(file.as_uri())
    expect(offline.locator(".headline h2").first).to_contain_text("for security defects alone")
    offline.locator(".ranking").get_by_text("noisy").first.click()
    expect(offline.locator(".fold[open] .headline", has_text="noisy costs more")).to_be_visible()
    assert requests == [file.as_uri()]
    offline.context.close()


def test_the_verdict_follows_the_times_as_they_are_typed(viewer):
    viewer.follow(LONG)
    verdict = viewer.page.locator(".worth .badge")
    expect(verdict).to_have_text("worth its reading time")
    viewer.fill(minutes_gained=1)
    expect(verdict).to_have_text("costs more than it saves")
    expect(viewer.page.locator("[name=minutes_gained]")).to_be_focused()


def test_a_partial_run_is_ranked_on_the_common_prs(viewer, worker):
    expect(viewer.page.locator(".ranking .entry")).to_have_count(3)
    viewer.follow("Rank all runs on their common PRs")
    expect(viewer.page.locator(".ranking .entry")).to_have_count(4)


def test_nothing_overflows_on_a_phone(viewer):
    viewer.page.set_viewport_size({"width": 360, "height": 740})
    for language in LANGUAGES:
        viewer.page.context.add_cookies(
            [{"name": "reviewbench_language", "value": language, "url": viewer.site}]
        )
        for path in (f"comments/?reviewer={LONG}", "defects/", "reviewer/", "compare/?b=noisy", ""):
            viewer.go(f"leaderboard/{path}")
            assert viewer.page.evaluate(OVERFLOWING) == [], (language, path)
        expect(viewer.page.locator(f".headline h2:lang({language})")).to_be_in_viewport(ratio=1)
