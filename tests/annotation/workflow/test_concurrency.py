"""Threads with a connection each. PostgreSQL lets them race; on SQLite they must queue without an error."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from annotation.projects.models import Event
from annotation.workflow.models import Task, Verdict
from tests.cast import Person, Team, comment_rows

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*actions):
    start = Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def crowd(team, count):
    return [team.add(f"annotator-{n}", "annotator") for n in range(count)]


def test_20_annotators_get_exactly_10_leases_on_5_comments(team):
    team.queue(5)
    tasks = [task for task in at_once(*(person.next for person in crowd(team, 20))) if task]
    assert len({task["id"] for task in tasks}) == len(tasks) == 10
    assert set(Counter(task["comment"]["text"] for task in tasks).values()) == {2}


@pytest.mark.parametrize(("slots", "size"), [(2, 60), (3, 20)])
def test_16_annotators_give_every_slot_an_answer_from_another_person(team, slots, size):
    team.set(batch_size=10, slots=slots)
    team.queue(size)
    at_once(*(person.work for person in crowd(team, 16)))
    answers = Task.objects.filter(queue="labeling", label="S").values_list("comment", "assignee")
    assert len(answers) == slots * size
    assert list(Counter(comment for comment, _ in set(answers)).values()) == [slots] * size
    assert set(team.project.batches.values_list("stage", flat=True)) == {"spot_check"}


def test_one_person_in_several_tabs_holds_one_task(team):
    team.queue(5)
    tabs = [Person(team.first.member) for _ in range(6)]
    assert len({task["id"] for task in at_once(*(tab.next for tab in tabs))}) == 1


def test_two_leads_asking_at_once_do_not_strand_a_comment():
    team = Team(roles={"lead": "lead annotator", "deputy": "lead annotator", "first": "annotator"})
    team.queue(1)
    assert sum(task is not None for task in at_once(team.lead.next, team.deputy.next)) == 1


def test_a_last_answer_sent_twice_in_parallel_counts_once(team):
    team.queue(1)
    team.label()
    task = team.lead.next("spot-check")
    tabs = [Person(team.lead.member) for _ in range(4)]
    responses = at_once(*(lambda tab=tab: tab.answer(task) for tab in tabs))
    assert [response.status_code for response in responses] == [200] * 4
    assert Event.objects.filter(action="checked").count() == Verdict.objects.count() == 1


def test_a_ruling_and_two_concessions_settle_a_dispute_once(team):
    team.queue(1)
    team.label("S", "H")
    task = team.arbitrator.next("arbitration")
    concessions = [
        lambda p=p: p.call("post", f"disputes/{task['id']}/concession/") for p in (team.first, team.second)
    ]
    responses = at_once(lambda: team.arbitrator.answer(task, "F"), *concessions)
    assert sorted(response.status_code == 409 for response in responses) == [False, True, True]
    assert Task.objects.filter(queue="spot-check").count() == 1


def test_one_file_imported_in_parallel_is_stored_and_queued_once(team):
    at_once(*[lambda: team.queue(comment_rows(50))] * 3)
    assert (team.project.comments.count(), Task.objects.count()) == (50, 100)
