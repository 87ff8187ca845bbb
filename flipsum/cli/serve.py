import errno
import http.client
import resource
import socket
import time
from contextlib import closing, suppress

import click
from django.db import connections
from django.urls import reverse

from flipsum.cli.database import open_database
from flipsum.supervisor import Supervisor

MAX_CONNECTIONS = 8000


@click.command()
@click.option("--demo", is_flag=True, help="Add a simulated school, and print its sign-ins.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets tablets in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
def command(demo: bool, host: str, port: int) -> None:
    """Run the site, its worker and its schedule until Ctrl-C or SIGTERM."""
    address = _free_address(host, port)
    open_database()
    own_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    site = f"http://[{own_host}]:{port}" if ":" in own_host else f"http://{own_host}:{port}"
    welcome = _demo_sign_ins() if demo else _set_up_link(site)
    connections.close_all()
    _allow_open_files(MAX_CONNECTIONS + 1000)

    with Supervisor(_processes(address, port)) as supervisor:
        # Before the site answers, so that a script that waits for /health/ finds it all printed.
        click.echo(f"Flipsum is starting at {site}/\n{welcome}")
        while not supervisor.stopping and not _is_healthy(own_host, port):
            if dead := supervisor.dead():
                raise click.ClickException(f"The {dead[0].name} could not start.")
            time.sleep(0.1)
        if not supervisor.stopping:
            click.echo("Ready. Press Ctrl-C to stop.")
        supervisor.watch()


def _processes(address: str, port: int) -> dict[str, list[str]]:
    web = "granian flipsum.asgi:application --interface asgi --no-ws"
    # Granian counts connections, and every open screen holds one for its stream.
    web += f" --backpressure {MAX_CONNECTIONS}"
    web_care = "--respawn-failed-workers --workers-kill-timeout 3 --log-level error"
    worker = "celery --quiet --app flipsum.celery worker --beat --pool solo"
    alone = "--without-gossip --without-mingle --without-heartbeat"
    return {
        "web server": [*web.split(), *web_care.split(), "--host", address, "--port", str(port)],
        "worker": [*worker.split(), *alone.split()],
    }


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
    connection = http.client.HTTPConnection(host, port, timeout=2)
    with suppress(OSError, http.client.HTTPException), closing(connection):
        connection.request("GET", "/health/")
        # A 400 is the site too, turning this address away because FLIPSUM_HOSTS leaves it out.
        return connection.getresponse().status in (200, 400)
    return False


def _demo_sign_ins() -> str:
    from dashboards.demo import DemoError, ensure_demo_school

    try:
        sign_ins = ensure_demo_school()
    except DemoError as error:
        raise click.ClickException(str(error)) from error
    lines = "".join(f"  {name:<10}{password}  {note}\n" for name, password, note in sign_ins)
    return f"\nSign in to the demo school, whose children are simulated:\n{lines}"


def _set_up_link(site: str) -> str:
    from school.first_run import setup_code

    code = setup_code()
    if code is None:
        return ""
    link = site + reverse("school:set-up", args=[code])
    return f"\nCreate your school and its first administrator. This link works once:\n  {link}\n"
