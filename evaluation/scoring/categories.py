"""Scoring one category of defects, without flattering anyone.

Style remarks, duplicates and false comments rarely have a category, and a reviewer's own claim could steer
them anywhere. So only the hits on other categories' defects are set aside, and all else is still charged.
"""

from msgspec.structs import replace

from evaluation.scoring.breakdowns import UNKNOWN
from evaluation.scoring.detail import Defects, ScoredDefect, ScoredRun


def category_of(defect: ScoredDefect) -> str:
    return defect.category or UNKNOWN


def in_category(run: ScoredRun, category: str) -> ScoredRun:
    units, aside = [], []
    for unit in run.units:
        if unit.hit and unit.defect and category_of(unit.defect) != category:
            aside.append(unit.hit)
            if repeats := [scored for scored in unit.comments if scored is not unit.hit]:
                units.append(replace(unit, comments=repeats, hit=None))
        else:
            units.append(unit)
    gone = set(map(id, aside))
    return replace(
        run,
        comments=[scored for scored in run.comments if id(scored) not in gone],
        units=units,
        defects=Defects(defect for defect in run.defects if category_of(defect) == category),
        hits=[defect for defect in run.hits if category_of(defect) == category],
        other_hits=aside,
    )
