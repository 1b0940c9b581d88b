"""The browser's language holds until someone chooses another."""

IN_A_SCRIPT = """async () => (await import("/static/js/language.js")).tr("Saved {label}", { label: "H" })"""


def test_a_chinese_browser_gets_chinese_pages_and_messages_until_english_is_chosen(team, visit):
    team.queue(2)
    annotator = visit(team.first)
    annotator.page.context.set_extra_http_headers({"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"})
    annotator.go("work/labeling/")
    annotator.sees("确定缺陷命中")
    annotator.press("h")
    assert annotator.page.evaluate(IN_A_SCRIPT) == "已保存 H"

    annotator.follow("English")
    annotator.is_on("comment 1")
    annotator.sees("Defect hit")
    assert annotator.page.evaluate(IN_A_SCRIPT) == "Saved H"
