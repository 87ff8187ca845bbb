import argparse
import asyncio
import itertools
import os
import resource
import sys
import tempfile
import time
from collections.abc import Awaitable, Sequence
from contextlib import AbstractContextManager
from statistics import median, quantiles

import django
import psutil

import benchmarks.live_updates
from benchmarks.live_updates.screens import WatchedTable
from benchmarks.servers import free_port
from benchmarks.sockets import Connection
from benchmarks.web_servers import listening, web_line
from flipsum.serving.processes import MAX_CONNECTIONS

TARGET_SECONDS = 0.5
# A stream lasts five minutes.
MAX_RUN_SECONDS = 280
HEADINGS = (
    "| way | median | 95th percentile | longest | CPU, idle | CPU, playing | threads "
    "| database connections |"
)


def deal(count: int, port: int) -> list[WatchedTable]:
    """Tables of Matching, each with two children who are signed in."""
    from django.test import Client

    from games.services import create_match
    from school.models import Role, School, User

    school = School.objects.create(name="Benchmark (simulated)", is_simulated=True)
    names = (f"child-{school.pk}-{number}" for number in itertools.count())

    def session_of(child: User) -> str:
        browser = Client()
        browser.force_login(child)
        return browser.cookies["sessionid"].value

    tables = []
    for _ in range(count):
        pair = [
            school.people.create(username=name, name=name, role=Role.STUDENT, recorded_age=7)
            for name in itertools.islice(names, 2)
        ]
        match = create_match(game="matching", options={}, players=pair)
        sessions = [session_of(child) for child in pair]
        pages, followers = (
            [Connection(port, {"sessionid": each}) for each in sessions] for _ in range(2)
        )
        tables.append(WatchedTable(str(match.pk), pages, followers))
    return tables


def web_server(port: int, processes: int) -> AbstractContextManager[psutil.Process]:
    """As `flipsum serve` starts it, with polling added."""
    line = web_line("benchmarks.live_updates.polling", port, processes)
    return listening([sys.executable, "-m", *line], port)


async def share_of_a_core(server: psutil.Process, during: Awaitable[None]) -> float:
    def used() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in server.children(recursive=True))

    before, started = used(), time.monotonic()
    await during
    return (used() - before) / (time.monotonic() - started)


def held_by(server: psutil.Process) -> tuple[int, int]:
    """Threads, and database connections."""
    from django.db import connection

    workers = server.children(recursive=True)
    if connection.vendor == "sqlite":
        paths = [file.path for each in workers for file in each.open_files()]
        connections = sum(path.endswith(".sqlite3") for path in paths)
    else:
        peers = [link.raddr for each in workers for link in each.net_connections() if link.raddr]
        connections = sum(peer[1] == int(connection.settings_dict["PORT"]) for peer in peers)
    return sum(each.num_threads() for each in workers), connections


async def play(tables: Sequence[WatchedTable], rate: float, seconds: float) -> None:
    """Moves go out on time whether or not earlier ones are answered, as children's do."""
    started = time.monotonic()
    async with asyncio.TaskGroup() as moves:
        for number, table in zip(range(int(rate * seconds)), itertools.cycle(tables)):
            await asyncio.sleep(started + number / rate - time.monotonic())
            moves.create_task(table.move())
    while any(table.moved_at for table in tables):
        await asyncio.sleep(0.05)


async def measure(
    way: str, tables: Sequence[WatchedTable], server: psutil.Process, given: argparse.Namespace
) -> float:
    """Print one row, and return its 95th percentile."""
    follow = WatchedTable.listen if way == "events" else WatchedTable.poll
    async with asyncio.timeout(MAX_RUN_SECONDS), asyncio.TaskGroup() as group:
        screens = [
            group.create_task(follow(table, seat, await table.check_in(seat)))
            for table in tables
            for seat in (0, 1)
        ]
        await asyncio.sleep(2)
        idle = await share_of_a_core(server, asyncio.sleep(given.seconds / 2))
        busy = await share_of_a_core(server, play(tables, given.moves, given.seconds))
        threads, connections = held_by(server)
        for screen in screens:
            screen.cancel()
    for table in tables:
        for connection in (*table.pages, *table.followers):
            connection.close()

    delays = [delay for table in tables for delay in table.delays]
    high = quantiles(delays, n=20, method="inclusive")[-1]
    times = " | ".join(f"{1000 * each:.0f} ms" for each in (median(delays), high, max(delays)))
    print(f"| {way} | {times} | {idle:.0%} | {busy:.0%} | {threads} | {connections} |", flush=True)
    return high


def main() -> None:
    parser = argparse.ArgumentParser(description=benchmarks.live_updates.__doc__)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--moves", type=float, default=10, help="a second, over all the tables")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--web-processes", type=int, default=1)
    given = parser.parse_args()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    files = MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else min(MAX_CONNECTIONS, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))

    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(FLIPSUM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="flipsum.settings")
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        print(HEADINGS, "| --- " * 8 + "|", sep="\n")
        highs = {}
        for way in ("events", "polling"):
            port = free_port()
            tables = deal(given.tables, port)
            with web_server(port, given.web_processes) as server:
                highs[way] = asyncio.run(measure(way, tables, server, given))
    print(f"\nLoad average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")
    if highs["events"] > TARGET_SECONDS:
        sys.exit(f"Over the target of {TARGET_SECONDS} s")


if __name__ == "__main__":
    main()
