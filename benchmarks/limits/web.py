"""The limits of the running site, tried over HTTP."""

import io
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any, NamedTuple
from uuid import uuid4

import httpx
import psutil

from benchmarks.limits.files import class_list, megabytes, workbook, zipped
from benchmarks.limits.trials import MEGABYTE, Cost, Trial, metered
from benchmarks.site import Site, eventually

BODY = 256 * 1024
JSON = {"Content-Type": "application/json"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
TOO_LARGE = "larger than 256 KB"

Send = Callable[[], httpx.Response]


class Sent(NamedTuple):
    name: str
    send: Send
    status: int
    words: str
    refused: bool = True


def trials(site: Site) -> Iterator[Trial]:
    web = _web_process(site)

    def run(send: Send, cost: Cost) -> tuple[int, str]:
        with metered(web, cost):
            reply = send()
        return reply.status_code, reply.text

    api, staff = site.api("newcomer"), _browser(site)
    _sign_in(staff, "admin", site.password("admin"))
    for name, send, status, words, is_refused in chain(_api(api), _forms(staff), _guesses(site)):
        yield Trial(name, partial(run, send), status, words, is_refused)


def _api(api: httpx.Client) -> Iterator[Sent]:
    def start(size: int = 0, *, chunked: bool = False, depth: int = 1) -> httpx.Response:
        body = b'{"game": "matching", "x": %s1%s}' % (b"[" * (depth - 1), b"]" * (depth - 1))
        body = body.rjust(size)
        return api.post("matches/", content=iter([body]) if chunked else body, headers=JSON)

    for how, chunked in (("JSON", False), ("chunked JSON", True)):
        send = partial(start, chunked=chunked)
        yield Sent(f"{how}: 256 KB", partial(send, BODY), 201, "matching", refused=False)
        yield Sent(f"{how}: a byte more", partial(send, BODY + 1), 400, TOO_LARGE)
        yield Sent(f"{how}: 100 MB", partial(send, 100 * MEGABYTE), 400, TOO_LARGE)
    yield Sent("JSON: 20 deep", partial(start, depth=20), 201, "matching", refused=False)
    for depth in (21, 100_000):
        yield Sent(f"JSON: {depth:,} deep", partial(start, depth=depth), 400, "20 deep")

    match = start().json()
    yield Sent(
        "moves: the 50th in a second",
        partial(_burst, api, match, 50),
        409,
        "version",
        refused=False,
    )
    yield Sent("moves: the 51st", partial(_burst, api, match, 51), 429, "throttled")


def _forms(staff: httpx.Client) -> Iterator[Sent]:
    def form(size: int) -> httpx.Response:
        return _post(staff, "/import/", content=b"x=".ljust(size, b"x"), headers=FORM)

    def attach(path: str, make: Callable[[], bytes]) -> httpx.Response:
        return _post(staff, path, files={"upload": ("list.csv", io.BytesIO(make()))})

    yield Sent("form: 256 KB", partial(form, BODY), 200, "Either paste", refused=False)
    yield Sent("form: a byte more", partial(form, BODY + 1), 400, TOO_LARGE)
    attached = partial(attach, "/sign-in/", partial(bytes, 100 * MEGABYTE))
    yield Sent("form: 100 MB attached", attached, 400, TOO_LARGE)

    def upload(make: Callable[[], bytes]) -> httpx.Response:
        """The page that it ends on, once the long worker has read a large one."""
        reply = attach("/import/", make)
        if not reply.is_redirect:
            return reply
        url = reply.headers["Location"]
        eventually(lambda: "HX-Refresh" in staff.get(f"{url}progress/").headers, 600)
        page = staff.get(url)
        _post(staff, f"{url}cancel/")
        return page

    full = partial(upload, partial(class_list, 200_000, 20 * MEGABYTE))
    yield Sent("upload: 20 MB and 200,000 rows", full, 200, "Check before", refused=False)
    uploads: list[tuple[str, Callable[[], bytes], int, str]] = [
        ("20 MB and a byte", partial(class_list, 1000, 20 * MEGABYTE + 1), 200, "over 20 MB"),
        ("100 MB", partial(bytes, 100 * MEGABYTE), 413, "over 20 MB"),
        ("200,001 rows", partial(class_list, 200_001), 200, "over 200,000 rows"),
        ("a zip of 1 GB", lambda: zipped({"a.csv": megabytes(b"A\n", 1024)}), 200, "over 200 MB"),
        ("a workbook of 1 GB", lambda: workbook(megabytes(b" ", 1024)), 200, "over 200 MB"),
    ]
    for name, make, status, words in uploads:
        yield Sent(f"upload: {name}", partial(upload, make), status, words)


def _guesses(site: Site) -> Iterator[Sent]:
    def guess(username: str, wrong: int) -> httpx.Response:
        browser = _browser(site)
        for _ in range(wrong):
            _sign_in(browser, username, "wrong")
        return _sign_in(browser, username, site.password(username))

    def guess_codes(count: int) -> httpx.Response:
        browser = _browser(site)
        return [browser.get(f"/c/ZZZ{n:04}/") for n in range(count)][-1]

    yield Sent("sign-in: after 4 wrong", partial(guess, "teacher", 4), 302, "", refused=False)
    yield Sent("sign-in: after 100 wrong", partial(guess, "teacher", 100), 429, "minute")
    yield Sent(
        "sign-in: another account then", partial(guess, "pupil01", 0), 302, "", refused=False
    )
    yield Sent("class codes: the 100th unknown", partial(guess_codes, 100), 429, "minute")
    yield Sent("class codes: another device then", partial(guess_codes, 1), 404, "", refused=False)


def _web_process(site: Site) -> psutil.Process:
    """The one that holds our connection."""
    with closing(_browser(site)):
        return next(
            process
            for process in psutil.Process(site.process.pid).children(recursive=True)
            for each in process.net_connections()
            if each.raddr and each.laddr.port == site.port
        )


def _browser(site: Site) -> httpx.Client:
    browser = httpx.Client(base_url=site.local_url, timeout=600, trust_env=False)
    browser.get("/sign-in/")
    return browser


def _post(browser: httpx.Client, path: str, **request: Any) -> httpx.Response:
    browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
    return browser.post(path, **request)


def _sign_in(browser: httpx.Client, username: str, password: str) -> httpx.Response:
    return _post(browser, "/sign-in/", data={"username": username, "password": password})


def _burst(api: httpx.Client, match: dict[str, Any], count: int) -> httpx.Response:
    """The last of `count` moves in one second of the clock. All are stale, so none is logged."""
    for _ in range(30):
        time.sleep(1.01 - time.time() % 1)
        second = int(time.time())
        for _ in range(count):
            move = {"move": ["flip", 0], "version": 9999, "key": uuid4().hex}
            reply = api.post(f"matches/{match['id']}/moves/", json=move)
        if int(time.time()) == second:
            return reply
    raise TimeoutError(f"This machine is too busy to answer {count} requests in a second.")
