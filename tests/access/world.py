"""A project with a batch in every stage, markers in all secrets, and markup in all that users write."""

from django.urls import reverse

from annotation.corpus.formats import InputFile
from annotation.corpus.uploads import queue_import
from evaluation.gold.freezing import create_release
from tests.access.markers import LATER, MARKUP, PATH, REVIEWER
from tests.access.urls import AREAS, URLS, routes
from tests.annotation.sources.forges.pulls import finished_pull
from tests.cast import P, Team, jsonl, run_waiting


def records(number, count=2):
    pr_id = f"shop/{number}{MARKUP}"
    diff = f"--- a/{PATH}\n+++ b/{PATH}\n@@ -1 +1 @@ {MARKUP}\n-old\n+{MARKUP}\n"
    comment = {"pr_id": pr_id, "reviewer": REVIEWER, "file_path": PATH, "line_range": [1, 1]}
    return {
        "comments": [{**comment, "original_comment": f"{MARKUP} {n}\n\n— {REVIEWER}"} for n in range(count)],
        "prs": [{"pr_id": pr_id, "title": MARKUP, "description": MARKUP, "diff": diff}],
    }


def noted(label, marker):
    return {"label": label, "reason": f"{marker} {MARKUP}"}


def later_fix(pull):
    pull.head_sha = "a" * 40
    pull.save(update_fields=["head_sha"])
    evidence = {"message": MARKUP, "patch": pull.files.get().patch, "committed_at": "2025-01-01T00:00Z"}
    fix = pull.fixes.create(pinned=pull.head_sha, commit="b" * 40, **evidence)
    fix.places.create(file_path=PATH, line_start=1, line_end=1, changed=True)
    return fix


class World:
    def __init__(self):
        self.team = team = Team(name=MARKUP[:100], guideline=MARKUP, categories=[MARKUP], sample_percent=100)
        self.outsider = Team("other", roles={"lead": "lead"}).lead

        team.queue(**records(1), runs=[{"reviewer": MARKUP}])
        team.accept({**P, "category": MARKUP, "reason": MARKUP})

        team.queue(**records(2))
        team.label(noted("S", "note-in-rejected-round"))
        team.lead.work("spot-check", "F")
        team.label(noted("S", "note-under-spot-check"), "H")
        team.arbitrator.work("arbitration", noted("S", "ruling-under-spot-check"))

        team.queue(**records(3))
        team.label(noted("S", "note-in-dispute"), noted("F", "note-in-dispute"))
        dispute = team.arbitrator.next("arbitration")
        team.second.ok("post", f"disputes/{dispute['id']}/replies/", {"text": f"reply-in-thread {MARKUP}"})

        team.queue(**records(4, count=5))
        team.lead.ok("patch", "batches/4/", {"note": MARKUP})
        [self.answered] = team.first.work(answer=noted("S", "note-in-stage-one"), most=1)
        team.first.ok(
            "post", f"/api/tasks/{team.first.next()['id']}/skip/", {"reason": MARKUP, "no_finding": True}
        )

        twin = records(1)["comments"][0] | {"reviewer": LATER}
        remark = twin | {"original_comment": "said-by-the-newcomer", "line_range": [70, 70]}
        team.load([twin, remark, remark | P | {"line_range": [90, 90]}])

        bad = InputFile(MARKUP, jsonl([{"pr_id": "shop/1", "label": MARKUP}]))
        job = queue_import(project=team.project, by=team.lead.user, files={"comments": [bad]})
        invited = team.lead.ok("post", "members/", {"username": "invited", "roles": ["viewer"]})
        release = create_release(project=team.project, name=MARKUP, by=team.lead.user)
        pull = team.project.pulls.first().pk
        version = team.lead.ok("get", f"prs/{pull}/")["version"]
        missed = {"description": MARKUP, "category": MARKUP, "file_path": PATH}
        team.lead.ok("post", f"prs/{pull}/defects/", {"version": version, **missed})
        comparison = team.lead.ok("post", "releases/comparisons/", {"before": release.pk})
        report_file = team.viewer.ok("post", "leaderboard/files/", {"format": "html"})
        fix = later_fix(team.project.pulls.get(pk=pull))
        run_waiting()

        self.queues = {
            "first": "labeling",
            "second": "labeling",
            "arbitrator": "arbitration",
            "lead": "spot-check",
        }
        self.tasks = {name: getattr(team, name).next(queue)["id"] for name, queue in self.queues.items()}
        [rule] = team.lead.ok("post", "redaction/rules/", {"kind": "term", "values": ["<script>alert(1)"]})
        self.ids = {
            "redaction-rule": rule["id"],
            "dispute": dispute["id"],
            "job": job.pk,
            "model-run": team.project.jobs.create(
                name="sources.review",
                state="failed",
                params={"model": MARKUP, "reviewer": REVIEWER, "prompt": MARKUP, "pr_ids": [MARKUP]},
                result={"failed": {MARKUP: MARKUP}, "unread": {MARKUP: [MARKUP]}},
            ).pk,
            "forge-pull": finished_pull(team, secret="forge-token", text=MARKUP).pk,
            "report-file": report_file["id"],
            "pull": pull,
            "fix": fix.pk,
            "release": release.pk,
            "release-comparison": comparison["id"],
            "invited": invited["id"],
            "run": team.project.runs.first().pk,
            "comment": team.project.comments.first().pk,
            "token": team.first.user.tokens.get().pk,
        }
        self.arguments = {
            "slug": "shop",
            "number": 2,
            "forge": "github",
            "user_id": team.first.user.pk,
            "secret": invited["invitation"].split("/")[-2],
        }
        for area in AREAS:
            if hasattr(area, "furnish"):
                area.furnish(self)

    def person(self, name):
        return self.outsider if name == "outsider" else getattr(self.team, name)

    def path(self, who, name, **override):
        """The URL of this name, with the arguments that suit this person."""
        ids = {**self.ids, "task": self.tasks.get(who, self.tasks["first"])}
        own = {"queue": self.queues.get(who, "labeling"), "pk": ids.get(URLS[name].pk)}
        [needed] = [arguments for found, _, arguments in routes() if found == name]
        return reverse(name, kwargs={key: (self.arguments | own | override)[key] for key in needed})
