"""Web servers that run beside the site, to be compared with it."""

import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from benchmarks.site import eventually
from flipsum.serving.processes import Part, command_lines


def web_line(module: str, port: int, processes: int = 1) -> list[str]:
    """The arguments of `python -m` that serve `module.application` as the site is served."""
    lines = command_lines([Part.WEB], address="127.0.0.1", port=port, web_processes=processes)
    return [f"{module}:application" if ":application" in word else word for word in lines[Part.WEB]]


@contextmanager
def listening(command: Sequence[str | Path], port: int, **how: Any) -> Iterator[psutil.Process]:
    def answers() -> bool:
        try:
            with socket.create_connection(("127.0.0.1", port), timeout=60) as probe:
                probe.sendall(b"GET /health/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
                return bool(probe.recv(1))
        except ConnectionError:
            return False

    with subprocess.Popen(command, **how) as server:
        try:
            eventually(answers)
            yield psutil.Process(server.pid)
        finally:
            server.terminate()
