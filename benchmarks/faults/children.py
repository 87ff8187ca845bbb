"""Simulated children who play over HTTP, and keep their own account of what was acknowledged."""

import itertools
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any

import httpx
from django.test import Client

from benchmarks.faults.checks import Ledger, Played
from games.bots import Slip, make_child
from games.engine import Kind, Question
from school.models import Role, School, User
from school.tokens import issue_token

# As in static/js/sending.js.
TIMEOUT, WAITS = 8, (0.3, 1, 2, 3)
PATIENCE_SECONDS = 90
SECONDS_A_MOVE = 0.15
# How often a child sends an answered move again, as when its reply is lost.
REPEATS = 0.05
CSRF = "x" * 32
# Short ones, so that matches begin and end during each fault.
GAMES: tuple[dict[str, Any], ...] = (
    {"game": "bigger-one-place"},
    {"game": "adding", "options": {"low": 8, "high": 10}},
)
NO_ANSWER = "no answer"

View = dict[str, Any]


@dataclass
class SimulatedTable:
    """The first child named starts each match."""

    usernames: Sequence[str]
    match: str | None = None


@dataclass
class Tally:
    """What one child met during one fault."""

    moves: int = 0
    slowest_move: float = 0
    refusals: Counter[str] = field(default_factory=Counter)


class Player:
    def __init__(self, user: User, table: SimulatedTable, url: str, *, by_page: bool) -> None:
        self.user, self.table, self.by_page = user, table, by_page
        self.rng = Random(user.username)
        self.child = make_child(7, rng=self.rng, weak_facts=["5+4"], habits=[Slip.ONE_TOO_FEW])
        self.games = itertools.cycle(GAMES)
        self.acknowledged: defaultdict[str, list[Played]] = defaultdict(list)
        self.tally = Tally()
        self.http = httpx.Client(base_url=url, timeout=TIMEOUT, trust_env=False)
        if by_page:
            browser = Client()
            browser.force_login(user)
            session = browser.cookies["sessionid"].value
            self.http.headers["Cookie"] = f"sessionid={session}; csrftoken={CSRF}"
            self.http.headers["X-CSRFToken"] = CSRF
        else:
            self.http.headers["Authorization"] = f"Token {issue_token(user=user)}"

    def play(self, stop: Event) -> None:
        """Until told to stop, and then until the move in hand is answered."""
        host, *guests = self.table.usernames
        while not stop.wait(self.rng.uniform(0, 2 * SECONDS_A_MOVE)):
            match = self.table.match
            view = self._send("GET", f"/api/v1/matches/{match}/").json() if match else None
            if view and view["legal"]:
                self._move(view)
            elif self.user.username == host and (not view or view["over"]):
                body = {**next(self.games), "opponents": guests or ["computer"]}
                self.table.match = self._send("POST", "/api/v1/matches/", json=body).json()["id"]

    def _move(self, view: View) -> None:
        verb, value = self._choose(view)
        sent = {"version": view["version"], "key": f"tap {view['version']} {verb} {value}"}
        path = f"/matches/{view['id']}/moves/"
        if self.by_page:
            how = {"data": {**sent, "seat": view["seat"], "verb": verb, "value": value}}
        else:
            path = f"/api/v1{path}"
            how = {"json": {**sent, "move": [verb] if value is None else [verb, value]}}
        started = time.monotonic()
        if self._send("POST", path, **how).status_code == httpx.codes.CONFLICT:
            return
        self.tally.slowest_move = max(self.tally.slowest_move, time.monotonic() - started)
        self.acknowledged[f"{view['id']} {view['seat']}"].append((verb, value))
        self.tally.moves += 1
        if self.rng.random() < REPEATS:
            self._send("POST", path, **how).raise_for_status()

    def _choose(self, view: View) -> Played:
        legal = view["legal"]
        if "announce" in legal or "protest" in legal:
            question = Question(Kind(view["question"]["kind"]), tuple(view["question"]["terms"]))
            said = self.child.answer(question, rng=self.rng)
            if said == view["claim"]:
                return "accept", None
            verb = "announce" if "announce" in legal else "protest"
            return verb, said if said in (legal[verb] or [said]) else self.rng.choice(legal[verb])
        verb = self.rng.choice(sorted(legal))
        return verb, self.rng.choice(legal[verb]) if legal[verb] else None

    def _send(self, method: str, path: str, **how: Any) -> httpx.Response:
        """The same request, until it is answered."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        waits = itertools.chain(WAITS, itertools.repeat(WAITS[-1]))
        while time.monotonic() < deadline:
            try:
                reply = self.http.request(method, path, **how)
            except httpx.TransportError:
                self.tally.refusals[NO_ANSWER] += 1
            else:
                if reply.is_success or reply.status_code == httpx.codes.CONFLICT:
                    return reply
                self.tally.refusals[refusal_of(reply)] += 1
            time.sleep(next(waits))
        raise TimeoutError(f"{method} {path} was refused for {PATIENCE_SECONDS} s")


def refusal_of(reply: httpx.Response) -> str:
    is_mute = reply.status_code == 503 and "try again" not in reply.text.lower()
    return "503 without “try again”" if is_mute else str(reply.status_code)


class Classroom:
    """Four children play the computer and two each other. Half use the page, and half the API."""

    def __init__(self, urls: Sequence[str]) -> None:
        school = School.objects.create(name="Faults (simulated)", is_simulated=True)
        users = [
            school.people.create(username=name, name=name, role=Role.STUDENT, recorded_age=7)
            for name in (f"child-{number}" for number in range(6))
        ]
        school.classes.create(name="Simulated").students.set(users)
        shared = SimulatedTable([user.username for user in users[4:]])
        tables = [*(SimulatedTable([user.username]) for user in users[:4]), shared, shared]
        self.players = [
            Player(user, table, urls[number % len(urls)], by_page=number in (0, 1, 4))
            for number, (user, table) in enumerate(zip(users, tables, strict=True))
        ]

    @contextmanager
    def playing(self) -> Iterator[None]:
        stop = Event()
        for player in self.players:
            player.tally = Tally()
        with ThreadPoolExecutor(len(self.players)) as tablets:
            plays = [tablets.submit(player.play, stop) for player in self.players]
            try:
                yield
            finally:
                stop.set()
                for play in plays:
                    play.result()

    @property
    def moves(self) -> list[int]:
        return [player.tally.moves for player in self.players]

    @property
    def refusals(self) -> Counter[str]:
        return sum((Counter(dict(player.tally.refusals)) for player in self.players), Counter())

    @property
    def ledger(self) -> Ledger:
        seats = (dict(player.acknowledged) for player in self.players)
        return {seat: list(moves) for each in seats for seat, moves in each.items()}
