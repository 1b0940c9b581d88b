"""Who may do which task."""

from collections.abc import Iterable, Set

from annotation.projects.models import Membership, Role
from annotation.workflow.models import Queue


class Team:
    def __init__(self, members: Iterable[Membership]) -> None:
        people = list(members)
        self.having = {role: {member.user_id for member in people if member.can(role)} for role in Role}

    @classmethod
    def of(cls, project_id: int) -> Team:
        return cls(Membership.objects.filter(project=project_id))

    def fellow_judges(self, user_id: int) -> list[set[int]]:
        """The other arbitrators if the person is one, and likewise the other leads."""
        judges = self.having[Role.ARBITRATOR], self.having[Role.LEAD]
        return [group - {user_id} for group in judges if user_id in group]

    def may_label(self, user_id: int, beside: Set[int] = frozenset()) -> bool:
        """Not if the comment would be left with nobody to arbitrate it or to check it."""
        return all(others - beside for others in self.fellow_judges(user_id))

    def able(self, queue: str, labellers: Set[int]) -> set[int]:
        """Who may take a task on a comment that `labellers` have labelled in this round."""
        others = self.having[Queue(queue).role] - labellers
        if queue != Queue.LABELING:
            return others
        return {user_id for user_id in others if self.may_label(user_id, labellers)}

    def can_finish(self, queue: str, labellers: Set[int], slots: int) -> bool:
        able = self.able(queue, labellers)
        if queue == Queue.LABELING and len(labellers) + 1 < slots:
            return any(self.can_finish(queue, {*labellers, one}, slots) for one in able)
        return bool(able)
