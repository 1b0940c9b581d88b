"""axe-core on every page and dialog: light in English, and dark in Chinese."""

import sys
from pathlib import Path

import pytest

from tests.access.urls import URLS
from tests.access.world import World
from tests.cast import Team, run_waiting
from tests.needs import missing

AXE = Path(sys.prefix) / "node_modules/axe-core/axe.min.js"
LOOKS = {"light": "en", "dark": "zh-hans"}
CHECK = """async () => {
    const check = async (context) => (await axe.run(context, { resultTypes: ["violations"] })).violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`));
    for (const details of document.querySelectorAll("details")) details.open = true;
    const found = await check(document);
    for (const dialog of document.querySelectorAll("dialog:not([open])")) {
        const kind = dialog.id.replace(/\\d+/g, "");  // one of each, on all pages together
        if (sessionStorage.getItem(kind)) continue;
        sessionStorage.setItem(kind, "checked");
        dialog.showModal();
        found.push(...await check(dialog));
        dialog.close();
    }
    return found;
}"""


@pytest.fixture(params=LOOKS)
def findings(request, visit):
    """Opens a page as a person, and returns what axe-core finds there."""
    if not AXE.exists():
        missing("put npm on PATH, with which `make test` installs axe-core")
    visitors = {}

    def findings(person, path):
        if person not in visitors:
            visitors[person] = visitor = visit(person, "/status/")
            visitor.expect_failed_request(400)  # a page that lacks its parameters says so
            visitor.page.add_init_script(path=AXE)
            visitor.page.emulate_media(color_scheme=request.param, reduced_motion="reduce")
            cookie = {"name": "reviewbench_language", "value": LOOKS[request.param], "url": visitor.site}
            visitor.page.context.add_cookies([cookie])
        visitors[person].go(path)
        page = visitors[person].page
        assert page.locator("html").get_attribute("lang") == LOOKS[request.param]
        return [f"{path} {finding}" for finding in page.evaluate(CHECK)]

    return findings


def pages(world):
    """Each whole page, with someone who may see it. The work page is another for each queue."""
    for name, entry in URLS.items():
        if name.startswith("api-") or not (call := entry.calls.get("get")) or call.status:
            continue
        people = [who for who in ("stranger", "lead", "first", "arbitrator") if who in call.allowed]
        for who in people if name in ("work", "project") else people[:1]:
            person, path = None if who == "stranger" else world.person(who), world.path(who, name)
            if (person or world.team.lead).browser().get(path).getvalue().startswith(b"<!doctype html>"):
                yield person, path


def test_no_page_has_a_serious_finding(findings):
    everything = list(pages(World()))
    assert len(everything) > 35
    assert [finding for page in everything for finding in findings(*page)] == []


def test_nor_do_full_reports_and_highlighted_diffs(findings):
    team = Team.of_the_demo()
    run_waiting()
    a, b = (run["name"] for run in team.leaderboard()["runs"][:2])
    paths = ["leaderboard/", f"leaderboard/reviewer/?reviewer={a}", f"leaderboard/compare/?a={a}&b={b}"]
    paths += ["agreement/", f"prs/{team.project.pulls.first().pk}/"]
    visits = [*((team.lead, path) for path in paths), (team.first, "work/labeling/")]
    assert [found for who, path in visits for found in findings(who, f"/p/{team.project.slug}/{path}")] == []
