import re

import pytest

from annotation.guideline.differences import differences
from annotation.guideline.merging import merge
from annotation.guideline.versions import starting_text
from tests.cast import run_waiting

RULES = "# Logging\n\nLogging is style.\n\n# Tests\n\nAsking for tests is style."


def revise(person, text, base, note="a note"):
    return person.call("put", "guideline/", {"text": text, "note": note, "base": base})


def test_each_reader_gets_the_starting_guide_in_their_language_until_a_lead_edits_it(team):
    def read(language):
        return team.first.browser().get("/p/shop/guideline/", headers={"Accept-Language": language}).text

    assert "S against H" in read("en")
    assert "S 还是 H" in read("zh-CN")
    assert revise(team.lead, starting_text("en") + "\r\n", 1).json()["version"] == 1

    team.lead.client.credentials(HTTP_ACCEPT_LANGUAGE="zh-CN")
    assert revise(team.lead, starting_text("zh-hans") + "\n\n日志算 S。", 1).json()["version"] == 2
    assert "日志算 S。" in read("en")
    # The difference is to the text that the lead saw, whatever the reader's language.
    history = team.first.browser().get("/p/shop/guideline/history/").text
    assert re.findall("<(?:ins|del)>(.*?)</", history, re.DOTALL) == ["日志算 S。"]


def test_the_two_starting_guides_have_the_same_code_and_labels():
    def skeleton(text):
        return re.findall(r"```\w.*?```|\*\*[PHSDF]\b|^#+ |^\| ", text, re.DOTALL | re.MULTILINE)

    assert skeleton(starting_text("en")) == skeleton(starting_text("zh-hans"))


def test_versions_keep_their_text_and_only_leads_learn_the_author(team):
    revise(team.lead, RULES, 1, "our rules")
    revise(team.lead, "Shorter.", 2, "less")
    listed = team.lead.ok("get", "guideline/versions/")["results"]
    assert [(v["number"], v["note"], v["author"]) for v in listed] == [
        (3, "less", "shop-lead"),
        (2, "our rules", "shop-lead"),
        (1, "", None),
    ]
    second = team.first.ok("get", "guideline/versions/2/")
    assert (second["text"], second["author"]) == (RULES, None)
    assert team.first.call("get", "guideline/versions/4/").status_code == 404
    assert revise(team.lead, "x", 4).status_code == revise(team.lead, "x", 3, note="").status_code == 400
    assert "2,000 lines" in revise(team.lead, "x\n" * 2001, 3).text


def test_two_leads_editing_at_once_lose_nothing(team):
    deputy = team.add("deputy", "lead")
    revise(team.lead, RULES, 1)
    revise(team.lead, RULES.replace("Logging is style", "Logging is H"), 2)
    joined = revise(deputy, RULES + "\n\nTypos are style.", 2).json()
    assert joined["text"] == RULES.replace("Logging is style", "Logging is H") + "\n\nTypos are style."
    assert (joined["version"], joined["known_version"]) == (4, 4)

    draft = {"text": RULES.replace("Logging is style", "Logging is F"), "base": 2}
    assert revise(deputy, **draft).status_code == 409
    both = deputy.ok("post", "guideline/merge/", draft)
    assert "Logging is F.\n=======\nLogging is H." in both["text"]
    assert "Typos are style." in both["text"]
    assert revise(deputy, **both).status_code == 400
    assert team.first.ok("get", "guideline/")["text"] == joined["text"]


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ("Xbcd", "aYcd", "XYcd"),
        ("acd", "abcdY", "acdY"),
        ("abXcd", "abXcd", "abXcd"),
        ("aXcd", "aXcd", "aXcd"),
        ("abcdX", "abcdY", "abcdXY"),
        ("aXd", "abYd", "a<X=bY>d"),
        ("ad", "abYcd", "a<=bYc>d"),
        ("X", "YbcZ", "<X=YbcZ>"),
    ],
)
def test_merging(mine, theirs, merged):
    """Each letter is a line."""
    text = merge(base="\n".join("abcd"), mine="\n".join(mine), theirs="\n".join(theirs))
    assert "".join(line[0] for line in text.split("\n")) == merged


def test_differences_are_words_under_their_heading():
    before = "# Logs\n\n```\n# no heading\n```\nLogging is always style.\n\n# 测试\n\n要求补测试算风格改进。"
    sections = differences(before, before.replace("always", "never").replace("算", "不算"))
    changed = [(s.heading, [tuple(p) for p in s.passages[0] if p.kind != "same"]) for s in sections]
    assert changed == [("Logs", [("removed", "always "), ("added", "never ")]), ("测试", [("added", "不")])]


def test_people_are_shown_what_changed_until_they_have_read_it(team):
    def news(person):
        return re.findall(r"note \d", person.browser().get("/p/shop/guideline/news/").text)

    team.queue(3)
    team.first.work(most=1)
    revise(team.lead, RULES, 1, "note 2")
    team.first.work(most=1)  # on a page that was open already
    revise(team.lead, RULES + " Always.", 2, "note 3")
    assert (news(team.first), news(team.second), news(team.lead)) == (["note 2", "note 3"], [], [])
    team.first.ok("post", "guideline/read/", {"version": 2})
    assert news(team.first) == ["note 3"]
    for version in (3, 2):
        team.first.ok("post", "guideline/read/", {"version": version})
    assert news(team.first) == []
    assert team.first.call("post", "guideline/read/", {"version": 4}).status_code == 400


def test_redaction_masks_old_versions_and_new_ones(team):
    revise(team.lead, "Mind Falcon.", 1, "for Falcon")
    revise(team.lead, "Mind the tests.", 2)
    team.lead.ok("post", "redaction/rules/", {"kind": "term", "values": ["Falcon"]})
    team.lead.ok("post", "redaction/apply/")
    run_waiting()
    revise(team.lead, "Falcon again.", 3, "Falcon")
    versions = [team.first.ok("get", f"guideline/versions/{number}/") for number in (2, 4)]
    assert versions[0]["text"].startswith("Mind ") and versions[1]["text"].endswith(" again.")
    assert "Falcon" not in str([versions, team.first.ok("get", "guideline/")])


def test_the_first_version_is_the_guide_that_was_edited_whatever_the_language_of_the_save(team):
    revise(team.lead, starting_text("zh-hans") + "\n\n日志算 S。", 1)
    assert team.first.ok("get", "guideline/versions/1/")["text"] == starting_text("zh-hans")
