"""Crawls the demo school's pages, and puts odd values in every address and form that it finds.

python -m benchmarks.page_fuzz [PATTERN]           on SQLite: only routes whose names match PATTERN
scripts/services python -m benchmarks.page_fuzz    on PostgreSQL and Redis

It runs in one process, so that each request can be rolled back.
"""

import logging
import os
import re
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from html.parser import HTMLParser
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit

from django.db import transaction
from django.test import Client
from django.urls import Resolver404, resolve, reverse

from flipsum.cli.database import open_database

ODD = (
    *("", "\0", "a\0b", "x" * 5000, "ß" * 150, "😀\u202e\r\n<", "%s{0}", "²", "nan", "-1", "40000"),
    *(
        "9" * 10,
        "9" * 30,
        "9" * 5000,
        "0001-01-01",
        "9999-12-31",
        "2025-02-30",
        "//[",
        "[" * 5000,
        "../..",
    ),
)
# What to type into an empty field, by its name or else its type.
TYPED = {"names": "Ana Lee\nBo Ng", "email": "ana@example.org", "number": "6", "date": ""}
# Sent by the table's script, and not by a form.
MOVE = {"seat": "1", "version": "0", "verb": "flip", "value": "0", "key": "a"}


class Request(NamedTuple):
    method: str
    path: str
    fields: dict[str, str]

    @classmethod
    def to(cls, method: str, address: str, fields: dict[str, str] | None = None) -> "Request":
        parts = urlsplit(address)
        query = dict(parse_qsl(parts.query, keep_blank_values=True))
        return cls(method.upper(), parts.path, query | (fields or {}))

    def spoilt(self) -> Iterator["Request"]:
        """With an odd value in each part of the path, and in each field, in turn."""
        for value in ODD:
            for part in resolve(self.path).kwargs.values():
                yield self._replace(
                    path=self.path.replace(f"/{quote(str(part))}/", f"/{quote(value)}/")
                )
            for name in self.fields:
                yield self._replace(fields=self.fields | {name: value})


class Page(HTMLParser):
    """The requests that a page offers: its links, and each button of each form."""

    def __init__(self, address: str, text: str) -> None:
        super().__init__()
        self.address = address
        self.requests: list[Request] = []
        self._form: dict[str, str] = {}
        self._fields: dict[str, str] = {}
        self._buttons: list[dict[str, str]] = []
        self._select = ""
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = {name: value or "" for name, value in attrs}
        name, value = has.get("name", ""), has.get("value", "")
        for key, method in (("href", "GET"), ("hx-get", "GET"), ("hx-post", "POST")):
            if has.get(key, "").startswith(("/", "?")):
                self.requests.append(Request.to(method, urljoin(self.address, has[key])))
        if tag == "form":
            self._form, self._fields, self._buttons = has, {}, []
        elif tag == "button":
            self._buttons.append(has)
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in has or not self._fields.get(self._select)):
            self._fields[self._select] = value
        elif tag in ("input", "textarea") and name and has.get("type") != "file":
            typed = TYPED.get(name, TYPED.get(has.get("type", ""), "Maple" * ("required" in has)))
            self._fields.setdefault(name, value or typed)

    def handle_endtag(self, tag: str) -> None:
        for button in self._buttons or [{}] if tag == "form" else ():
            action = urljoin(self.address, button.get("formaction", self._form.get("action")))
            fields = self._fields | {button.get("name", ""): button.get("value", "")}
            sent = {k: v for k, v in fields.items() if k not in ("", "csrfmiddlewaretoken")}
            self.requests.append(Request.to(self._form.get("method", "GET"), action, sent))


