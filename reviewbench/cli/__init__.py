"""The `reviewbench` command. Subcommands import lazily, so `--help` is instant."""

import gc
import os

import click

from reviewbench.cli.backups import backup, restore
from reviewbench.cli.data import batches, export, import_files
from reviewbench.cli.evaluate import evaluate
from reviewbench.cli.hindsight import drift, fixes
from reviewbench.cli.people import member, project, token
from reviewbench.cli.processes import serve, worker
from reviewbench.cli.pull import pull
from reviewbench.cli.redact import redact
from reviewbench.cli.releases import release
from reviewbench.cli.review import review


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="reviewbench")
def main() -> None:
    """Find out whether an AI code reviewer finds real defects and is worth the reading time."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones spin, and take a core from labelling
    gc.set_threshold(50_000)  # records are many, and hold no cycles


for command in (
    serve,
    worker,
    backup,
    restore,
    project,
    member,
    token,
    import_files,
    pull,
    review,
    redact,
    batches,
    export,
    release,
    evaluate,
    drift,
    fixes,
):
    main.add_command(command)
