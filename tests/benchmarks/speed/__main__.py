"""Times a real installation through its command line, API, pages and Python API, on data that it makes up.

    python -m tests.benchmarks.speed --comments 100000 [--database-url postgresql://…]

The database must be empty. Without one, it uses SQLite.
"""

import argparse
import os
import tempfile
from pathlib import Path

PARTS = ("labelling", "jobs", "reading", "during", "estimating")

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("--comments", type=int, default=100_000)
parser.add_argument("--database-url", default="")
parser.add_argument("--seed", type=int, default=0, help="another one makes other data")
parser.add_argument("--keep", type=Path, help="a folder for the installation; a later run takes it up again")
parser.add_argument("--only", nargs="+", default=PARTS, choices=PARTS, help="of what is timed on the server")
options = parser.parse_args()

with tempfile.TemporaryDirectory() as temporary:
    folder = options.keep or Path(temporary)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(DATABASE_URL=options.database_url, REDIS_URL="", REVIEWBENCH_URL="")
    os.environ.update(
        REVIEWBENCH_HOME=str(folder / "home"), REVIEWBENCH_SERVICES="none", REVIEWBENCH_LOG="warning"
    )
    from reviewbench.startup import prepare

    prepare()
    from tests.benchmarks.speed.story import run

    run(folder, options.comments, options.seed, options.only)
