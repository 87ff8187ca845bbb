"""The next game: mend what is weak, review what has lain idle, and otherwise stay in the band."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from analytics.model import Finding, Learner, Status
from games.bots import LEVELS
from games.engine import CATALOGUE
from games.engine.goals import Attempts
from games.engine.guessing import Guessing
from tutoring.recommender.demands import (
    HIGH,
    LOW,
    expected_success,
    expected_successes,
    outside_band,
)
from tutoring.recommender.ladder import LADDER, Rung, first_rung, rungs_for
from tutoring.recommender.mending import (
    aimed_at,
    game_for,
    game_to_mend,
    is_after_practice,
    most_about,
)

# With fewer answers than this, the model knows little but the child's age.
FEW_ANSWERS = 8
MAX_IN_A_ROW = 3
REVIEW_AFTER_DAYS = 14
# A review is easier than the band, so it takes at most one match in this many.
REVIEW_EVERY = 8
# Subtraction comes after this many matches of a child's first, and later after this many without.
FIRST_SUBTRACTION_AFTER, SUBTRACTION_AFTER = 2, 5
# It may lie a little under the band, since a child who has never met it cannot have shown more.
SUBTRACTION_FROM = LOW - 0.05
# How many of the latest matches are looked at.
HISTORY = 12


class Why(StrEnum):
    START = "start"
    MEND = "mend"
    REVIEW = "review"
    PRACTISE = "practise"
    CHANGE = "change"
    STEP_BACK = "step-back"
    MOVE_ON = "move-on"
    TARGET = "target"


@dataclass(frozen=True)
class Played:
    """A recommendation that the child took up."""

    game: str
    options: Mapping[str, Any]
    level: int
    why: str
    # None if the match was not played out.
    won: bool | None = None


@dataclass(frozen=True)
class Advice:
    game: str
    options: Mapping[str, Any]
    level: int
    why: Why
    expected: float
    # The fact, family or named skill to be mended or reviewed.
    subject: str = ""
    # A game above the child's age that they seem ready for. Only their teacher may choose it.
    offer: Rung | None = None


def advise(
    learner: Learner,
    *,
    age: int,
    findings: Sequence[Finding] = (),
    statuses: Mapping[str, Status] | None = None,
    history: Sequence[Played] = (),
    today: int | None = None,
    placed_at: int | None = None,
    target: str = "",
) -> Advice:
    """`findings` are the open ones, `history` is oldest first, and `today` is a date's ordinal.

    A child starts with the work of the age that they are `placed_at`, but no game is above `age`.
    A `target` is a family or a named skill that comes before all else.
    """
    rungs = rungs_for(age if target else min(age, placed_at or age))
    is_held_back = len(rungs) < len(rungs_for(age))
    chances = dict(zip(rungs, expected_successes(learner, [r.rules for r in rungs]), strict=True))
    place = _place(history, chances) or first_rung(age, placed_at)
    latest = {played.game for played in history[-MAX_IN_A_ROW:]}
    is_stale = len(history) >= MAX_IN_A_ROW and len(latest) == 1
    fresh = {rung: p for rung, p in chances.items() if not (is_stale and rung.game in latest)}

    subject, subtraction = "", _subtraction(fresh, history)
    # Mending can last for weeks, so it gives way now and then, but not straight after practice.
    gives_way = subtraction and len(history) >= SUBTRACTION_AFTER and not is_after_practice(learner)
    has_mended = any(played.why == Why.MEND for played in history[-MAX_IN_A_ROW:])
    mending = None if gives_way else game_to_mend(learner, findings, fresh, has_mended=has_mended)
    if target and (on_target := game_for(target, fresh)):
        rung, subject, why = on_target, target, Why.TARGET
    elif mending:
        (rung, subject), why = mending, Why.MEND
    elif learner.answers < FEW_ANSWERS and place in fresh:
        rung, why = place, Why.START
    elif review := _review(learner, statuses or {}, fresh, history, today):
        (rung, subject), why = review, Why.REVIEW
    elif subtraction:
        rung, why = subtraction, Why.CHANGE
    else:
        rung, why = _climb(place, chances[place], fresh, history)

    return Advice(
        game=rung.game,
        options={
            **_fitted(rung, chances[rung]),
            **(aimed_at(rung, subject) if why is Why.MEND else {}),
        },
        level=_level(age, history),
        why=why,
        expected=chances[rung],
        subject=subject,
        offer=None if findings or is_held_back else _offer(learner, chances, statuses or {}),
    )


def best_options(learner: Learner, game: str) -> Mapping[str, Any]:
    """The options that suit the child best, when someone else has chosen the game."""
    chances = {r: expected_success(learner, r.rules) for r in LADDER if r.game == game}
    # Of several that are too easy this takes the last, and otherwise the first.
    too_easy = min(chances.values()) > HIGH
    rung = list(chances)[-1] if too_easy else min(chances, key=lambda r: outside_band(chances[r]))
    return _fitted(rung, chances[rung])


def _place(history: Sequence[Played], rungs: Iterable[Rung]) -> Rung | None:
    """The rung last played. A review is a visit, and leaves the child's place as it was."""
    for played in reversed(history):
        for rung in rungs if played.why != Why.REVIEW else ():
            if rung.game == played.game and rung.options.items() <= played.options.items():
                return rung
    return None


