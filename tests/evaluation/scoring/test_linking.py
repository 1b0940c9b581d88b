import random

from annotation.corpus.records import Dataset
from evaluation.scoring import link, score, shortlist
from tests.benchmarks.linking import martian
from tests.evaluation.scoring.cast import defect, figures, pick, says

LEAK = "The socket is never closed when the handshake times out, so descriptors leak."
LEAK_AGAIN = "A handshake timeout leaks the socket: close it in a finally block."
DIVISION = "An empty batch makes the average divide by zero."
BOILERPLATE = (
    "\n\n```suggestion\nwith context.manager() as handle:\n    handle.process(request, options)\n```\n"
    "<details><summary>Prompt for agents</summary>Verify each finding against the repository.</details>"
    "<!-- generated automatically, fingerprint follows --> [Docs](https://bot.example/review/learn/more)"
)


def ids(comments, defects=()):
    linked = {
        id(c.comment): c.defect_id for c in link(Dataset(comments=comments, defects=list(defects))).comments
    }
    return [linked[id(comment)] for comment in comments]


def test_one_cause_is_one_defect_and_its_neighbour_another():
    for places in (["net.py:10", "net.py:12", "net.py:11"], [None] * 3, ["net.py:10", None, "net.py:10"]):
        texts = [text + BOILERPLATE for text in (LEAK, LEAK_AGAIN, DIVISION)]
        a, b, c = ids([says(r, "P", at=at, text=t) for r, at, t in zip("abc", places, texts, strict=True)])
        assert a == b != c


def test_chinese_is_linked_like_english():
    texts = [
        "库存扣减没有加锁，并发下单会超卖",
        "并发下单时扣减库存缺少锁，出现超卖",
        "金额用浮点数计算，会丢失精度",
    ]
    for places in (["a.py:5", "a.py:7", "a.py:6"], [None] * 3):
        a, b, c = ids([says(r, "P", at=at, text=t) for r, at, t in zip("abc", places, texts, strict=True)])
        assert a == b != c


def test_across_scripts_the_same_lines_decide():
    listed = [defect("d", at="net.py:10-14", text=LEAK)]
    inside = says("a", "P", at="net.py:12", text="握手超时后套接字未关闭")
    outside = says("b", "P", at="net.py:16", text="批次为空时除以零")
    assert [found == "d" for found in ids([inside, outside], listed)] == [True, False]


def test_the_same_words_in_another_file_are_another_defect():
    assert len(set(ids([says("a", "P", at=path, text=LEAK) for path in ("net.py:3", "db.py:3")]))) == 2


def test_a_finding_cut_into_pieces_earns_one_hit():
    pieces = ["The socket stays open here.", "Descriptors run out after many timeouts."]
    bot = figures([says("bot", "P", at="net.py:10", text=text) for text in pieces])["bot"]
    assert pick(bot, "hits hints") == (1, 1)


def test_two_causes_on_one_line_stay_two_when_another_run_has_each():
    comments = [says(run, "P", at="net.py:10", text=text) for run in "ab" for text in (LEAK, DIVISION)]
    assert len(set(ids(comments))) == 2


def test_a_hint_joins_a_defect_but_makes_none_and_merges_none():
    finds = [says("a", "P", text=LEAK), says("b", "P", text=DIVISION)]
    hints = [says("c", "H", text=f"{LEAK} {DIVISION}"), says("c", "H", text="Caching looks risky today.")]
    leak, division, both, stray = ids(finds + hints)
    assert (leak != division, both, stray) == (True, leak, None)


def test_given_links_stand_and_proposed_ones_are_counted():
    comments = [
        says("a", "P", "x", text=LEAK),
        says("b", "P", "y", text=LEAK),
        says("c", "P", text=LEAK_AGAIN),
    ]
    result = score(Dataset(comments=comments))
    assert [(c.defect_id, c.link, c.hit) for c in result.comments] == [
        ("x", "given", True),
        ("y", "given", True),
        ("x", "proposed", True),
    ]
    assert result.report["unconfirmed_links"] == 1


def test_a_proposed_id_avoids_the_given_ones():
    comment = says("a", "P", at="net.py:1", text=LEAK)
    (proposed,) = ids([comment])
    assert ids([comment], [defect(proposed, at="db.py:1", text=DIVISION)]) != [proposed]


def test_nine_in_ten_real_comments_reach_the_defect_that_a_judge_chose(public_data):
    counts = martian(public_data, "anthropic_claude-opus-4-5-20251101")
    assert counts["right"] / counts["comments"] > 0.9
    assert counts["both"] / counts["joined"] > 0.9


def test_the_shortlist_of_a_large_pr_changes_no_link(monkeypatch):
    chance, words = random.Random(0), f"{LEAK} {LEAK_AGAIN} {DIVISION} 超时 套接字 泄漏".split()

    def text():
        return " ".join(chance.choices(words, k=chance.randrange(1, 9)))

    def place():
        return chance.choice([None, *(f"{name}.py:{chance.randrange(1, 30)}" for name in "abc")])

    for _ in range(20):
        comments = [
            says(chance.choice("abc"), chance.choice("PPH"), at=place(), text=text()) for _ in range(40)
        ]
        defects = [defect(f"d{n}", at=place(), text=text()) for n in range(3)]
        monkeypatch.setattr(shortlist, "WORTH_IT", 1000)
        expected = ids(comments, defects)
        monkeypatch.setattr(shortlist, "WORTH_IT", 1)
        assert ids(comments, defects) == expected
