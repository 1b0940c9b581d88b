"""No answer is lost, doubled or given by accident, whatever the network and the keyboard do."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from annotation.projects.models import Event
from annotation.workflow.models import Task
from tests.browser.stored import answers, labels
from tests.browser.visitor import PASSWORD


@pytest.fixture
def annotator(team, visit):
    team.queue(4)
    return visit(team.first)


def lose_the_login_at(annotator, key):
    annotator.expect_failed_request(401)
    Session.objects.all().delete()
    with annotator.page.expect_navigation():
        annotator.page.keyboard.press(key)
    annotator.fill(username="shop-first", password=PASSWORD)
    annotator.follow("Sign in")


def test_the_choice_and_note_outlive_an_expired_login(team, annotator):
    annotator.write("n", "Only when empty.")
    lose_the_login_at(annotator, "h")
    annotator.is_on("comment 0")
    expect(annotator.page.get_by_role("button", name="Hint", pressed=True)).to_be_visible()
    expect(annotator.page.get_by_label("Note")).to_have_value("Only when empty.")
    assert answers(team.first) == {}
    annotator.press("Enter")
    assert answers(team.first) == {"comment 0": {"label": "H", "reason": "Only when empty."}}


def test_a_change_to_an_earlier_answer_outlives_an_expired_login(team, annotator):
    annotator.press("s", "b")
    lose_the_login_at(annotator, "f")
    annotator.is_on("comment 0")
    annotator.sees("Your F is not sent yet")
    annotator.press("Enter")
    assert labels(team.first) == {"comment 0": "F"}


def test_an_answer_whose_response_is_lost_is_sent_again_and_counted_once(team, annotator):
    annotator.lose_next("/answer/", arrives=True)
    annotator.press("h")
    annotator.sees("Enter tries now")
    annotator.is_on("comment 0")
    assert labels(team.first) == {"comment 0": "H"}

    annotator.press("Enter")
    annotator.is_on("comment 1")
    assert len(annotator.answers_sent) == 2
    assert [event.action for event in Event.objects.filter(actor=team.first.user)] == ["labelled"]


def test_the_page_goes_on_when_the_network_returns_and_repeats_only_what_was_lost(team, annotator):
    annotator.expect_failed_request("ERR_INTERNET_DISCONNECTED")
    annotator.page.context.set_offline(True)
    annotator.sees("The server cannot be reached.")
    annotator.press("h")
    assert answers(team.first) == {}
    annotator.page.context.set_offline(False)
    annotator.is_on("comment 1")
    expect(annotator.page.locator("#offline")).to_be_hidden()
    assert labels(team.first) == {"comment 0": "H"}

    annotator.settle()
    annotator.lose_next("/next/")
    annotator.write("x", "Not my language.")
    annotator.sees("Enter tries now")
    annotator.press("Enter")
    annotator.is_on("comment 2")
    assert sum(request.url.endswith("/skip/") for request in annotator.requests) == 1


def test_a_reply_to_a_dispute_outlives_an_expired_login_until_it_is_sent(team, visit):
    team.queue(1)
    team.label("S", "F")
    annotator = visit(team.first, "disputes/")
    reply = annotator.page.get_by_label("Your reply")
    reply.fill("It only renames.")
    lose_the_login_at(annotator, "Enter")
    expect(reply).to_have_value("It only renames.")
    annotator.follow("Reply ↵")
    expect(annotator.page.locator(".thread")).to_contain_text("It only renames.")
    expect(reply).to_have_value("")


def test_quick_and_held_keys_on_a_slow_network_reach_no_unseen_comment(team, annotator):
    page = annotator.page
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 800, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)

    page.keyboard.type("hsfdp4s1")
    annotator.settle()
    annotator.is_on("comment 1")
    while page.locator(".comment .prose, .empty").inner_text() == "comment 1":
        page.keyboard.down("f")
    annotator.settle()
    page.keyboard.down("f")
    page.keyboard.up("f")
    annotator.settle()
    annotator.is_on("comment 2")
    assert labels(team.first) == {"comment 0": "H", "comment 1": "F"}


def test_a_key_struck_as_the_next_comment_appears_is_dropped(team, annotator):
    annotator.page.evaluate("""() => new MutationObserver((_, observer) => {
        observer.disconnect();
        const key = new KeyboardEvent("keydown", { key: "f", bubbles: true });
        setTimeout(() => document.body.dispatchEvent(key));
    }).observe(document.getElementById("card"), { childList: true })""")
    annotator.press("s")
    assert labels(team.first) == {"comment 0": "S"}


def test_typing_and_shortcuts_send_nothing_but_an_input_method_blocks_no_label(team, annotator):
    annotator.press("Control+f", "Control+p", "Meta+f", "Alt+d")
    annotator.write("n", "PHSDF")
    expect(annotator.page.get_by_label("Note")).to_have_value("PHSDF")
    expect(annotator.page.locator("[aria-pressed=true]")).to_have_count(0)
    assert annotator.answers_sent == []

    # Outside a field the same letter is a label, even as an input method reports it.
    swallowed = {"type": "rawKeyDown", "key": "Process", "code": "KeyH", "windowsVirtualKeyCode": 229}
    keyboard = annotator.page.context.new_cdp_session(annotator.page)
    annotator.press("n")
    keyboard.send("Input.dispatchKeyEvent", swallowed | {"code": "KeyF"})
    annotator.press("Escape")
    keyboard.send("Input.dispatchKeyEvent", swallowed)
    annotator.is_on("comment 1")
    assert answers(team.first) == {"comment 0": {"label": "H", "reason": "PHSDF"}}


def test_the_enter_that_confirms_a_chinese_word_sends_no_ruling(team, visit):
    team.queue(1)
    team.label("S", "F")
    arbitrator = visit(team.arbitrator, "work/arbitration/")
    arbitrator.write("n", "No: ")
    arbitrator.press("f")  # the ruling is now one Enter away
    keyboard = arbitrator.page.context.new_cdp_session(arbitrator.page)
    keyboard.send("Input.imeSetComposition", {"text": "cuowu", "selectionStart": 5, "selectionEnd": 5})
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    keyboard.send("Input.insertText", {"text": "错误"})
    expect(arbitrator.page.get_by_label("Reason")).to_be_focused()
    assert arbitrator.answers_sent == []
    arbitrator.press("Enter")
    assert answers(team.arbitrator) == {"comment 0": {"label": "F", "reason": "No: 错误"}}


def test_an_answer_to_a_task_that_was_taken_over_is_refused_with_the_reason(team, annotator):
    annotator.expect_failed_request(409)
    Task.objects.filter(assignee=team.first.user).update(held_until=timezone.now() - timedelta(seconds=1))
    team.second.work(most=1)
    team.add("third", "annotator").work(most=1)
    annotator.press("f")
    annotator.sees("somebody else took this task")
    annotator.is_on("comment 1")
    assert answers(team.first) == {}
    assert list(Task.objects.exclude(label=None).values_list("label", flat=True)) == ["S", "S"]
