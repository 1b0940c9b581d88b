"""What is timed, in the order in which a team would do it."""

import os
import sys

from annotation.projects.projects import create_project
from tests.benchmarks.made_up import write_records
from tests.benchmarks.speed import jobs, labelling, reading, staging
from tests.benchmarks.speed.meter import command, measured, megabytes, program, show
from tests.benchmarks.speed.remote import Remote, server

ANNOTATORS = 16
MOST_UPLOADED = 100_000
SCORE = """import sys
from annotation.corpus.formats import folder_files, read_dataset
from evaluation.scoring import score
score(read_dataset(**folder_files(sys.argv[1])))"""


def _commands(folder):
    command("--help", "--help")
    command("evaluate 200 comments", "evaluate", folder / "small")
    command("import", "import", "open", folder / "open")
    command("import the same again", "import", "open", folder / "open")
    command("batches create", "batches", "create", "open")
    command("import with labels", "import", "gold", folder / "gold")
    command("export --gold", "export", "gold", folder / "export", "--gold")
    command("evaluate", "evaluate", folder / "export", "--json")
    program("Python", "load and score", sys.executable, "-c", SCORE, folder / "export")


def run(folder, comments, seed):
    write_records(folder / "small", 200, labelled=True, seed=seed)
    write_records(folder / "open", comments, labelled=False, seed=seed)
    write_records(folder / "gold", comments, labelled=True, seed=seed)
    write_records(folder / "uploaded", min(comments, MOST_UPLOADED), labelled=False, seed=seed + 1)
    projects = {slug: create_project(slug=slug) for slug in ("open", "gold", "uploaded")}
    _commands(folder)

    lead = staging.person("lead", "lead")
    people = [staging.person(f"annotator-{n}", "annotator") for n in range(ANNOTATORS)]
    staging.work_through(projects["open"], people, lead)
    staging.settle()
    count = min(200, comments // 200)

    with server() as (process, port):
        lead, annotators = Remote(port, lead), [Remote(port, person) for person in people]
        jobs.finish_all()
        labelling.alone(annotators[0], count)
        labelling.together(annotators, count // 3)
        labelling.in_the_browser(annotators[1])
        jobs.on_the_gold_set(lead, process.pid)
        staging.settle()
        reading.everything(lead, annotators[2])

        pause = max(0.05, comments / 2_000_000)
        labelling.during("a report", lambda: jobs.rescore(lead, 3), annotators[3], pause)
        with measured("job", f"import {min(comments, MOST_UPLOADED):,} by upload", process.pid):
            upload = folder / "uploaded"
            labelling.during("an import", lambda: jobs.upload(lead, "uploaded", upload), annotators[4], 0.1)
        show("server", "idle after all this", f"{megabytes(process.pid):7} MB")
    command("backup", "backup", folder / "backup")
    show("", "load average", f"{os.getloadavg()[2]:7.1f}")
