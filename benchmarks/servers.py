"""A throw-away PostgreSQL and Redis on loopback, for tests and benchmarks.

python -m benchmarks.servers COMMAND...    runs COMMAND with DATABASE_URL and REDIS_URL set
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
import redis


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _program(name: str) -> str:
    # Debian keeps PostgreSQL's programs off PATH, in a folder for each version.
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = str(debian[-1]) if debian else shutil.which(name)
    if not found:
        raise SystemExit(f"There is no {name} here. Install PostgreSQL and Redis.")
    return found


class Server:
    def __init__(self, url: str, command: Sequence[str], **how: Any) -> None:
        self.url, self._command, self._how = url, command, how

    def start(self) -> None:
        quiet = subprocess.DEVNULL
        self.process = subprocess.Popen(self._command, stdout=quiet, stderr=quiet, **self._how)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(psycopg.OperationalError, redis.RedisError):
                return self._ping()
            time.sleep(0.1)
        raise SystemExit(f"{self._command[0]} did not start.")

    def stop(self) -> None:
        """At once, as in a crash: PostgreSQL has to recover, and Redis forgets everything."""
        self.process.send_signal(signal.SIGKILL if self.url.startswith("redis") else signal.SIGQUIT)
        self.process.wait()

    def _ping(self) -> None:
        if self.url.startswith("redis"):
            redis.Redis.from_url(self.url).ping()
        else:
            psycopg.connect(self.url).close()


@contextmanager
def servers(
    *, within: Path | None = None, durable: bool = False
) -> Iterator[tuple[Server, Server]]:
    """PostgreSQL and Redis. A commit waits for the disk only if `durable`."""
    with tempfile.TemporaryDirectory(prefix="flipsum-servers-", dir=within) as folder:
        how: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            how["user"] = "nobody"
        initdb = "-D pg -U flipsum --auth trust --encoding UTF8 --locale C.UTF-8 --no-sync"
        subprocess.run(
            [_program("initdb"), *initdb.split()], check=True, capture_output=True, **how
        )
        port = free_port()
        options = f"-D pg -h 127.0.0.1 -p {port} -k {folder} -N 300 -c fsync={durable}"
        url = f"postgres://flipsum@127.0.0.1:{port}/postgres"
        database = Server(url, [_program("postgres"), *options.split()], **how)
        port = free_port()
        options = f"--bind 127.0.0.1 --port {port} --databases 512 --save"
        url = f"redis://127.0.0.1:{port}/0"
        broker = Server(url, [_program("redis-server"), *options.split(), ""], **how)
        database.start()
        try:
            broker.start()
            try:
                yield database, broker
            finally:
                broker.stop()
        finally:
            database.stop()


def main() -> None:
    with servers() as (database, broker):
        env = {**os.environ, "DATABASE_URL": database.url, "REDIS_URL": broker.url}
        raise SystemExit(subprocess.run(sys.argv[1:], env=env, check=False).returncode)


if __name__ == "__main__":
    main()
