"""Everything that waits for one person in a project. The home pages and the API count with it."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse

from annotation.language import tr, trn
from annotation.projects.models import Membership, Role, User
from annotation.workflow import batches, exclusion, overview, threads, waiting
from annotation.workflow.models import Queue
from annotation.workflow.team import Team

# In the order of urgency: first what holds other people up.
PAGES = {
    "stuck": ("batches",),
    "questions": ("disputes",),
    "spot-check": ("work", "spot-check"),
    "arbitration": ("work", "arbitration"),
    "labeling": ("work", "labeling"),
    "disputes": ("disputes",),
    "flags": ("exclusions",),
    "unqueued": ("batches",),
}


@dataclass
class Item:
    what: str  # a key of PAGES
    count: int
    more: bool  # counting stopped there
    url: str

    @property
    def words(self) -> str:
        """What follows the figure."""
        n = self.count
        return {
            "stuck": trn("batch that is stuck", "batches that are stuck", n),
            "questions": trn("question from an arbitrator", "questions from an arbitrator", n),
            "spot-check": trn("comment to check", "comments to check", n),
            "arbitration": trn("dispute to settle", "disputes to settle", n),
            "labeling": trn("comment to label", "comments to label", n),
            "disputes": trn("dispute over your answer", "disputes over your answers", n),
            "flags": trn("message that may be no finding", "messages that may be no finding", n),
            "unqueued": trn("comment in no batch", "comments in no batch", n),
        }[self.what]

    @property
    def action(self) -> str:
        return {
            "stuck": tr("See why"),
            "questions": tr("Explain or concede"),
            "disputes": tr("Explain or concede"),
            "flags": tr("Decide"),
            "unqueued": tr("Queue them"),
        }.get(self.what) or tr("Start")

    @property
    def title(self) -> str:
        return {
            "stuck": tr("Stuck"),
            "questions": tr("Waiting for your reply"),
            "disputes": tr("Your disputes"),
            "flags": tr("Flags"),
            "unqueued": tr("Not queued"),
        }.get(self.what) or str(Queue(self.what).label)


def memberships(user: User) -> QuerySet[Membership]:
    return user.memberships.filter(active=True).select_related("project").order_by("project__name", "id")


def items(member: Membership, team: Team | None = None) -> list[Item]:
    """Only those of which there are any."""
    project, team = member.project, team or Team.of(member.project_id)
    counts = {queue.value: waiting.count(member, queue, team) for queue in Queue if member.can(queue.role)}
    limits = dict.fromkeys(counts, waiting.MOST_COUNTED) | {"stuck": overview.MOST_STUCK}
    if member.can(Role.ANNOTATOR) and (disputes := threads.open_disputes(member).count()):
        counts["questions"] = len(threads.awaiting_reply(member))
        counts["disputes"] = disputes - counts["questions"]
    if member.can(Role.LEAD):
        counts["stuck"] = len(overview.stuck_batches(project, team))
        counts["flags"] = exclusion.flags(project).count()
        counts["unqueued"] = batches.unqueued(project).count()
    return [
        Item(what, count, count == limits.get(what), reverse(page, args=[project.slug, *arguments]))
        for what, (page, *arguments) in PAGES.items()
        if (count := counts.get(what, 0)) > 0
    ]
