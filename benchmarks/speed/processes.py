"""The memory and processor time of a running site."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 5


class Usage(NamedTuple):
    # Of all the site's own processes, every few seconds: proportional and resident megabytes.
    memory: list[tuple[float, float]]
    # The share of a core that each part used.
    cores: dict[str, float]


async def watch(supervisor: int, seconds: float, servers: Mapping[str, int]) -> Usage:
    site = _family(supervisor)
    top = site[0]
    worker = [each for each in site if each.cmdline()[-2:] == ["--queues", "celery"]]
    web = [each for each in site if each.ppid() != top.pid and each is not top]

    def used() -> dict[str, float]:
        parts = {"web": web, "worker": worker, "the rest": list(set(site) - {*web, *worker})}
        parts |= {name: _family(pid) for name, pid in servers.items()}
        parts["the simulated children"] = [psutil.Process()]
        return {name: sum(map(_seconds_used, part)) for name, part in parts.items()}

    def megabytes() -> tuple[float, float]:
        held = [process.memory_full_info() for process in site]
        return sum(each.pss for each in held) / 1e6, sum(each.rss for each in held) / 1e6

    memory, before, end = [], used(), time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        memory.append(await asyncio.to_thread(megabytes))
        await asyncio.sleep(min(left, SAMPLE_SECONDS))
    return Usage(memory, {name: (now - before[name]) / seconds for name, now in used().items()})


def _family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def _seconds_used(process: psutil.Process) -> float:
    """With those of its children that have ended."""
    with suppress(psutil.NoSuchProcess):
        return float(sum(process.cpu_times()[:4]))
    return 0
