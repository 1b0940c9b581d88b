"""What is timed, in the order in which a team would do it."""

import sys
import time
from functools import partial

from annotation.projects.projects import create_project
from tests.benchmarks.made_up import write_new_run, write_records
from tests.benchmarks.speed import jobs, labelling, reading, staging
from tests.benchmarks.speed.meter import COMMAND, command, measured, megabytes, program, show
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
    command(
        "evaluate with a new, unlabelled run", "evaluate", folder / "export", folder / "new/comments.jsonl"
    )
    program("Python", "load and score", sys.executable, "-c", SCORE, folder / "export")


def _people():
    lead = staging.person("lead", "lead")
    return lead, [staging.person(f"annotator-{n}", "annotator") for n in range(ANNOTATORS)]


def _begin(folder, comments, seed):
    write_records(folder / "small", 200, labelled=True, seed=seed)
    write_records(folder / "open", comments, labelled=False, seed=seed)
    write_records(folder / "gold", comments, labelled=True, seed=seed)
    write_records(folder / "uploaded", min(comments, MOST_UPLOADED), labelled=False, seed=seed + 1)
    write_new_run(folder / "new", folder / "gold")
    projects = {slug: create_project(slug=slug) for slug in ("open", "gold")}
    _commands(folder)
    staging.work_through(projects["open"], *_people())
    staging.settle()
    command("backup of both projects", "backup", folder / "backup.zip")
    elsewhere = ("env", "DATABASE_URL=", f"REVIEWBENCH_HOME={folder / 'restored'}")
    program("command", "restore them into SQLite", *elsewhere, COMMAND, "restore", folder / "backup.zip")


def _during(folder, comments, lead, annotators, pid):
    pause = max(0.05, comments / 2_000_000)
    labelling.during("a report", lambda: jobs.rescore(lead), annotators[3], pause)
    slug = lead.api("POST", "projects/", {"slug": f"uploaded-{time.time_ns()}"})["slug"]
    with measured("job", f"import {min(comments, MOST_UPLOADED):,} by upload", pid):
        upload = partial(jobs.upload, lead, slug, folder / "uploaded")
        labelling.during("an import", upload, annotators[4], 0.1)
    jobs.redact(lead, slug, pid)


def run(folder, comments, seed, parts):
    if not (folder / "open").exists():
        _begin(folder, comments, seed)
    lead, people = _people()
    with server() as (process, port):
        lead, annotators = Remote(port, lead), [Remote(port, person) for person in people]
        jobs.finish_all()
        staging.settle()
        show("server", "idle", f"{megabytes(process.pid):7} MB")
        if "labelling" in parts:
            count = min(200, comments // 200)
            labelling.alone(annotators[0], count)
            labelling.together(annotators, count // 3)
            labelling.later_stages(lead, count // 6)
            labelling.in_the_browser(annotators[1])
        if "jobs" in parts:
            jobs.on_the_gold_set(lead, process.pid)
        if "reading" in parts:
            reading.everything(lead, annotators[2])
        if "during" in parts:
            _during(folder, comments, lead, annotators, process.pid)
        if "estimating" in parts:
            with measured("job", "upload a new run, and estimate it", process.pid):
                jobs.upload(lead, "gold", folder / "new")
        time.sleep(1)  # for the last job's process to end
        show("server", "idle after all this", f"{megabytes(process.pid):7} MB")
