"""One simulated child's sitting, by the requests that the page's script makes."""

from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from django.test import Client
from django.urls import reverse

from benchmarks.sitting_pace.screen import Screen
from games import bots, engine
from games.engine.questions import ARITHMETIC
from games.models import Match
from games.services import Computer, SeatSettings, create_match, stop_match
from games.table.scene_builder import FELT_VERBS, SceneBuilder
from school.models import User
from tutoring.recommender.demands import SEAT
from tutoring.recommender.ladder import Rung
from tutoring.rounds.selectors import turns_of
from tutoring.rounds.services import start_round

MINUTES = 7
# In seconds: from the end of a match or round to the next deal, by way of the home page; and for
# moving the counters in a step of a strategy.
BETWEEN_GAMES, MOVING_COUNTERS = 10, 4


@dataclass
class Sitting:
    student: User
    child: bots.Child
    seed: int
    screen: Screen = field(default_factory=lambda: Screen(ends_at=60 * MINUTES))
    # The seconds that the child took over each sum that they worked out unaided. Checking the
    # computer's sums, corrections, steps and retries are not among them.
    sums: list[float] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._rng, self._browser = Random(self.seed), Client(headers={"host": "localhost"})
        self._browser.force_login(self.student)

    def practise(self) -> None:
        round, _ = start_round(student=self.student)
        self._url, rng = reverse("tutoring:round", args=[round.pk]), Random(self.seed)
        page = self._browser.get(self._url).text
        self.screen.play(page.partition('<template id="opening">')[2])
        while not (round.match.is_over or self.screen.is_over):
            turn = turns_of(round)[-1]
            self.screen.now += MOVING_COUNTERS * (turn.role == "step")
            seconds = self._think(turn.question, is_own=turn.role == "ask")
            self._tap("announce", self.child.answer(turn.question, rng=rng), seconds)
            round.match.refresh_from_db()
        self.screen.now += BETWEEN_GAMES

    def play(self, rung: Rung, *, is_quick: bool) -> None:
        """Match after match, until the time is up."""
        while not self.screen.is_over:
            self.play_match(rung, is_quick=is_quick)
            self.screen.now += BETWEEN_GAMES

    def play_match(self, rung: Rung, *, is_quick: bool) -> None:
        match, memory = self._deal(rung, is_quick), bots.Memory()
        self._url = reverse("games:table", args=[match.pk])
        self._browser.cookies["seen"] = "0"
        self.screen.play(self._browser.get(f"{self._url}scenes/").text)
        while not self.screen.is_over:
            table = SceneBuilder(match, [SEAT])
            self._browser.cookies["seen"] = self.screen.data("told") or str(match.version)
            if table.correction:
                missed = table.correction.question
                self._tap("correct", missed.truth, self._think(missed))
            elif match.is_over:
                break
            else:
                move, memory = self.child.choose(table.view, memory, rng=self._rng)
                question = None if move.verb == "flip" else table.view.question
                seconds = self._think(question, is_own=move.verb == "announce")
                self._tap(move.verb, move.value, seconds)
            match.refresh_from_db()
        stop_match(match=match)

    def _deal(self, rung: Rung, is_quick: bool) -> Match:
        has_referee = "referee" in rung.rules.offered()
        # So that both paces get the same cards and the same moves.
        with patch("games.services.SystemRandom", lambda: self._rng):
            return create_match(
                game=rung.game,
                options={**rung.options_to_play, **({"referee": True} if has_referee else {})},
                players=[Computer(1), self.student],
                seat_settings={self.student.pk: SeatSettings(is_quick=is_quick)},
            )

    def _think(self, question: engine.Question | None, *, is_own: bool = False) -> float:
        if question:
            self.screen.hear_out()
        seconds = self.child.seconds(question, rng=self._rng)
        self.screen.now += seconds
        if is_own and question and question.kind in ARITHMETIC and not self.screen.is_over:
            self.sums.append(seconds)
        return seconds

    def _tap(self, verb: str, value: int | None, seconds: float) -> None:
        seat, version = self.screen.data("seat"), self.screen.data("version")
        sent = {"seat": seat, "version": version, "verb": verb, "key": version, "seconds": seconds}
        reply = self._browser.post(
            f"{self._url}moves/", sent if value is None else {**sent, "value": value}
        )
        if reply.status_code != 200:
            raise RuntimeError(f"{verb} {value} got a {reply.status_code}.")
        self.screen.play(reply.text, by_key=verb not in FELT_VERBS)
