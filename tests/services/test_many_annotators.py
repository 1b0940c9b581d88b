from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

COMMENTS = 120
NAMES = ["first", "second", *(f"annotator{n}" for n in range(3, 17))]


def recorded_labellers(lead):
    """By comment, from the history."""
    found, url = defaultdict(list), "history/"
    while url:
        page = lead.ok("get", url)
        for event in page["results"]:
            if event["action"] == "labelled":
                found[event["comment_id"]].append(event["actor"])
        url = page["next"] and page["next"][page["next"].index("/api/") :]
    return list(found.values())


def test_with_16_annotators_at_once_every_comment_gets_two_answers_from_two_people(site_on_each_database):
    site = site_on_each_database
    team = site.team(**dict.fromkeys(NAMES, "annotator"))
    site.serve()
    team.lead.ok("patch", "", {"batch_size": 10})  # many batches, so many last answers that race
    team.queue(COMMENTS)

    with ThreadPoolExecutor(len(NAMES)) as pool:
        done = dict(zip(NAMES, pool.map(lambda name: getattr(team, name).work(), NAMES), strict=True))

    answered = defaultdict(list)
    for name, tasks in done.items():
        for task in tasks:
            answered[task["comment"]["text"]].append(name)
    assert Counter((len(names), len(set(names))) for names in answered.values()) == {(2, 2): COMMENTS}
    assert sum(map(bool, done.values())) > len(NAMES) / 2  # they did work side by side
    assert team.lead.stages() == {"spot_check"}

    team.lead.work("spot-check")  # the history shows a round's answers once it has ended
    assert sorted(map(sorted, recorded_labellers(team.lead))) == sorted(map(sorted, answered.values()))
    assert not site.errors_logged()
