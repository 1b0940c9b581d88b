from typing import Any

from annotation.corpus import records, stored
from annotation.corpus.importing.merge import Merge, differences
from annotation.corpus.models import Defect
from annotation.language import tr
from annotation.projects.db import bulk


def merge_defects(merge: Merge, defects: list[records.Defect]) -> None:
    """A known defect gains what it lacks. What it has may be somebody's correction, so that stays."""
    if not defects:
        return
    listed = Defect.objects.filter(pull__project=merge.project)
    known: dict[tuple[int, str], dict[str, Any]] = {
        (row["pull_id"], row["defect_id"]): dict(row) for row in listed.values()
    }
    new = []
    for defect in defects:
        pull_id, values = merge.pull_ids[defect.pr_id], stored.columns(defect, stored.DEFECT)
        if (row := known.get((pull_id, defect.defect_id))) is None:
            new.append([pull_id, *values.values()])
        elif row["revised"]:
            merge.summary.corrections_kept += bool(differences(row, values))
        elif changed := differences(row, values):
            if taken := [name for name in changed if name != "extra" and row[name] is not None]:
                found = str(row[taken[0]])[:60]
                merge.refuse(
                    defect,
                    taken[0],
                    tr("this defect has {found}, and an import never overrules that", found=repr(found)),
                )
            listed.filter(pk=row["id"]).update(**changed)
            merge.summary.defects_updated += 1
    bulk.insert(Defect, ["pull_id", *stored.DEFECT], new)
    merge.summary.defects_added = len(new)
