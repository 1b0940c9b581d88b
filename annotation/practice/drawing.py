"""Choosing gold comments to practise on."""

import random
from math import ceil

from django.db.models import Max, QuerySet

from annotation.corpus.models import Comment
from annotation.guideline.models import Precedent
from annotation.practice.models import Attempt, Exercise
from annotation.vocabulary import LABELS

STRETCH = 1000


def usable(project_id: int) -> QuerySet[Comment]:
    """Not those in an open batch or a run in progress, which are secret, nor precedents, which are known."""
    precedents = Precedent.objects.filter(project=project_id).values("ruling__comment")
    gold = Comment.objects.filter(project=project_id, label__isnull=False, excluded=None)
    return gold.filter(queued=False, run__admitted=True).exclude(pk__in=precedents)


def has_enough(project_id: int, size: int) -> bool:
    return usable(project_id)[:size].count() == size


def draw(attempt: Attempt, count: int) -> list[int]:
    """Up to `count` comments that are not in the attempt. Earlier ones return only if no others are left."""
    pool = usable(attempt.member.project_id).exclude(pk__in=attempt.exercises.values("comment"))
    seen = Exercise.objects.filter(attempt__member=attempt.member_id).values("comment")
    drawn = _spread(pool.exclude(pk__in=seen), count)
    if len(drawn) < count:
        drawn += _spread(pool.filter(pk__in=seen), count - len(drawn))
    random.shuffle(drawn)
    return drawn


def _spread(pool: QuerySet[Comment], count: int) -> list[int]:
    """From a deck with one more of each label than its share, so that no answer follows from the rest."""
    top = Comment.objects.aggregate(top=Max("id"))["top"]
    in_deck = ceil(count / len(LABELS)) + 1
    cards = [
        (max(place, in_deck), random.random(), pk)  # those beyond the deck make up for rare labels
        for label in LABELS
        for place, pk in enumerate(_some(pool.filter(label=label), random.randint(1, top), count), 1)
    ]
    return [pk for *_, pk in sorted(cards)[:count]]


def _some(pool: QuerySet[Comment], start: int, count: int) -> list[int]:
    """From a stretch of ids that wraps round, since a random order would read the whole gold set."""
    ids = pool.order_by("id").values_list("id", flat=True)
    stretch = list(ids.filter(id__gte=start)[:STRETCH])
    stretch += ids.filter(id__lt=start)[: STRETCH - len(stretch)]
    return random.sample(stretch, min(count, len(stretch)))
