"""Records of a realistic shape and size, the same on every call."""

import json
import random
from itertools import accumulate, islice, product

WORDS = [
    "".join(parts)
    for parts in product(
        ("re", "con", "de", "", "un", "pre"), "bcdfglmnprstv", "aeiou", ("t", "ck", "nd", "ll", "rse")
    )
]
RARITY = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
COMMENTS_A_PR = 20


def _diff(rng, paths):
    def line():
        a, b, c = rng.choices(WORDS, k=3)
        return f'{rng.choice("   +++-")}    {a} = {b}({c}[{rng.randrange(99)}], "{a}")\n'

    text = ""
    for path in paths:
        lines = [line() for _ in range(rng.randrange(30, 90))]
        old, new = (sum(line[0] != mark for line in lines) for mark in "+-")
        text += f"--- a/{path}\n+++ b/{path}\n@@ -1,{old} +1,{new} @@\n{''.join(lines)}"
    return text


def _comment(rng):
    prose = " ".join(rng.choices(WORDS, cum_weights=RARITY, k=rng.randrange(15, 110)))
    code = f"\n\n```python\n{rng.choice(WORDS)} = {rng.choice(WORDS)}()\n```" if rng.random() < 0.3 else ""
    return f"**Issue:** `{rng.choice(WORDS)}` {prose}.{code}"


def write_records(folder, comments, *, labelled, seed=0):
    rng = random.Random(seed)
    folder.mkdir(parents=True)
    with (folder / "prs.jsonl").open("w") as prs, (folder / "comments.jsonl").open("w") as rows:
        for number in range(comments // COMMENTS_A_PR):
            pr_id = f"repository-{number % 20}/{number}"
            paths = [
                f"{rng.choice(WORDS)}/{rng.choice(WORDS)}_{n}.{rng.choice(('py', 'ts', 'go'))}"
                for n in range(3)
            ]
            print(
                json.dumps({"pr_id": pr_id, "title": _comment(rng)[11:60], "diff": _diff(rng, paths)}),
                file=prs,
            )
            for local_id in range(COMMENTS_A_PR):
                first = rng.randrange(1, 25)
                row = {
                    "pr_id": pr_id,
                    "reviewer": f"reviewer-{rng.randrange(8)}",
                    "local_id": local_id,
                    "file_path": rng.choice(paths),
                    "line_range": [first, first + rng.randrange(4)],
                    "original_comment": _comment(rng),
                    "label": rng.choice("PPHSSSSDFF") if labelled else None,
                }
                print(json.dumps(row), file=rows)


def write_new_run(folder, labelled):
    """An unlabelled run that rewords an eighth of the comments in the folder `labelled`."""
    rng = random.Random(0)
    folder.mkdir()
    with (labelled / "comments.jsonl").open() as known, (folder / "comments.jsonl").open("w") as rows:
        for row in map(json.loads, islice(known, 0, None, 8)):
            words = [
                word if rng.random() < 0.6 else rng.choice(WORDS) for word in row["original_comment"].split()
            ]
            new = {"reviewer": "newcomer", "label": None, "original_comment": " ".join(words)}
            print(json.dumps(row | new), file=rows)
