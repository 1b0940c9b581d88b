from tests.cast import comment_rows


def test_a_newcomer_practises_with_the_labelling_keys(team, visit):
    team.load(comment_rows(2, label="H"))
    team.queue(comment_rows(3)[2:])
    team.set(practice_size=1)
    newcomer = visit(team.first)
    newcomer.follow("Go to the practice round ↵")

    for key, feedback, result in (("s", "Not S", "0 of 1 matched"), ("h", "Right", "You passed")):
        with newcomer.page.expect_navigation():
            newcomer.page.keyboard.press("Enter")
        newcomer.settle()
        newcomer.press(key)
        newcomer.sees(feedback)
        newcomer.press("f", "Enter")  # a label key does nothing while the feedback shows
        newcomer.sees(result)
    assert [answer["label"] for answer in newcomer.answers_sent] == ["S", "H"]

    newcomer.follow("Start labelling ↵")
    newcomer.is_on("comment 2")
