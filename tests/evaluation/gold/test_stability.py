"""Seeded properties: looking at links moves nothing, and what people decided stays decided."""

import random

import pytest

from annotation.vocabulary import FIX_SIZES, SEVERITIES
from evaluation.gold.contents import Contents
from evaluation.scoring import Settings, score
from tests.evaluation.gold.cast import Desk, said

# So few words and lines that most proposals are close calls.
WORDS = [
    "cache",
    "lock",
    "retry",
    "token",
    "socket",
    "index",
    "buffer",
    "thread",
    "commit",
    "parser",
    "queue",
]
SEEDS = range(6)


def text(chance):
    return " ".join(chance.sample(WORDS, 5))


def comments(chance, reviewer):
    def one(number):
        grade = {"severity": chance.choice(SEVERITIES), "fix_size": chance.choice(FIX_SIZES)}
        answer = chance.choice(
            ["H", "H", "F", *[{"label": "P", "category": chance.choice("ab"), **grade}] * 4]
        )
        place = chance.choice([{}, {}, {}, {"file_path": None, "line_range": None}, {"file_path": "auth.py"}])
        claim = chance.choice(SEVERITIES)
        return said(
            reviewer,
            text(chance),
            chance.randint(1, 9),
            answer,
            local_id=number,
            reviewer_severity=claim,
            **place,
        )

    return [one(number) for number in range(7)] + [said(reviewer, text(chance), 1, local_id="certain")]


def found(team, chance, reviewers, *, listed):
    team.load(
        [row for name in reviewers for row in comments(chance, name)],
        runs=[{"reviewer": name, "kind": chance.choice(["human", "replay"])} for name in reviewers],
        defects=[{"pr_id": "shop/1", "defect_id": "known", "description": text(chance)}] * listed,
    )
    return Desk(team)


def figures(team):
    report = score(Contents.gold(team.project).dataset(), Settings(resamples=100)).report
    return report["runs"], report["defects"], report["left_out"]


@pytest.mark.parametrize("seed", SEEDS)
def test_confirming_verifying_and_describing_change_no_figure(team, seed):
    chance = random.Random(seed)
    desk = found(team, chance, ["a", "b", "c"][: 1 + seed % 3], listed=seed % 2)  # a lone run too
    before, links = figures(team), desk.links
    for _ in range(4):
        defect_id = chance.choice(desk.sheet["defects"])["defect_id"]
        action, method, body = chance.choice(
            [
                ("confirmation", "post", {}),
                ("verification", "post", {"reproduction": "run it", "method": "test"}),
                ("defects", "patch", {"description": text(chance)}),
            ]
        )
        desk.do(action, method, defect_id=defect_id, **body)
        assert (figures(team), desk.links) == (before, links)
    desk.do("confirmation")
    assert (figures(team), desk.links) == (before, links)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_moves_only_what_it_names_and_later_runs_undo_nothing(team, seed):
    chance = random.Random(seed)
    desk = found(team, chance, ["a", "b"], listed=False)
    for action in chance.sample(["merge", "split", "move"], 3):
        expected = desk.links
        on = {d["defect_id"]: [] for d in desk.sheet["defects"]}
        for comment in desk.sheet["comments"]:
            if comment["label"] == "P":
                on[comment["defect_id"]].append(comment["id"])
        crowded = [pk for finds in on.values() if len(finds) > 1 for pk in finds]
        if action == "merge" and len(on) > 1:
            gone, kept = chance.sample(sorted(on), 2)
            desk.do("merge", defect_id=gone, into=kept)
            expected = {pk: kept if name == gone else name for pk, name in expected.items()}
        elif action == "split" and crowded:
            pk = chance.choice(crowded)
            expected[pk] = desk.do("split", comments=[pk])
        elif action == "move" and crowded:
            pk = chance.choice(crowded)
            expected[pk] = desk.do("move", comment=pk, defect_id=chance.choice(sorted(on)))
        assert desk.links == expected

    left = desk.links
    team.load(comments(chance, "later") + comments(chance, "earlier by name"))
    assert len(desk.read().links) > len(left)
    assert left.items() <= desk.links.items()
