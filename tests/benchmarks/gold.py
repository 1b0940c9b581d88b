"""Times the gold set's pages and jobs at 100,000 comments.

python -m tests.benchmarks.gold [URL of an empty PostgreSQL database]
"""

import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.made_up import write_records


def timed(name, work, repeats=1):
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    print(f"{name}: {median(seconds):.3f} s", flush=True)
    return result


def measure(folder):
    from django.test.utils import setup_test_environment

    from annotation.corpus.formats import folder_files, read_dataset
    from annotation.corpus.importing import import_dataset
    from evaluation.gold import comparing, export, freezing, index
    from evaluation.gold.contents import Contents
    from evaluation.scoring import link
    from tests.cast import Team
    from tests.evaluation.gold.cast import Desk

    setup_test_environment()
    team = Team()
    write_records(folder / "in", 100_000, labelled=True)
    import_dataset(project=team.project, dataset=read_dataset(**folder_files(folder / "in")), by=None)
    team.project.refresh_from_db()
    linked = link(Contents.gold(team.project).dataset())
    timed(f"index {len(linked.defects):,} defects", lambda: index.rebuild(team.project, linked))
    timed("index them again", lambda: index.rebuild(team.project, linked))

    browser, desk = team.lead.browser(), Desk(team, "repository-0/2500")
    for path in ("prs/", "prs/?show=incomplete&page=90", f"prs/{desk.pk}/", "verification/", "releases/"):
        assert timed(path, lambda path=path: browser.get(f"/p/shop/{path}"), 5).status_code == 200
    timed("confirm a PR", lambda: desk.do("confirmation"))
    timed("draw 200 defects", lambda: team.lead.ok("post", "verification/sample/", {"size": 200}))
    release = timed("freeze", lambda: freezing.create_release(project=team.project, name="v1", by=None))
    timed("export", lambda: export.write_folder(export.release_files(release), folder / "out"))
    timed("compare with now", lambda: comparing.compare(release, None))


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(REVIEWBENCH_HOME=home, DATABASE_URL="".join(sys.argv[1:2]), REDIS_URL="")
        from reviewbench.startup import prepare

        prepare()
        measure(Path(home))
