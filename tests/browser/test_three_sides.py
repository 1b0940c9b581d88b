def test_among_three_a_concession_needs_the_key_of_a_side(team, visit):
    team.set(slots=3)
    third = team.add("third", "annotator")
    team.queue(1)
    team.label("S", "H")
    third.work(answer="F")
    [side] = (a["by"] for a in team.arbitrator.next("arbitration")["answers"] if a["label"] == "F")

    annotator = visit(team.first)
    annotator.go("disputes/")
    annotator.press("y", "Enter")  # Enter takes neither
    annotator.sees("The answer that you join settles it")
    with annotator.page.expect_navigation():
        annotator.page.keyboard.press(side.lower())
    annotator.sees("No open dispute")
    assert [r.post_data_json for r in annotator.requests if r.url.endswith("/concession/")] == [{"to": side}]
    team.lead.work("spot-check", "F")
    assert team.gold() == {"comment 0": "F"}
