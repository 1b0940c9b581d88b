"""The verification queue: all of the gold set's defects, or a random sample of them."""

import secrets
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet, Sum

from annotation.corpus import admission
from annotation.language import mark, tr
from annotation.projects.db import bulk
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from annotation.workflow.rules import wilson_interval
from evaluation.gold.contents import Contents
from evaluation.gold.links import keep_links, link_rows
from evaluation.gold.models import QUEUE_ORDER, IndexedDefect, SampledDefect

LARGEST_SAMPLE = 200  # a draw links each sampled PR
PULLS_A_LOCK = 50  # on SQLite, labelling waits meanwhile


def queue(project: Project, *, sample: bool = False, state: str | None = None) -> QuerySet[IndexedDefect]:
    """The most severe first."""
    defects = _defects(project, sample)
    in_state = defects.filter(state=state) if state else defects
    return in_state.annotate(pr_id=F("pull__pr_id")).order_by(*QUEUE_ORDER)


@dataclass
class Shares:
    unverified: int = 0
    verified: int = 0
    withdrawn: int = 0

    @property
    def defects(self) -> int:
        return self.unverified + self.examined

    @property
    def examined(self) -> int:
        return self.verified + self.withdrawn

    @property
    def share_verified(self) -> float | None:
        return self.verified / self.defects if self.defects else None

    @property
    def share_withdrawn(self) -> float | None:
        """Of those examined."""
        return self.withdrawn / self.examined if self.examined else None

    @property
    def withdrawn_interval(self) -> tuple[float, float] | None:
        return wilson_interval(self.withdrawn, self.examined) if self.examined else None


def shares(project: Project, *, sample: bool = False) -> Shares:
    if sample:
        return Shares(**dict(_defects(project, sample).values_list("state").annotate(Count("pk"))))
    sums = {state: Sum(f"summary__{state}", default=0) for state in IndexedDefect.State.values}
    return Shares(**admission.gold_pulls(project).aggregate(**sums))


def draw_sample(*, project: Project, size: int, by: User) -> None:
    """It replaces the last one. Examined defects can be drawn too, or it would not stand for them all."""
    population = list(_defects(project, False).values_list("pull", "defect_id"))
    if not population:
        raise Conflict(tr("The gold set has no defects to draw from yet."))
    drawn = secrets.SystemRandom().sample(population, min(size, len(population)))
    # A proposed id may change when another run arrives, and the sample would lose that defect.
    # Storing a proposal moves no figure, so nothing is scored again.
    for pks in bulk.chunks({pk for pk, _ in drawn}, PULLS_A_LOCK):
        with transaction.atomic():
            lock(project)
            contents = Contents.gold(project, among=project.pulls.filter(pk__in=pks))
            keep_links(link_rows(project, contents).comments)
    with transaction.atomic():
        lock(project)
        SampledDefect.objects.filter(pull__project=project).delete()
        SampledDefect.objects.bulk_create(SampledDefect(pull_id=pk, defect_id=name) for pk, name in drawn)
        action, detail = mark("drew a verification sample"), {"defects": len(drawn), "of": len(population)}
        Event.objects.create(project=project, actor=by, action=action, detail=detail)


def _defects(project: Project, sample: bool) -> QuerySet[IndexedDefect]:
    in_gold = Exists(admission.gold_pulls(project).filter(pk=OuterRef("pull")))
    if not sample:
        return IndexedDefect.objects.filter(in_gold, project=project)
    drawn = SampledDefect.objects.filter(pull__project=project)
    is_drawn = Exists(SampledDefect.objects.filter(pull=OuterRef("pull"), defect_id=OuterRef("defect_id")))
    # Starting from the sample's few PRs, and not from the project, spares reading the whole queue.
    return IndexedDefect.objects.filter(in_gold, is_drawn, pull__in=drawn.values("pull"))
