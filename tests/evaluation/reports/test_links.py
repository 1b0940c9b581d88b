"""Every number on a report page leads to exactly the rows behind it."""

import html
import re
from functools import cache

import pytest

from evaluation.scoring.report.pen import percent
from tests.cast import comment_rows, run_waiting

NUMBER = re.compile(
    r'(?:data-figure="([\w.]+)">)?<a class="to-(?:comments|defects|prs)" href="([^"]+)">([^<]+)</a>'
)
MARK = re.compile(r'<a href="([^"]+)" tabindex="-1"><title>([\d,]+) ')
ROOT = "/p/shop/leaderboard/"


def recomputed(figure, rows, query, prs):
    """The figure from nothing but the list that it links to."""
    hits = sum(row.get("hit", False) for row in rows)
    found = [row for row in rows if row.get("outcomes", {}).get(query.get("reviewer")) == "found"]
    if figure == "precision":
        return percent(hits / len(rows))
    if figure == "weighted_recall":
        found, rows = (sum(3 if row["zone"] == "high_risk" else 1 for row in some) for some in (found, rows))
        return f"{found / rows:.2f}"
    if figure.endswith("recall"):
        return percent(len(found) / len(rows))
    if figure == "net_precision":
        return f"{(hits - sum(row['label'] == 'F' for row in rows)) / len(rows):.2f}"
    return f"{len(rows) / prs if figure == 'fpir' else hits * 20 / (len(rows) * 1.5):.2f}"


@pytest.mark.parametrize(
    "page",
    [
        "",
        "reviewer/?reviewer=noisy",
        "compare/?b=partial&category=logic",
        "?repository=acme/shop&common_prs=true",
    ],
)
def test_each_number_agrees_with_the_list_that_it_links_to(scored, page):
    browser = scored.viewer.browser()
    browser.get(ROOT + page)
    run_waiting()
    text = browser.get(ROOT + page).text

    @cache
    def follow(href):
        response = scored.viewer.call(
            "get",
            html.unescape(href).replace("/p/", "/api/projects/", 1) + "&?"["?" not in href] + "limit=1000",
        )
        assert response.json()["count"] == len(response.json()["results"])
        return response.json()["results"], response.wsgi_request.GET

    counts = [(href, shown) for _, href, shown in NUMBER.findall(text) if shown.replace(",", "").isdigit()]
    counts += MARK.findall(text)
    assert len(counts) > 60
    for href, shown in counts:
        assert f"{len(follow(href)[0]):,}" == shown, href
    for href, shown in counts[::15]:
        assert f'<span id="count">{shown}</span>' in browser.get(html.unescape(href)).text, href

    ratios = [it for it in NUMBER.findall(text) if re.search("precision|recall|fpir|^cer", it[0])]
    assert len(ratios) >= 8
    for figure, href, shown in ratios:
        prs = len(follow(href.replace("comments/", "pull-requests/"))[0]) if figure == "fpir" else None
        assert recomputed(figure, *follow(href), prs) == html.unescape(shown), href


def test_the_pages_of_a_list_hold_each_of_its_comments_once(scored):
    stored = scored.project.comments.filter(run__reviewer="noisy", label="S")
    browser, seen = scored.viewer.browser(), []
    assert stored.count() > 25
    for page in range(1, 2 + (stored.count() - 1) // 25):
        text = browser.get(f"{ROOT}comments/?reviewer=noisy&label=S&page={page}").text
        seen += re.findall(r"Remark \d+ ", text)
    assert sorted(seen) == sorted(re.match(r"Remark \d+ ", c.original_comment)[0] for c in stored)


def test_a_row_leads_to_its_defect_beside_the_diff(scored):
    browser = scored.viewer.browser()
    for page in ("defects/", "comments/?hit=true", "compare/"):
        href = re.search(r'href="(/p/shop/prs/\d+/\?defect=d\d)"', browser.get(ROOT + page).text)[1]
        assert browser.get(href).status_code == 200


def test_nothing_of_a_batch_under_way_is_shown(scored):
    scored.queue(
        comment_rows(2, reviewer="noisy", pr_id="secret-repository/1", original_comment="secret words")
    )
    scored.label({"label": "P", "severity": "high", "fix_size": "S", "category": "secret-category"})
    jobs = [
        scored.lead.ok("post", "leaderboard/files/", {"format": name}) for name in ("html", "comments_csv")
    ]
    run_waiting()
    browser = scored.lead.browser()
    paths = ["", "reviewer/?reviewer=noisy", "compare/", "comments/?limit=1000", "defects/", "pull-requests/"]
    for path in paths:
        assert "secret" not in browser.get(ROOT + path).text
    for path in (*paths, "overview/", *(f"files/{job['id']}/download/" for job in jobs)):
        response = scored.lead.call("get", f"leaderboard/{path}")
        assert (response.status_code, "secret" in response.text) == (200, False)
    assert scored.lead.ok("get", "leaderboard/comments/?pr_id=secret-repository/1")["count"] == 0
    known, unknown = (
        scored.lead.call("get", f"leaderboard/?repository={r}") for r in ("secret-repository", "x")
    )
    assert (known.status_code, known.content) == (400, unknown.content)


def test_a_pr_outside_the_gold_set_is_listed_without_a_link(team):
    team.load(comment_rows(1), defects=[{"pr_id": "shop/1", "defect_id": "d", "description": "A leak"}])
    team.leaderboard()
    page = team.viewer.browser().get("/p/shop/leaderboard/defects/").text
    assert "A leak" in page
    assert "/prs/" not in page.partition("<main>")[2]
