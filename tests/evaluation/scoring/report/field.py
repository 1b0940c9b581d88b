"""A made-up field of reviewers that differ in skill, noise and how far down a diff they read."""

import random

from annotation.corpus.formats import InputFile, read_dataset
from tests.cast import jsonl

CATEGORIES = ("logic", "security", "concurrency", "resource")
FILES = ("src/cart/totals.py", "src/payments/charge.py", "src/search/index.py", "src/orders/export.py")
LINES = 60


def _diff():
    added = "".join(f"+line_{n} = {n}\n" for n in range(LINES))
    return "".join(f"--- a/{path}\n+++ b/{path}\n@@ -0,0 +1,{LINES} @@\n{added}" for path in FILES)


def field_rows(names, prs=12):
    """Earlier names do better. "human" is the baseline, "partial" skips PRs and "shallow" reads one file."""
    rng = random.Random(1)
    pr_ids = [f"{('acme/shop', 'acme/billing-and-invoicing')[n % 2]}/{n}" for n in range(prs)]

    def place(pr_id, files=FILES):
        return {"pr_id": pr_id, "file_path": rng.choice(files), "line_range": [rng.randint(1, LINES)] * 2}

    defects = [
        place(pr_id)
        | {
            "defect_id": f"d{n}",
            "description": f"A retry on {pr_id} charges the card again, because key {n} is made in the loop.",
            "category": rng.choice(CATEGORIES),
            "severity": rng.choice(("info", "low", "medium", "high", "high", "critical")),
            "source": rng.choice(("human_review", "bug_fix")),
        }
        for pr_id in pr_ids
        for n in range(rng.randint(1, 3))
    ]
    runs = [{"reviewer": name, "kind": "human" if name == "human" else "replay"} for name in names]
    comments = []
    for rank, run in enumerate(runs):
        name, weakness = run["reviewer"], rank / len(names)
        files, own = FILES[:1] if "shallow" in name else FILES, pr_ids
        if "partial" in name:
            own = run["pr_ids"] = pr_ids[: prs // 2]
        said = [
            {key: d[key] for key in ("pr_id", "file_path", "line_range", "defect_id")} | {"label": label}
            for d in defects
            if d["pr_id"] in own and d["file_path"] in files and rng.random() < 0.8 - 0.6 * weakness
            for label in rng.choice(("P", "P", "P", "PP", "PH", "H"))
        ]
        said += (
            place(pr_id, files) | {"label": rng.choice("SSSHDFF")}
            for pr_id in own
            for _ in range(rng.randint(0, 1 + int(40 * weakness**2)))
        )
        for n, row in enumerate(said):
            text = f"Remark {n} on `{row['file_path']}`: the connection may stay open. 重试时旧连接没有释放"
            claim = rng.choice(("low", "medium", "high", "critical"))
            comments.append(row | {"reviewer": name, "original_comment": text, "reviewer_severity": claim})
    diff = _diff()
    return {
        "prs": [{"pr_id": p, "diff": diff} for p in pr_ids],
        "defects": defects,
        "runs": runs,
        "comments": comments,
    }


def field(names, prs=12):
    rows = field_rows(names, prs)
    return read_dataset(**{kind: [InputFile(f"{kind}.jsonl", jsonl(some))] for kind, some in rows.items()})