class Crawler:
    def __init__(self, only: str) -> None:
        self.only = only
        self.client = Client()
        self.seen: set[tuple[str, ...]] = set()
        self.spoilt: set[tuple[str, ...]] = set()
        self.statuses: Counter[int] = Counter()
        self.faults: dict[str, str] = {}

    def visit(self, request: Request, *, is_changed: bool = False) -> None:
        """Spoil a request of a new kind, and follow where the sound one leads.

        A page of a known kind is read again after a change, as it may then offer more.
        """
        try:
            kind = (resolve(request.path).view_name, request.method, *sorted(request.fields))
        except Resolver404:
            return
        if request.path.startswith("/api/") or (kind in self.seen and not is_changed):
            return
        self.seen.add(kind)
        if kind not in self.spoilt:
            self.spoilt.add(kind)
            for spoilt in request.spoilt() if re.search(self.only, kind[0]) else ():
                self._try(spoilt)
        with self._undone():
            reply = self._send(request)
            if reply and reply.status_code == 404:
                self.seen.discard(kind)
            for onward in self._offered(request, reply):
                self.visit(onward, is_changed=request.method == "POST" and "Location" in reply)

    def _try(self, request: Request) -> None:
        with self._undone():
            reply = self._send(request)
            # What was stored may fail only when it is shown.
            if reply and request.method == "POST" and "Location" in reply:
                self._send(Request.to("GET", reply["Location"]))

    def _offered(self, request: Request, reply: Any) -> list[Request]:
        if reply is None or "text/html" not in reply.get("Content-Type", ""):
            return []
        if "Location" in reply:
            return [Request.to("GET", reply["Location"])]
        offered = Page(request.path, reply.content.decode()).requests
        if resolve(request.path).view_name == "games:table":
            offered += [Request("POST", f"{request.path}{to}/", MOVE) for to in ("moves", "hints")]
        # Links first, so that pages are met before a form has archived or erased their subject.
        return sorted(offered, key=lambda each: each.method)

    def _send(self, request: Request) -> Any:
        try:
            with transaction.atomic():
                if request.method == "GET":
                    reply = self.client.get(request.path, request.fields)
                else:
                    form = "application/x-www-form-urlencoded"
                    reply = self.client.post(request.path, urlencode(request.fields), form)
                reply.getvalue()
        except Exception as error:
            self.statuses[500] += 1
            own = [
                f
                for f in traceback.extract_tb(error.__traceback__)
                if "-packages" not in f.filename
            ]
            place = f"{type(error).__name__} at {own[-1].filename}:{own[-1].lineno}"
            fields = {name: value[:20] for name, value in request.fields.items()}
            self.faults.setdefault(place, f"{request.method} {request.path[:100]} {fields}")
            return None
        self.statuses[reply.status_code] += 1
        return reply

    @contextmanager
    def _undone(self) -> Iterator[None]:
        cookies = deepcopy(self.client.cookies)
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        self.client.cookies = cookies


def crawl(only: str) -> Crawler:
    open_database()
    from dashboards.demo.school import ensure_demo_school
    from games.models import Seat
    from school.first_run import setup_code
    from school.models import User
    from school.sign_in.links import make_link

    ensure_demo_school()
    logging.disable()
    crawler = Crawler(only)
    child, admin = (User.objects.get(username=name) for name in ("pupil01", "admin"))
    seat = Seat.objects.filter(player=child).earliest("pk")
    seat.second_looks.get_or_create(number=1, defaults={"fact": "7+5"})
    names = f"/c/{child.classes.earliest('pk').code}/"
    # Where each person starts, and what no link or form leads to.
    starts = {
        None: [
            Request("GET", names, {}),
            Request("POST", f"{names}{child.pk}/", {"pictures": "star"}),
            Request("POST", "/card/", {"secret": "a"}),
            Request("GET", make_link(person=admin, by=None), {}),
            Request("GET", reverse("school:set-up", args=[setup_code()]), {}),
            Request("GET", "/sign-in/", {"next": "/"}),
        ],
        child: [
            Request("GET", "/", {}),
            Request("POST", f"/live/{seat.match_id}/", {}),
            Request("POST", f"/matches/{seat.match_id}/after/1/", {"given": "12"}),
            Request("POST", "/lobby/tables/1/", {}),
            Request("POST", f"/lobby/guests/{child.pk}/", {"pictures": "star"}),
        ],
        admin: [Request("GET", "/classes/", {})],
    }
    for person, requests in starts.items():
        if person:
            crawler.client.force_login(person)
        for request in requests:
            crawler.visit(request)
    return crawler


def main(only: str = "") -> None:
    with tempfile.TemporaryDirectory(prefix="flipsum-fuzz-") as folder:
        os.environ |= {"FLIPSUM_DATA_DIR": folder, "FLIPSUM_MOVES_PER_SECOND": "100000"}
        crawler = crawl(only)
    routes = {kind[0] for kind in crawler.spoilt}
    print(f"{crawler.statuses.total():,} requests, {len(routes)} routes:", dict(crawler.statuses))
    for place, request in crawler.faults.items():
        print(f"{place}\n    {request}")
    raise SystemExit(bool(crawler.faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
