import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from annotation.corpus.records import Dataset
from evaluation.scoring import Estimate, Settings, StepError, link, match_by_text, score
from evaluation.scoring.assignment import assign
from tests.evaluation.scoring.cast import defect, figures, pick, says

LEAK = "The socket is never closed when the handshake times out, so descriptors leak."
LEAK_AGAIN = "A handshake timeout leaks the socket: close it in a finally block."
LEAK_OTHERWISE = "Connection handles pile up after each aborted TLS negotiation."
DIVISION = "An empty batch makes the average divide by zero."
NAMING = "Rename this helper to follow the module's naming convention."


def estimates(new, *others, defects=None, classify=match_by_text):
    """What became of the comments in `new`: texts, or records."""
    new = [says("new", None, text=c) if isinstance(c, str) else c for c in new]
    defects = [defect("leak", text=LEAK), defect("zero", text=DIVISION)] if defects is None else defects
    linked = link(Dataset(comments=[*new, *others], defects=defects), classify=classify)
    by_record = {id(c.comment): c for c in linked.comments}
    return [by_record[id(comment)] for comment in new]


def matched(*args, **kwargs):
    return [c.defect_id for c in estimates(*args, **kwargs)]


def test_comments_without_a_place_reach_their_defects_in_english_and_chinese():
    assert matched([NAMING, "Division by zero if the batch is empty.", LEAK_AGAIN]) == [None, "zero", "leak"]
    listed = [
        defect("lock", text="库存扣减没有加锁，并发下单会超卖"),
        defect("float", text="金额用浮点数计算，会丢失精度"),
    ]
    said = ["浮点数表示金额有精度损失", "变量命名不够清晰", "并发下单时扣减库存缺少锁，出现超卖"]
    assert matched(said, defects=listed) == ["float", None, "lock"]


def test_naming_the_same_method_is_not_saying_the_same():
    method = "`RecoveryCodeStore.loadPendingUserCredentials()`"
    listed = [defect("null", text=f"{method} returns null for a deleted account, so the login page crashes.")]
    assert matched([f"{method} has grown long and deserves a docstring."], defects=listed) == [None]
    assert matched(["Login crashes on null once the account is deleted."], defects=listed) == ["null"]


def test_a_match_is_uncertain_while_another_comment_fits_as_well():
    (alone,) = estimates([LEAK_AGAIN])
    (chosen,) = (c for c in estimates([LEAK_AGAIN, f"{LEAK_AGAIN} Thanks."]) if c.label)
    assert (alone.uncertain, chosen.uncertain) == (False, True)


def test_a_labelled_find_teaches_another_way_to_say_it():
    said = ["Aborted TLS negotiations leave connection handles behind."]
    assert matched(said) == [None]
    assert matched(said, says("old", "P", "leak", text=LEAK_OTHERWISE)) == ["leak"]
    assert matched(said, says("other", None, text=f"{LEAK} {LEAK_OTHERWISE}")) == [None]


@pytest.mark.parametrize(("label", "outcome"), [("S", None), ("F", None), ("D", "leak"), ("H", "leak")])
def test_only_a_dismissed_look_alike_speaks_against_a_match(label, outcome):
    said = "The socket handshake timeout should be configurable."
    assert matched([said], says("old", label, text=f"{said} Thanks.")) == [outcome]


def test_what_people_said_of_the_very_same_comment_stands():
    (dismissed,) = estimates([LEAK_AGAIN], says("old", "F", text=LEAK_AGAIN))
    (found,) = estimates([NAMING], says("old", "P", "zero", text=NAMING))
    assert [(c.defect_id, c.needs_people) for c in (dismissed, found)] == [(None, False), ("zero", False)]


