"""What the reports show of each reviewer beyond its figures."""

from typing import Any, NamedTuple

from evaluation.scoring.depth import BANDS, UNPLACED, Depths
from evaluation.scoring.detail import Result
from evaluation.scoring.report import ledger
from evaluation.scoring.report.behind import comments_behind, defects_behind, listed
from evaluation.scoring.report.table import Table

Row = dict[str, Any]

EXAMPLES = 5


class Study(NamedTuple):
    profiles: dict[str, Row]  # by reviewer
    tables: dict[str, Table]  # comments, defects and prs


def study(result: Result) -> Study:
    depths = Depths({pr_id: pr for run in result.runs.values() for pr_id, pr in run.prs.items()}.values())
    comments, defects = ledger.comment_table(result, depths), ledger.defect_table(result, depths)
    counted = ledger.counted_comments(result)
    profiles = {}
    for name, run in result.runs.items():
        false = comments_behind(comments, {"reviewer": name, "label": "F"})[:EXAMPLES]
        floods = comments.tally("pr_id", comments_behind(comments, {"reviewer": name, "flooded": True}))
        worst = sorted((-count, pr_id) for pr_id, count in floods.items() if count)[:EXAMPLES]
        profiles[name] = {
            "depth": _depth(name, depths.lines(run.prs), comments, defects),
            "worst_false": [
                item | {"text": ledger.shorten(counted[row][0].comment.original_comment)}
                for item, row in zip(listed(comments, false), false.tolist(), strict=True)
            ],
            "worst_floods": [{"pr_id": pr_id, "comments": -count} for count, pr_id in worst],
        }
    return Study(profiles, {"comments": comments, "defects": defects, "prs": ledger.pr_table(result)})


def _depth(reviewer: str, lines: list[int], comments: Table, defects: Table) -> Row:
    own = {"reviewer": reviewer}
    tallies = {
        "comments": comments.tally("band", comments_behind(comments, own)),
        "defects": defects.tally("band", defects_behind(defects, own)),
        "hits": defects.tally("band", defects_behind(defects, own | {"outcome": "found"})),
    }

    def counts(band: int) -> Row:
        return {"band": band} | {what: tally.get(band, 0) for what, tally in tallies.items()}

    # Other runs may have reviewed longer PRs, and runs side by side need the same bands.
    deepest = max([len(lines) - 1, *tallies["comments"], *tallies["defects"]])
    lines = [*lines, *[0] * len(BANDS)]
    ends = (*BANDS[1:], None)
    bands = [
        counts(band) | {"first": BANDS[band] + 1, "last": ends[band], "lines": lines[band]}
        for band in range(deepest + 1)
    ]
    return {"bands": bands, "unplaced": counts(UNPLACED)}
