"""Choosing gold comments to practise on."""

import random

from django.db.models import Max, QuerySet

from annotation.corpus.models import Comment
from annotation.practice.models import Attempt, Exercise
from annotation.vocabulary import LABELS

STRETCH = 1000


def usable(project_id: int) -> QuerySet[Comment]:
    """Not those in an open batch, nor of a run in progress, which no annotator may yet learn about."""
    gold = Comment.objects.filter(project=project_id, label__isnull=False, excluded=None)
    return gold.filter(queued=False, run__admitted=True)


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
    """One of each label first. The rest are left to chance, or the last answers could be worked out."""
    top = Comment.objects.aggregate(top=Max("id"))["top"]
    left = {label: _some(pool.filter(label=label), random.randint(1, top), count) for label in LABELS}
    first = random.sample(LABELS, len(LABELS))
    drawn = [left[label].pop() for label in first if left[label]][:count]
    while len(drawn) < count and (stocked := [ids for ids in left.values() if ids]):
        drawn.append(random.choice(stocked).pop())
    return drawn


def _some(pool: QuerySet[Comment], start: int, count: int) -> list[int]:
    """From a stretch of ids that wraps round, since a random order would read the whole gold set."""
    ids = pool.order_by("id").values_list("id", flat=True)
    stretch = list(ids.filter(id__gte=start)[:STRETCH])
    stretch += ids.filter(id__lt=start)[: STRETCH - len(stretch)]
    return random.sample(stretch, min(count, len(stretch)))