@pytest.mark.parametrize(
    ("at", "text", "outcome", "uncertain"),
    [
        ("net.py:11", LEAK_AGAIN, "leak", False),
        (None, LEAK_AGAIN, "leak", False),
        ("db.py:11", LEAK_AGAIN, None, False),
        ("net.py:11", NAMING, None, True),
        ("net.py:90", NAMING, None, False),
        ("net.py:13", "握手超时后套接字未关闭", "leak", True),
        ("net.py:90", "握手超时后套接字未关闭", None, False),
    ],
)
def test_place_and_words_must_agree_or_people_are_asked(at, text, outcome, uncertain):
    (c,) = estimates(
        [says("new", None, at=at, text=text)], defects=[defect("leak", at="net.py:10-11", text=LEAK)]
    )
    assert (c.defect_id, c.uncertain) == (outcome, uncertain)


def test_a_bots_trimmings_change_nothing():
    def dressed(text):
        return (
            f"_⚠️ Potential issue_ | _🔴 Critical_\n\n**{text}**\n\n"
            "```suggestion\nsocket.close(handshake)\n```\n"
            f"<details><summary>Prompt for AI agents</summary>\n{DIVISION}\n</details>\n"
            "> Posted by Acme Inspector, which watches every batch of commits for your whole team."
        )

    plain, raw = (estimates(texts) for texts in ([LEAK_AGAIN, NAMING], map(dressed, [LEAK_AGAIN, NAMING])))
    assert [(c.defect_id, c.confidence) for c in raw] == [(c.defect_id, c.confidence) for c in plain]


def test_a_defect_is_earned_once_and_by_the_comment_that_fits_no_other():
    assert matched([f"{LEAK} {DIVISION}", "The handshake socket stays open and leaks memory."]) == [
        "zero",
        "leak",
    ]
    assert matched([f"{LEAK} {DIVISION}"] * 2).count(None) == 1
    assert matched([LEAK_AGAIN], says("new", "P", "leak")) == [None]


def test_people_get_a_claim_of_harm_that_nobody_has_judged():
    crash = "Parsing a header without a colon crashes the worker."
    urgent = says("new", None, text="Look at the tenant filter.", reviewer_severity="critical")
    flagged = estimates([crash, "请求头缺少冒号时进程崩溃", urgent, NAMING])
    assert [c.needs_people for c in flagged] == [True, True, True, False]
    assert not estimates([crash], says("old", "F", text=f"{crash} Always."))[0].needs_people


def test_people_get_a_first_find_that_dismissed_comments_outweigh():
    said = "The socket handshake timeout should be configurable."
    (c,) = estimates([said], says("old", "S", text=f"{said} Thanks."))
    assert (c.label, c.maybe_new) == (None, True)


def test_the_report_says_how_much_people_judged_and_how_much_awaits_them():
    comments = [
        says("new", "S"),
        *(says("new", None, text=t) for t in (LEAK, NAMING, "Empty input crashes it.")),
    ]
    run = figures(comments, [defect("leak", text=LEAK)])["new"]
    assert pick(run, "basis hits judged_share needs_people") == ("estimated", 1, 1 / 4, 1)


@pytest.mark.parametrize("confidence", [1.5, -0.1, float("nan"), "high"])
def test_a_confidence_must_be_a_probability(confidence):
    with pytest.raises(StepError, match="confidence"):
        score(
            Dataset(comments=[says("a", None)]),
            Settings(),
            classify=lambda _: [Estimate(None, None, confidence)],
        )


def test_the_assignment_is_as_good_as_scipys():
    rng = np.random.default_rng(0)
    for _ in range(300):
        shape = rng.integers(1, 8, 2)
        weights = rng.integers(1, 9, shape) / 7 * (rng.random(shape) < 0.6)
        pairs = assign([{c: w for c, w in enumerate(row) if w} for row in weights.tolist()])
        assert len(set(pairs.values())) == len(pairs)
        best = weights[linear_sum_assignment(weights, maximize=True)].sum()
        assert sum(weights[d, c] for c, d in pairs.items()) == pytest.approx(best)
