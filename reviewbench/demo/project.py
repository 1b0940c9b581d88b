"""Takes the demo's script through the real import and workflow, and stops with work waiting for each role."""

import msgspec
from django.db import transaction

from annotation.corpus.formats import InputFile, read_dataset
from annotation.corpus.importing import import_dataset
from annotation.projects import members, projects
from annotation.projects.errors import Conflict
from annotation.projects.models import Project, User
from annotation.workflow import answering, batches, claiming, presenting
from annotation.workflow.models import Queue
from reviewbench.demo.gold import start_on_the_gold_set
from reviewbench.demo.guideline import add_a_rule, keep_precedents
from reviewbench.demo.people import CAST
from reviewbench.demo.script import Judgement, Row, ScriptedPR, load_script, unlabelled_comments

SLUG = "demo"


@transaction.atomic
def create_demo() -> None:
    if Project.objects.filter(is_demo=True).exists():
        return
    if Project.objects.filter(slug=SLUG).exists() or User.objects.filter(username__in=CAST).exists():
        raise Conflict("The demo's names are in use here. Set REVIEWBENCH_HOME to another folder for it.")
    demo = Demo()
    arbitrator = demo.members["demo-arbitrator"]
    *accepted, to_label, to_arbitrate, to_check = demo.script.prs
    demo.queue(accepted)
    demo.label_and_arbitrate()
    demo.work("demo-lead", Queue.SPOT_CHECK, reject_batch=2)
    batches.leave_note(
        batch=demo.project.batches.get(number=2),
        by=demo.lead,
        note="A comment that points to no concrete failure is S, never H.",
    )
    # The second annotator has yet to see it.
    add_a_rule(demo.members["demo-lead"], read_by=[demo.members["demo-annotator-1"], arbitrator])
    demo.label_and_arbitrate()
    demo.work("demo-lead", Queue.SPOT_CHECK)
    start_on_the_gold_set(demo.project, demo.lead, demo.script)
    keep_precedents(arbitrator)

    demo.queue([to_check])
    demo.label_and_arbitrate()
    demo.queue([to_arbitrate])
    demo.label()
    demo.queue([to_label])
    demo.load(comments=unlabelled_comments())
    # Each step asked for a leaderboard. One will do, and the others' log would bury the sign-ins.
    jobs = demo.project.jobs.filter(name=projects.SCORE)
    jobs.exclude(pk=jobs.latest("id").pk).delete()


class Demo:
    def __init__(self) -> None:
        self.script = load_script()
        self.answers = self.script.answers
        self.project = projects.create_project(slug=SLUG, name="Demo shop", is_demo=True)
        self.members = {}
        for name, role in CAST.items():
            User.objects.create(username=name, is_demo=True, password="!")
            self.members[name] = members.add_member(
                project=self.project, username=name, roles=[role], by=None
            )
        self.lead = self.members["demo-lead"].user

    def load(self, **rows: list[Row]) -> None:
        encode = msgspec.json.Encoder().encode_lines
        files: Row = {kind: [InputFile("demo.jsonl", encode(some))] for kind, some in rows.items()}
        import_dataset(project=self.project, dataset=read_dataset(**files), by=self.lead)

    def queue(self, prs: list[ScriptedPR]) -> None:
        self.load(
            prs=[pr.pr for pr in prs],
            comments=[row for pr in prs for row in pr.comments],
            defects=[row for pr in prs for row in pr.defects],
            runs=self.script.runs,
        )
        batches.create_batches(project=self.project, by=self.lead)

    def label(self) -> None:
        self.work("demo-annotator-1", Queue.LABELING)
        self.work("demo-annotator-2", Queue.LABELING, dissents=True)

    def label_and_arbitrate(self) -> None:
        self.label()
        self.work("demo-arbitrator", Queue.ARBITRATION)

    def work(
        self, name: str, queue: Queue, *, dissents: bool = False, reject_batch: int | None = None
    ) -> None:
        member = self.members[name]
        while task_id := claiming.next_task(member=member, queue=queue):
            task = presenting.load(task_id)
            scripted = self.answers[task.comment.run.reviewer, task.pull.pr_id, task.comment.key]
            given = (dissents and scripted.dissent) or scripted
            if task.batch.number == reject_batch:
                given, reject_batch = Judgement(label="H" if scripted.label == "S" else "S"), None
            answer = {field: getattr(given, field) for field in Judgement.__struct_fields__}
            if queue == Queue.ARBITRATION:
                answer["reason"] = scripted.ruling
            answering.answer_task(user=member.user, task_id=task_id, **answer)
