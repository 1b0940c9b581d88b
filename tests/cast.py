"""The people and records that tests share. People act through the REST API, as their programs would."""

import json

from celery import current_app
from django.test import Client
from rest_framework.test import APIClient

from annotation.corpus.formats import InputFile, read_dataset
from annotation.corpus.importing import import_dataset
from annotation.projects import accounts, members, projects
from annotation.projects.jobs.watch import oldest_of_each_kind
from annotation.projects.models import Project
from annotation.workflow.batches import create_batches
from reviewbench.demo.project import create_demo

P = {"label": "P", "severity": "high", "fix_size": "S", "category": "logic"}
ROLES = {
    "lead": "lead",
    "first": "annotator",
    "second": "annotator",
    "arbitrator": "arbitrator",
    "viewer": "viewer",
}


def run_waiting():
    """Run the Celery tasks of all unfinished jobs, in this thread."""
    for job in oldest_of_each_kind():
        current_app.tasks[job.name](job.pk)


def jsonl(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def comment_rows(count, *, per_pr=10, reviewer="bot", **fields):
    """Comments whose texts are "comment 0", "comment 1" and so on."""
    return [
        {
            "pr_id": f"shop/{n // per_pr + 1}",
            "reviewer": reviewer,
            "local_id": n,
            "file_path": "cart.py",
            "line_range": [10 * n + 1, 10 * n + 1],
            "original_comment": f"comment {n}",
            **fields,
        }
        for n in range(count)
    ]


class Person:
    def __init__(self, member):
        self.member, self.user = member, member.user
        self.root = f"/api/projects/{member.project.slug}/"
        self.token = accounts.create_token(user=member.user)[1]
        self.client = APIClient(HTTP_AUTHORIZATION=f"Token {self.token}")

    def call(self, method, path, body=None):
        """A relative `path` lies under the project's API."""
        url = path if path.startswith("/") else self.root + path
        return getattr(self.client, method)(url, body, **({} if method == "get" else {"format": "json"}))

    def ok(self, method, path, body=None):
        response = self.call(method, path, body)
        assert response.status_code < 300, (response.status_code, response.content)
        return response.json() if response.content else None

    def next(self, queue="labeling"):
        return self.ok("post", f"queues/{queue}/next/")

    def answer(self, task, answer="S", **details):
        """`answer` is a label, or a whole body such as `P`."""
        body = {"label": answer} if isinstance(answer, str) else answer
        if task["queue"] == "arbitration":
            body = {"reason": "a ruling", **body}
        return self.call("put", f"/api/tasks/{task['id']}/answer/", {**body, **details})

    def work(self, queue="labeling", answer="S", *, most=10_000):
        """Answer until nothing is left, and return the tasks. `answer` may be a function of the task."""
        done = []
        while len(done) < most and (task := self.next(queue)):
            response = self.answer(task, answer(task) if callable(answer) else answer)
            assert response.status_code == 200, response.content
            done.append(task)
        return done

    def browser(self):
        client = Client()
        client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        return client


class Team:
    """A project with `lead`, the annotators `first` and `second`, `arbitrator` and `viewer`."""

    def __init__(self, slug="shop", roles=ROLES, **settings):
        self.project = projects.create_project(slug=slug, **settings)
        for name, role in roles.items():
            setattr(self, name, self.add(name, *role.split()))

    @classmethod
    def of_the_demo(cls):
        create_demo()
        team = cls.__new__(cls)
        team.project = Project.objects.get(is_demo=True)
        for name, member in zip(ROLES, team.project.members.order_by("id"), strict=True):
            setattr(team, name, Person(member))
        return team

    def add(self, name, *roles):
        username = f"{self.project.slug}-{name}"
        return Person(members.add_member(project=self.project, username=username, roles=roles, by=None))

    def set(self, **settings):
        projects.change_settings(project=self.project, by=None, **settings)

    def load(self, comments=(), *, relabel=False, dry_run=False, **others):
        """Import rows: `comments`, and any of `prs`, `defects` and `runs`."""
        kinds = {"comments": comments, **others}
        dataset = read_dataset(
            **{kind: [InputFile(f"{kind}.jsonl", jsonl(rows))] for kind, rows in kinds.items()}
        )
        return import_dataset(
            project=self.project, dataset=dataset, by=None, relabel=relabel, dry_run=dry_run
        )

    def queue(self, comments=(), **others):
        """Import rows, or that many plain comments, and queue all that is unlabelled."""
        self.load(comment_rows(comments) if isinstance(comments, int) else comments, **others)
        return create_batches(project=self.project, by=None)

    def label(self, first="S", second=None):
        self.first.work("labeling", first)
        self.second.work("labeling", second or first)

    def accept(self, answer="S"):
        self.label(answer)
        self.lead.work("spot-check", answer)

    def batch(self, number=1):
        return self.lead.ok("get", f"batches/{number}/")

    def stage(self, number=1):
        batch = self.batch(number)
        return batch["round"], batch["stage"]

    def gold(self):
        """Each gold label, by its comment's text."""
        return dict(self.project.comments.exclude(label=None).values_list("original_comment", "label"))

    def leaderboard(self):
        run_waiting()
        return self.lead.ok("get", "leaderboard/")
