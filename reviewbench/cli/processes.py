"""The commands that keep running."""

import ipaddress
import os
import socket

import click
lazy from django.conf import settings
lazy from django.db import connections

from reviewbench.cli.database import Refused, uses_database
lazy from annotation.projects import accounts
lazy from reviewbench import addresses, logs
lazy from reviewbench.celery import app
lazy from reviewbench.demo import people, project
lazy from reviewbench.server import Server


@click.command()
@click.option("--demo", is_flag=True, help="Add a made-up project, and print sign-ins for it.")
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option(
    "--processes", default=2, show_default=True, type=click.IntRange(1, 64), help="One for each core."
)
@uses_database
def serve(demo: bool, host: str, port: int, processes: int) -> None:
    """Serve the site. Without REDIS_URL it does its background jobs too."""
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    try:
        with socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ) as probe:
            bound = ipaddress.ip_address(probe.getsockname()[0])
    except OSError as error:
        raise Refused(
            f"Cannot listen on {address}: {error.strerror}. Choose another --port or --host."
        ) from None
    if not settings.PUBLIC_URL:
        # Asked to serve the network, and not told under which name.
        settings.ALLOWED_HOSTS.append(address.rpartition(":")[0] if bound.is_loopback else "*")
    addresses.remember(f"http://127.0.0.1:{port}" if bound.is_unspecified else f"http://{address}")

    url = addresses.site_url()
    lines = [f"ReviewBench is at {url}/", f"Its data is in {settings.HOME}"]
    if demo:
        project.create_demo()
        lines += ["", "Demo sign-ins, new at every start:"]
        lines += [f"  {name:<18} {password}" for name, password in people.open_sign_ins().items()]
    else:
        people.close_sign_ins()
    if accounts.is_first_run():
        lines += ["", f"Create your own account: {url}/setup/?key={accounts.setup_key()}"]
    logs.open_up()
    Server(address=address, processes=processes, when_ready=lambda: click.echo("\n".join(lines))).run()


@click.command()
@click.option("--processes", default=2, show_default=True, type=click.IntRange(1, 64), help="Jobs at once.")
@uses_database
def worker(processes: int) -> None:
    """Run a Celery worker, where Redis is used."""
    if not settings.REDIS_URL:
        raise Refused(
            "REDIS_URL is not set. Without Redis, `reviewbench serve` does the jobs and needs no worker."
        )
    connections.close_all()
    logs.open_up()
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks would load every page into the worker
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--concurrency={processes}", *alone])
