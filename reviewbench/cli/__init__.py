"""The `reviewbench` command. Each subcommand imports what it needs when it runs, so `--help` is instant."""

import click


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="reviewbench")
def main() -> None:
    """Find out whether an AI code reviewer finds real defects and is worth the reading time."""
