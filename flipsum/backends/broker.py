"""Celery's filesystem broker, made to outlast a killed process, a power cut and a full disk.

Kombu's own writes each message and its table of queues in place, and a worker that reads either
half written stops with an error. Here a message appears whole, and there is no table on disk.
"""

import logging
import os
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads

logger = logging.getLogger(__name__)


class Channel(virtual.Channel):
    @property
    def folder(self) -> Path:
        transport: Any = self.connection
        return Path(transport.client.transport_options["data_folder_in"])

    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        draft = self.folder / f"{time.time_ns()}_{uuid.uuid4()}.draft"
        self.folder.mkdir(exist_ok=True)
        try:
            draft.write_text(dumps(message), encoding="utf-8")
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for name in self._waiting(queue):
            path = self.folder / name
            try:
                text = path.read_bytes()
                # Of two workers that have read it, only one can delete it.
                path.unlink()
            except OSError:
                continue
            if message := _parse(text):
                return message
            logger.warning("A damaged job was dropped from the queue.")
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._waiting(queue))

    def _purge(self, queue: str) -> int:
        names = self._waiting(queue)
        for name in names:
            (self.folder / name).unlink(missing_ok=True)
        return len(names)

    def _waiting(self, queue: str) -> list[str]:
        """Oldest first. A folder that cannot be read is for the senders to report."""
        try:
            names = os.listdir(self.folder)  # noqa: PTH208
        except OSError:
            return []
        return sorted(name for name in names if name.endswith(f".{queue}.msg"))


def _parse(text: bytes) -> dict[str, Any] | None:
    try:
        message = loads(text)
    except ValueError:
        return None
    return message if isinstance(message, dict) and {"body", "properties"} <= set(message) else None


class Transport(filesystem.Transport):
    Channel = Channel  # type: ignore[assignment]

    def drain_events(self, connection: Any, timeout: Any = None, **kwargs: Any) -> None:
        """Give up after one poll. A worker told to stop would first sit out two waits of 2 s."""
        super().drain_events(connection, timeout=self.polling_interval)
