"""Backing up and restoring a whole installation."""

from pathlib import Path

import click

from reviewbench.cli.database import uses_database_as_it_is
lazy from reviewbench.backups import restoring
lazy from reviewbench.backups.saving import back_up


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--with-key", is_flag=True, help="Include the secret key, which opens stored service tokens.")
@uses_database_as_it_is
def backup(file: Path, with_key: bool) -> None:
    """Write every project and account to FILE. People can go on labelling."""
    manifest = back_up(path=file, with_key=with_key)
    key = "with" if with_key else "without"
    click.echo(
        f"Wrote {file}: {manifest.rows:,} rows, {file.stat().st_size / 1e6:,.1f} MB, {key} the secret key."
    )


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@uses_database_as_it_is
def restore(file: Path) -> None:
    """Load a backup into an empty installation, on SQLite or PostgreSQL."""
    manifest = restoring.restore(path=file)
    click.echo(f"Restored {manifest.rows:,} rows, as they were at {manifest.made_at:%Y-%m-%d %H:%M:%S} UTC.")
    if not restoring.adopt_key(manifest):
        click.echo(
            "This installation has another secret key. Set REVIEWBENCH_SECRET_KEY to the old one, "
            "or have leads enter their GitHub, GitLab and model tokens again and repeat unfinished uploads.",
            err=True,
        )
    elif manifest.secret_key:
        click.echo("The secret key is the backup's. Restart a server or worker that is running.", err=True)
