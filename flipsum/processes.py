"""The command line of each process that the site is made of."""

from collections.abc import Collection
from enum import StrEnum

MAX_CONNECTIONS = 8000


class Part(StrEnum):
    WEB = "web"
    WORKER = "worker"
    # Imports and backups, so that they never hold the analysis up.
    LONG_WORKER = "long-worker"
    BEAT = "beat"


def command_lines(
    parts: Collection[str], *, address: str, port: int, web_processes: int
) -> dict[str, list[str]]:
    """Each as the arguments of `python -m`."""
    celery = "celery --quiet --app flipsum.celery"
    worker = f"{celery} worker --pool solo --without-gossip --without-mingle --without-heartbeat"
    lines = {
        # Granian's backpressure counts connections, and every open screen holds one for its stream.
        Part.WEB: (
            f"granian flipsum.asgi:application --interface asgi --no-ws --host {address} "
            f"--port {port} --workers {web_processes} --backpressure {MAX_CONNECTIONS} "
            "--respawn-failed-workers --workers-kill-timeout 3 --log-level error"
        ),
        Part.WORKER: f"{worker} --queues celery",
        Part.LONG_WORKER: f"{worker} --queues long",
        Part.BEAT: f"{celery} beat",
    }
    return {part.value: line.split() for part, line in lines.items() if part in parts}
