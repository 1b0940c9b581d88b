"""What is on screen at 1366x768, and what is one key away."""

from playwright.sync_api import expect

from tests.cast import comment_rows
from tests.repos import Repo

LONG_PATH = "services/" * 30 + "cart.py"
OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll(".subject, .pane .scroll")]
    .filter((part) => part.scrollWidth > part.clientWidth).length
    + document.documentElement.scrollHeight - innerHeight"""


def new_file(path, lines):
    rows = "".join(f"+line_{n} = {n}\n" for n in range(1, lines + 1))
    return f"diff --git a/{path} b/{path}\n--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{lines} @@\n{rows}"


def code(visitor, line):
    return visitor.page.locator(".diff td.c").filter(has_text=f"line_{line} =")


def assert_fits(visitor):
    assert visitor.page.evaluate(OVERFLOW) == 0
    for button in visitor.page.locator("#answer button:visible").all():
        expect(button).to_be_in_viewport(ratio=1)


def test_a_20000_line_diff_opens_at_the_comment_in_under_200_kb(team, visit):
    pull = {"pr_id": "shop/1", "diff": new_file("cart.py", 20_000)}
    team.queue(comment_rows(1, line_range=[15_000, 15_001]), prs=[pull])
    annotator = visit(team.first)
    expect(annotator.page.locator(".diff .at td.c")).to_have_text(
        ["line_15000 = 15000", "line_15001 = 15001"]
    )
    expect(code(annotator, 15_000)).to_be_in_viewport(ratio=1)
    assert_fits(annotator)
    sizes = [request.sizes() for request in annotator.requests]
    assert 20_000 < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 200_000

    expect(code(annotator, 15_500)).to_have_count(0)
    annotator.press("w")
    expect(code(annotator, 15_500)).to_have_count(1)
    expect(code(annotator, 15_000)).to_be_in_viewport()
    annotator.press(*"jjjjjj")
    expect(code(annotator, 15_000)).not_to_be_in_viewport()
    annotator.press("c")
    expect(code(annotator, 15_000)).to_be_in_viewport()


def test_files_description_and_guideline_are_one_key_away(team, visit):
    team.set(guideline="Logging is **style**.")
    diff = "".join(new_file(path, 3) for path in ("cart.py", "tax.py", "till.py"))
    team.queue(1, prs=[{"pr_id": "shop/1", "description": "Adds *VAT*.", "diff": diff}])
    annotator = visit(team.first)
    chosen = annotator.page.locator(".pane option:checked")
    for keys, path in ("]", "tax.py"), ("[[", "till.py"), ("c", "cart.py"):
        for key in keys:
            annotator.page.keyboard.press(key)
        expect(chosen).to_have_text(path)

    annotator.press("-")
    annotator.sees("Only the diff of this file is available.")

    for key, text in ("i", "Adds VAT."), ("g", "Logging is style."), ("?", "Previous and next file"):
        annotator.press(key)
        annotator.sees(text)
        annotator.press("s", key)
        expect(annotator.page.locator("dialog[open]")).to_have_count(0)
    assert annotator.answers_sent == []


def test_context_split_view_file_list_and_raw_text(team, visit, tmp_path, settings):
    repo = Repo(tmp_path / "shop")
    base = repo.commit("Start", {"cart.py": "".join(f"line_{n} = {n}\n" for n in range(1, 201))})
    repo.change("Count", "cart.py", "line_100 = 100\n", "line_100 = 0\nline_new = 1\n")
    head = repo.commit("Pay", {"payment.py": "pay(line_110)\n"})
    settings.CLONES = [str(repo.path)]
    rows = comment_rows(2, line_range=[100, 100], original_comment="**Breaks** `line_110`.\n\n— bot")
    rows[1]["line_range"] = [30, 30]
    pull = {"pr_id": "shop/1", "head_sha": head, "diff": repo.git("diff", base, head) + "\n"}
    team.queue(rows, prs=[pull])
    annotator = visit(team.first)
    page = annotator.page

    annotator.press("-")
    expect(code(annotator, 77)).to_be_in_viewport()
    expect(code(annotator, 76)).to_have_count(0)
    annotator.press("Shift+Equal")
    expect(page.locator(".diff tr").last.locator("td")).to_have_text(["200", "201", "line_200 = 200"])
    annotator.press(".")
    expect(page.locator(".diff .reached")).to_contain_text("line_110 =")

    annotator.press("r")
    expect(page.locator(".comment .raw:visible")).to_have_text("**Breaks** `line_110`.")
    annotator.press("u", "t")
    expect(page.locator("#files li").last).to_have_text(
        "2payment.pyhigh-riskuses a name from the comment+1−0"
    )
    annotator.press("2")
    expect(page.locator(".pane header .badge")).to_have_text("high-risk")

    page.reload()
    changed = page.locator(".diff tr", has_text="line_100 = 0").locator("td")
    expect(changed).to_have_text(["100", "line_100 = 100", "100", "line_100 = 0"])
    annotator.settle()
    annotator.press("s")
    annotator.sees("does not change the lines that it names")
    expect(page.locator("td.c.at").last).to_have_text("line_30 = 30")
    expect(page.locator("td.c.at").last).to_be_in_viewport()
    assert_fits(annotator)


def test_a_comment_that_has_no_lines_to_show_says_why(team, visit):
    places = [
        {"line_range": [900, 900]},
        {"file_path": "gone.py"},
        {"file_path": None, "line_range": None},
        {"pr_id": "shop/2"},
    ]
    pulls = [
        {"pr_id": "shop/1", "diff": new_file("cart.py", 3)},
        {"pr_id": "shop/2", "description": "Adds VAT."},
    ]
    team.queue([row | place for row, place in zip(comment_rows(4), places, strict=True)], prs=pulls)
    notices = {
        "comment 0": "lie outside this diff",
        "comment 1": "is not in this diff",
        "comment 2": "names no file",
        "comment 3": "has no diff",
    }
    annotator = visit(team.first)
    while notices:
        text = annotator.comment.inner_text()
        annotator.sees(notices.pop(text))
        annotator.sees("Adds VAT." if text == "comment 3" else "line_3")
        assert_fits(annotator)
        annotator.press("s")
    annotator.sees("The rest needs another annotator")


def test_long_texts_push_nothing_off_the_screen(team, visit):
    rows = comment_rows(13, per_pr=13, file_path=LONG_PATH)
    rows[-1]["original_comment"] = "A paragraph.\n\n" * 60 + "x" * 400 + "\n\nThe end."
    diff = new_file(LONG_PATH, 130).replace("= 120", "= " + "y" * 900)
    team.queue(rows, prs=[{"pr_id": "shop/1", "title": "Rework the cart " * 20, "diff": diff}])
    team.first.work(most=12)
    annotator = visit(team.first)
    page = annotator.page
    assert_fits(annotator)
    expect(code(annotator, 121)).to_be_in_viewport()
    expect(page.get_by_text("12 earlier comments")).to_be_in_viewport(ratio=1)
    annotator.press("o")
    expect(page.locator(".earlier .said").first).to_be_in_viewport()
    narrow = annotator.comment.bounding_box()["width"]
    annotator.press("o", "z", *["Shift+J"] * 18)
    assert annotator.comment.bounding_box()["width"] > 1.5 * narrow
    expect(annotator.comment.get_by_text("The end.")).to_be_in_viewport()
    annotator.press("z", "p")
    assert_fits(annotator)

    team.first.work(answer="F")
    team.second.work()
    team.arbitrator.ok(
        "post", f"/api/tasks/{team.arbitrator.next('arbitration')['id']}/question/", {"text": "Why?"}
    )
    annotator.go("disputes/")
    assert_fits(annotator)
    expect(page.locator(".answers")).to_be_in_viewport()
    expect(page.locator(".thread")).to_be_in_viewport()
