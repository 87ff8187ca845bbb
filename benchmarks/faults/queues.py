"""Reaching into the workers' queue, on either broker."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from benchmarks.faults.installation import Installation
from flipsum.celery import app
from flipsum.serving.processes import Part

QUEUE = "celery"


@contextmanager
def workers_held(installation: Installation) -> Iterator[None]:
    """Freeze the workers, so that their tasks gather in the queue."""
    workers = installation.processes(Part.WORKER)
    try:
        # With SQLite's write lock in hand, so that no worker is frozen while it holds it.
        with transaction.atomic():
            for worker in workers:
                worker.suspend()
        yield
    finally:
        for worker in workers:
            worker.resume()


def waiting() -> int:
    with app.connection_for_read() as broker:
        channel: Any = broker.default_channel
        return int(channel.queue_declare(QUEUE).message_count)


def take_all() -> list[Any]:
    with app.connection_for_read() as broker:
        channel: Any = broker.default_channel
        return list(iter(lambda: channel.basic_get(QUEUE, no_ack=True), None))


def put(messages: Iterable[Any]) -> None:
    with app.connection_for_write() as broker:
        for message in messages:
            broker.Producer().publish(
                message.body,
                routing_key=QUEUE,
                # One that had expired meanwhile would be dropped, and so prove nothing.
                headers={**message.headers, "expires": None},
                content_type=message.content_type,
                content_encoding=message.content_encoding,
            )
