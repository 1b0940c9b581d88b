"""The one-to-one pairing of the highest total weight.

SciPy has this, but importing it takes longer than scoring a small run.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import heappop, heappush


def assign(weights: Sequence[Mapping[int, float]]) -> dict[int, int]:
    """Comment to defect, given for each defect what its possible comments are worth. Any may stay single.

    Shortest augmenting paths with prices. The negative number ~defect stands for "no comment".
    """
    options = [{**row, ~defect: 0} for defect, row in enumerate(weights)]
    price: defaultdict[int, float] = defaultdict(int)
    defect_of: dict[int, int] = {}
    comment_of: dict[int, int] = {}
    for start in range(len(options)):
        reached: dict[int, tuple[float, int]] = {}
        queue: list[tuple[float, bool, int, int]] = []
        defect, spent = start, 0.0
        while True:
            for comment, weight in options[defect].items():
                if comment not in reached:
                    heappush(queue, (spent + price[comment] - weight, comment in defect_of, comment, defect))
            cost, _, comment, defect = heappop(queue)
            while comment in reached:
                cost, _, comment, defect = heappop(queue)
            reached[comment] = cost, defect
            if comment not in defect_of:
                break
            defect = defect_of[comment]
            spent = cost - price[comment] + options[defect][comment]
        for passed, (its_cost, _) in reached.items():
            price[passed] += cost - its_cost
        free: int | None = comment
        while free is not None:
            defect = defect_of[free] = reached[free][1]
            comment_of[defect], free = free, comment_of.get(defect)
    return {comment: defect for comment, defect in defect_of.items() if comment >= 0}
