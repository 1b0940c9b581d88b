"""Where the layers above take part in the workflow. Each adds to these from its `AppConfig.ready`."""

from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager
from typing import NamedTuple

from django.dispatch import Signal

from annotation.projects.models import Membership, Project, Role


class Barrier(NamedTuple):
    """Why a person gets no labelling yet, and where they can change that. In the reader's language."""

    title: str
    detail: str
    url: str
    action: str  # the link's text


# Asked before each claim for labelling, and only in a project that has a practice round.
gates: list[Callable[[Membership], Barrier | None]] = []

# The ids of the users whom a gate keeps from labelling in a project.
kept_out: list[Callable[[Project], Iterable[int]]] = []

# Of these comment ids, the (comment id, user id) pairs in which the person was shown the gold label.
shown_gold: list[Callable[[Collection[int]], Iterable[tuple[int, int]]]] = []

# Entered with a PR's id while gold labels on it are replaced, to keep its defects right.
around_replacing: list[Callable[[Project, int], AbstractContextManager[object]]] = []

# Sent with `project` and `comment_ids`, inside the transaction that excludes or restores them.
exclusions_changed = Signal()


def barrier(member: Membership, queue: str) -> Barrier | None:
    if queue != "labeling" or not member.project.practice_size or not member.can(Role.ANNOTATOR):
        return None
    return next(filter(None, (gate(member) for gate in gates)), None)
