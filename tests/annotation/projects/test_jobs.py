from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from annotation.projects.jobs import runner
from annotation.projects.models import Job


def job_of(team, **fields):
    return Job.objects.create(project=team.project, name="test", **fields)


def test_a_running_job_waits_for_a_worker_once_its_own_is_gone(team):
    def asked_from_elsewhere():
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(lambda: job.waiting_for_worker).result()
            pool.submit(lambda: connection.close()).result()
        return answer

    job = job_of(team, state="running", created_at=timezone.now() - timedelta(minutes=1))
    with job.lock():
        assert asked_from_elsewhere() is False
    assert asked_from_elsewhere() is True


def test_a_job_delivered_twice_runs_once_and_takes_the_next_of_its_name_along(team):
    first, second, done = job_of(team), job_of(team), []
    for _ in range(2):
        runner.run(first.pk, lambda job: done.append(job.pk) or {})
    assert done == [first.pk, second.pk]


def test_a_fault_fails_the_job_and_reaches_the_log(team):
    job = job_of(team)
    with pytest.raises(ZeroDivisionError):
        runner.run(job.pk, lambda job: 1 / 0)
    assert team.lead.ok("get", f"jobs/{job.pk}/")["state"] == "failed"


def test_a_job_that_keeps_killing_its_worker_is_given_up(team):
    job = job_of(team, state="running", attempts=runner.MAX_ATTEMPTS)
    runner.run(job.pk, pytest.fail)
    assert "stopped 3 times" in team.lead.ok("get", f"jobs/{job.pk}/")["error"]