def _review(
    learner: Learner,
    statuses: Mapping[str, Status],
    chances: Mapping[Rung, float],
    history: Sequence[Played],
    today: int | None,
) -> tuple[Rung, str] | None:
    if today is None or any(played.why == Why.REVIEW for played in history[1 - REVIEW_EVERY :]):
        return None
    idle = sorted(
        (track.last_day_right, skill)
        for skill, track in learner.tracks.items()
        if statuses.get(skill) is Status.SECURE
        and track.last_day_right is not None
        and today - track.last_day_right >= REVIEW_AFTER_DAYS
    )
    return next(((rung, skill) for _, skill in idle if (rung := most_about(skill, chances))), None)


def _subtraction(chances: Mapping[Rung, float], history: Sequence[Played]) -> Rung | None:
    """A subtracting game, if one is due. The ladder alone would keep a child adding for weeks."""
    lately = (played.game for played in history[-SUBTRACTION_AFTER:])
    if len(history) < FIRST_SUBTRACTION_AFTER or any(map(_subtracts, lately)):
        return None
    able = (r for r, chance in chances.items() if _subtracts(r.game) and chance >= SUBTRACTION_FROM)
    return min(able, key=lambda rung: outside_band(chances[rung]), default=None)


def _subtracts(game: str) -> bool:
    rules = CATALOGUE[game].rules if game in CATALOGUE else None
    return isinstance(rules, Attempts) and rules.hand.subtracts


def _climb(
    place: Rung, chance: float, chances: Mapping[Rung, float], history: Sequence[Played]
) -> tuple[Rung, Why]:
    """The nearest rung in the band: below for a child who struggles, and otherwise above."""
    at = LADDER.index(place)
    if chance < LOW:
        order, why = (*reversed(LADDER[:at]), *LADDER[at:]), Why.STEP_BACK
    else:
        order = (*LADDER[at:], *reversed(LADDER[:at]))
        why = Why.MOVE_ON if chance > HIGH else Why.CHANGE
    # A change is to a game not played lately, or a child would go to and fro between two.
    lately = {played.game for played in history if why is Why.CHANGE and place not in chances}
    allowed = (rung for rung in order if rung in chances)
    rung = min(allowed, key=lambda r: (outside_band(chances[r]), r.game in lately))
    if rung is place:
        return rung, Why.PRACTISE
    went_as_meant = (chances[rung] > chance) == (why is Why.STEP_BACK)
    return rung, why if went_as_meant else Why.CHANGE


def _offer(
    learner: Learner, chances: Mapping[Rung, float], statuses: Mapping[str, Status]
) -> Rung | None:
    """The next game up, once even the hardest at the child's age is at the easy end of the band."""
    if Status.SECURE not in statuses.values() or min(chances.values()) < (LOW + HIGH) / 2:
        return None
    above = (rung for rung in LADDER if rung not in chances)
    return next((r for r in above if expected_success(learner, r.rules) >= LOW), None)


def _fitted(rung: Rung, chance: float) -> Mapping[str, Any]:
    if isinstance(rung.rules, Guessing):
        markers = 5 if chance < (LOW + HIGH) / 2 else 4 if chance <= HIGH else 3
        return {"markers": [markers, markers]}
    return rung.options_to_play


def _level(age: int, history: Sequence[Played]) -> int:
    """Up after two wins running at a level, and down after two losses."""
    if not history:
        return LEVELS[0] if age < 8 else LEVELS[1]
    level = history[-1].level
    results = [(played.level, played.won) for played in history if played.won is not None][-2:]
    level += (results == [(level, True)] * 2) - (results == [(level, False)] * 2)
    return min(max(level, LEVELS[0]), LEVELS[-1])
