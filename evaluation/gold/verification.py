"""The verification queue: all of the gold set's defects, or a random sample of them."""

import secrets
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Case, Count, Exists, F, OuterRef, QuerySet, When

from annotation.corpus import admission
from annotation.language import mark, tr
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from annotation.vocabulary import SEVERITIES
from annotation.workflow.rules import wilson_interval
from evaluation.gold.contents import Contents
from evaluation.gold.links import keep_links, link_rows
from evaluation.gold.models import IndexedDefect, SampledDefect

LARGEST_SAMPLE = 200  # a draw links each sampled PR


def queue(project: Project, *, sample: bool = False, state: str | None = None) -> QuerySet[IndexedDefect]:
    """The most severe first."""
    defects = _defects(project, sample)
    severity = Case(*(When(severity=name, then=rank) for rank, name in enumerate(SEVERITIES)), default=-1)
    in_state = defects.filter(state=state) if state else defects
    return in_state.annotate(pr_id=F("pull__pr_id")).order_by(severity.desc(), "pull", "defect_id")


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
    return Shares(**dict(_defects(project, sample).values_list("state").annotate(Count("pk"))))


@transaction.atomic
def draw_sample(*, project: Project, size: int, by: User) -> None:
    """It replaces the last one. Examined defects can be drawn too, or it would not stand for them all."""
    lock(project)
    population = list(_defects(project, False).values_list("pull", "defect_id"))
    if not population:
        raise Conflict(tr("The gold set has no defects to draw from yet."))
    drawn = secrets.SystemRandom().sample(population, min(size, len(population)))
    # A proposed id may change when another run arrives, and the sample would lose that defect.
    pulls = project.pulls.filter(pk__in={pk for pk, _ in drawn})
    keep_links(link_rows(project, Contents.gold(project, among=pulls)).comments)
    SampledDefect.objects.filter(pull__project=project).delete()
    SampledDefect.objects.bulk_create(SampledDefect(pull_id=pk, defect_id=name) for pk, name in drawn)
    detail = {"defects": len(drawn), "of": len(population)}
    Event.objects.create(project=project, actor=by, action=mark("drew a verification sample"), detail=detail)
    admission.gold_changed(project)


def _defects(project: Project, sample: bool) -> QuerySet[IndexedDefect]:
    defects = IndexedDefect.objects.filter(pull__in=admission.gold_pulls(project))
    drawn = SampledDefect.objects.filter(pull=OuterRef("pull"), defect_id=OuterRef("defect_id"))
    return defects.filter(Exists(drawn)) if sample else defects
