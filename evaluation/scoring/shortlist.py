"""Among the thousands of mentions on a very large PR, the few that `likeness` need be asked about."""

from collections import defaultdict

import numpy as np

from evaluation.scoring.mentions import ALIKE, Mention

WORTH_IT = 100  # mentions; among fewer, asking about each is faster
ROUNDING = 1e-9


class Shortlist:
    """Two mentions can be alike only if their lines overlap or their wording alone is alike."""

    def __init__(self, mentions: list[Mention]) -> None:
        self.mentions, self.is_long = mentions, len(mentions) >= WORTH_IT
        if self.is_long:
            users: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
            for index, mention in enumerate(mentions):
                for term, weight in mention.terms.items():
                    users[term].append((index, weight))
            self.users = {term: [*map(np.array, zip(*each, strict=True))] for term, each in users.items()}
            self.first, self.last = np.array([mention.place.lines or (0, 0) for mention in mentions]).T

    def of(self, mention: Mention, start: int = 0, stop: int | None = None) -> list[Mention]:
        """Those of `mentions[start:stop]` that may be like it, in their order."""
        if not self.is_long:
            return self.mentions[start:stop]
        shared = np.zeros(len(self.mentions))
        for term in mention.terms.keys() & self.users.keys():
            indexes, weights = self.users[term]
            shared[indexes] += weights * mention.terms[term]
        possible = shared >= ALIKE - ROUNDING
        if lines := mention.place.lines:
            possible |= (self.first <= lines[1]) & (self.last >= lines[0])
        return [self.mentions[start + index] for index in np.flatnonzero(possible[start:stop]).tolist()]
