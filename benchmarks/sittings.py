"""One simulated child's sittings, through the real games, log reader and learner model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random

from analytics.model import Learner, fold, parse_fact
from analytics.model.evidence import MatchReader, Row, RowKind, skill_of
from games.bots import Child, Computer, play_match
from games.bots.matches import CORRECTION, VERDICT
from games.engine import Kind, Move, Question, deal, find_game

SITTINGS, SITTING_SECONDS = 10, 600
# The end of one match, the home page and the next deal.
BETWEEN_MATCHES = 20
FIRST_DAY = datetime(2025, 1, 6, 9, tzinfo=UTC)
# The child who sets a table up goes last.
CHILD = 1


@dataclass(frozen=True)
class Plan:
    """A match, and how it goes looking."""

    game: str
    options: Mapping[str, object] = field(default_factory=dict)
    level: int = 1
    focus: Sequence[str] = ()
    suggested: Sequence[int] = ()


@dataclass
class History:
    learner: Learner
    plans: list[Plan] = field(default_factory=list)
    second_looks: int = 0


Planner = Callable[[History, Random], Plan]
# Given the facts that the match has just shown, latest last, the facts to ask about.
Asker = Callable[[History, Sequence[str]], Sequence[str]]


def live(child: Child, plan: Planner, ask: Asker, rng: Random) -> History:
    """A sitting a day. Second looks come out of its time, and its last match is stopped short."""
    history = History(Learner(age=child.age))
    for day in range(SITTINGS):
        start, clock = FIRST_DAY + timedelta(days=day), 0.0
        while clock < SITTING_SECONDS:
            history.plans.append(plan(history, rng))
            now = start + timedelta(seconds=clock)
            clock += _play(child, history, ask, now, SITTING_SECONDS - clock, rng) + BETWEEN_MATCHES
    return history


def _play(
    child: Child, history: History, ask: Asker, start: datetime, seconds_left: float, rng: Random
) -> float:
    plan = history.plans[-1]
    referee = {"referee": True} if "referee" in find_game(plan.game).rules.offered() else {}
    setup = deal(plan.game, {**referee, **plan.options}, rng=rng)
    reader, rows, shown, clock = MatchReader(setup), [], [], 0.0
    players = Computer(plan.level, plan.focus), child

    def take_in(rows: list[Row]) -> None:
        history.learner = fold(history.learner, filter(None, map(reader.read, rows)))

    for step, _, clock in play_match(
        setup, players, rng=rng, time_limit=seconds_left, suggested=plan.suggested
    ):
        rows.append(Row(step.move, step.move.seat == CHILD, start + timedelta(seconds=clock)))
        shown += [skill_of(event.question) for event in step.events if event.question]
    take_in(rows)
    if clock >= seconds_left:
        return clock

    for fact in ask(history, shown):
        question = _question(fact)
        given = child.answer(question, rng=rng, shown=shown)
        clock += child.seconds(question, rng=rng) + VERDICT + CORRECTION * (given != question.truth)
        at = start + timedelta(seconds=clock)
        take_in([Row(Move(CHILD, "announce", given), True, at, RowKind.SECOND_LOOK, question)])
        shown.append(fact)
        history.second_looks += 1
    return clock


def _question(key: str) -> Question:
    fact = parse_fact(key)
    assert fact is not None
    return Question(Kind.SUM if fact.op == "+" else Kind.DIFFERENCE, (fact.larger, fact.smaller))
