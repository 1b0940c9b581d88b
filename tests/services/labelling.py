"""People who label through a fault as the page does: a request that failed is sent again."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from threading import Event, Semaphore

import httpx

from tests.cast import comment_rows, jsonl
from tests.services.processes import wait_for

BATCH = 4
_serial = count()


def new_comments(size, **fields):
    """In PRs of their own, so that a project can take any number of these."""
    prefix = next(_serial)
    rows = comment_rows(size, per_pr=BATCH, **fields)
    return [row | {"pr_id": f"shop/{prefix}-{row['pr_id'].removeprefix('shop/')}"} for row in rows]


def label_for(task):
    return "SDF"[int(task["comment"]["text"].split()[-1]) % 3]


class Labelling:
    """Two annotators and a lead take three new batches to acceptance, but only once `finish` lets them."""

    SIZE = 3 * BATCH

    def __init__(self, team, urls):
        self.team, self.urls = team, urls
        self.acknowledged, self.refusals = [], []
        self._turns, self._over = Semaphore(0), Event()
        self._pool = ThreadPoolExecutor()

    def __enter__(self):
        lead = self.team.lead
        lead.ok("patch", "", {"batch_size": BATCH})
        lead.result(lead.upload(comments=jsonl(new_comments(self.SIZE))))
        self._earlier = len(lead.history())
        lead.ok("post", "batches/", {})
        parts = {"first": "labeling", "second": "labeling", "lead": "spot-check"}
        self._people = [self._pool.submit(self._work, *part) for part in parts.items()]
        return self

    def __exit__(self, *_):
        self._over.set()
        self._pool.shutdown()

    def under_way(self):
        """Returns while answers are in flight, with half of them still to come."""
        self._turns.release(self.SIZE)
        self.wait_for(lambda: len(self.acknowledged) >= 2, "the first answers")

    def go_on(self):
        self._turns.release(1000)

    def wait_for(self, condition, what):
        def failed():
            return [person.result() for person in self._people if person.done()]

        return wait_for(lambda: failed() or condition(), what)

    def finish(self):
        """Every batch is accepted once, and the history has exactly the answers that were acknowledged."""
        self.go_on()
        self.wait_for(lambda: self.team.lead.stages() == {"accepted"}, "the batches to be accepted")
        self.wait_for(lambda: len(self.acknowledged) == 2 * self.SIZE, "the last acknowledgement")
        events = self.team.lead.history()[: -self._earlier]
        recorded = [(e["actor"], e["detail"]["label"]) for e in events if e["action"] == "labelled"]
        assert Counter(recorded) == Counter((name, label_for(task)) for name, task in self.acknowledged)
        acceptances = Counter(event["batch"] for event in events if event["action"] == "accepted the batch")
        assert list(acceptances.values()) == [1, 1, 1]

    def _work(self, name, queue):
        person, servers, answered = getattr(self.team, name), cycle(self.urls), set()

        def send(method, path, body=None):
            while not self._over.is_set():
                try:
                    response = person.client.request(method, next(servers) + path, json=body)
                except httpx.TransportError:
                    pass
                else:
                    if response.status_code != 503:
                        assert response.is_success, response.text
                        return response.content and response.json()
                    self.refusals.append(response.json()["detail"])
                time.sleep(0.05)

        while not self._over.is_set():
            if not (task := send("post", f"{person.root}queues/{queue}/next/")):
                self._over.wait(0.1)
                continue
            assert task["id"] not in answered, "an acknowledged answer was lost"
            while queue == "labeling" and not (self._turns.acquire(timeout=0.1) or self._over.is_set()):
                pass
            send("put", f"/api/tasks/{task['id']}/answer/", {"label": label_for(task)})
            answered.add(task["id"])
            if queue == "labeling":
                self.acknowledged.append((name, task))
