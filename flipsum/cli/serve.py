import errno
import http.client
import os
import resource
import socket
import time
from contextlib import closing, suppress

import click
from django.db import connection, connections

from flipsum.cli.database import open_database, plain_errors, set_up_django
from flipsum.cli.welcome import own_address, welcome
from flipsum.database.checkpoints import CHECKPOINT_SECONDS, has_reset_bug, try_checkpoint
from flipsum.database.locks import folder_lock
from flipsum.serving.processes import MAX_CONNECTIONS, Part, command_lines
from flipsum.serving.supervisor import Supervisor


@click.command()
@click.option("--demo", is_flag=True, help="Add a simulated school, and print its sign-ins.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets tablets in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option(
    "--only",
    multiple=True,
    type=click.Choice([part.value for part in Part]),
    help="Run just this part. It can be given more than once.",
)
@click.option("--web-processes", default=2, show_default=True, type=click.IntRange(1, 64))
def command(demo: bool, host: str, port: int, only: tuple[str, ...], web_processes: int) -> None:
    """Run the site, its workers and their schedule until Ctrl-C or SIGTERM."""
    parts = only or tuple(Part)
    serves = Part.WEB in parts
    address = _free_address(host, port) if serves else host
    set_up_django()
    # `flipsum restore` needs this lock to itself.
    with plain_errors(), folder_lock("serve", shared=True):
        open_database()
        if serves:
            # Before the site answers, so that a script that waits for /health/ finds it printed.
            click.echo(welcome(address=address, port=port, demo=demo))
        if os.geteuid() == 0:
            click.echo("Flipsum is running as root. Give it a user of its own.", err=True)
        connections.close_all()
        _allow_open_files(MAX_CONNECTIONS + 1000)
        lines = command_lines(parts, address=address, port=port, web_processes=web_processes)
        with Supervisor(lines) as supervisor:
            while (
                serves and not supervisor.stopping and not _is_healthy(own_address(address), port)
            ):
                if dead := supervisor.dead():
                    raise click.ClickException(f"The {dead[0].name} process could not start.")
                time.sleep(0.1)
            if not supervisor.stopping:
                click.echo("Ready. Press Ctrl-C to stop.")
            while not supervisor.stopping:
                supervisor.watch(CHECKPOINT_SECONDS)
                if connection.vendor == "sqlite" and has_reset_bug():
                    try_checkpoint(connection.settings_dict["NAME"])


def _allow_open_files(wanted: int) -> None:
    """The usual allowance, 256 on macOS and 1,024 on Linux, is less than a school's screens."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _free_address(host: str, port: int) -> str:
    """Check the port first: Granian would share it with another Granian, and say nothing."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Free it, or choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise click.ClickException(message) from error


def _is_healthy(host: str, port: int) -> bool:
    client = http.client.HTTPConnection(host, port, timeout=2)
    with suppress(OSError, http.client.HTTPException), closing(client):
        client.request("GET", "/health/")
        # A 400 is the site too, turning this address away because FLIPSUM_HOSTS leaves it out.
        return client.getresponse().status in (200, 400)
    return False
