"""A lead's first work on the demo's gold set, with links and defects left to go through.

The reproductions and reasons are made up by a model, like the rest of the demo.
"""

from annotation.projects.models import Project, User
from evaluation.gold.edits import defects, linking
from evaluation.gold.edits.frame import Target
from evaluation.gold.freezing import create_release
from evaluation.gold.sheet import Sheet
from reviewbench.demo.script import Script

CONFIRMED = ("shop-api/101", "shop-web/48", "shop-api/104")
TRACES = {
    ("shop-api/101", "new-key-per-attempt"): (
        "The gateway takes the first charge and its answer times out. The retry has a new "
        "`idempotency_key`, so the gateway takes it too: one order, two charges."
    ),
    ("shop-api/104", "expiry-ignores-days"): (
        "For a token made 24 hours and 1 minute ago, `age.seconds` is 60, so it passes as fresh."
    ),
}
WITHDRAWN = ("shop-api/109", "queries-per-row")
WHY = "The default manager of Order already joins customer and address: 500 orders take one query."


def start_on_the_gold_set(project: Project, lead: User, script: Script) -> None:
    def sheet(pr_id: str) -> Sheet:
        return Sheet.read(project, project.pulls.get(pr_id=pr_id).pk)

    def target(pr_id: str) -> Target:
        now = sheet(pr_id)
        return Target(project, now.pull.pk, now.version, lead)

    def defect_id(pr_id: str, cause: str) -> str:
        """The script names root causes, and linking gives them ids of its own."""
        on_it = {key for key, answer in script.answers.items() if answer.defect_id == cause}
        comments = [c for c in sheet(pr_id).linked.comments if c.label == "P"]
        return next(str(c.defect_id) for c in comments if (c.comment.reviewer, pr_id, c.comment.key) in on_it)

    for pr_id in CONFIRMED:
        linking.confirm_links(target=target(pr_id))
    create_release(project=project, name="pilot", by=lead)
    for (pr_id, cause), trace in TRACES.items():
        found = defect_id(pr_id, cause)
        defects.verify_defect(target=target(pr_id), defect_id=found, reproduction=trace, method="trace")
    defects.withdraw_defect(target=target(WITHDRAWN[0]), defect_id=defect_id(*WITHDRAWN), reason=WHY)
