"""Probing: which facts the computer should turn up, and which to ask after the match."""

from collections.abc import Collection, Sequence
from itertools import chain, zip_longest
from typing import Any

from analytics.model import Learner, parse_fact, suspects
from analytics.model.skills import DIFFERENCES, SUMS
from games.engine import Rules
from tutoring.recommender.demands import demands

MAX_IN_FOCUS = 20
SECOND_LOOKS = 3
# A child can repeat one of the last facts on the screen without knowing it.
JUST_SEEN = 2


def facts_to_bring_up(
    learners: Sequence[Learner], rules: Rules[Any], first: Sequence[str] = ()
) -> list[str]:
    """The facts that this game can show, most wanted first, with each child's in turn."""
    possible = [skill for skill in demands(rules) if parse_fact(skill)]
    ranked = zip_longest(*(suspects(learner, possible, MAX_IN_FOCUS) for learner in learners))
    wanted = dict.fromkeys(chain(first, chain.from_iterable(ranked)))
    return [fact for fact in wanted if fact in possible][:MAX_IN_FOCUS]


def second_look(learner: Learner, asked: Collection[str]) -> str | None:
    """The next fact to ask, given those already asked after this match. None ends the questions.

    Nobody is asked about an operation that they have not met in a game.
    """
    if len(asked) >= SECOND_LOOKS:
        return None
    met = [skill for skill in learner.tracks if parse_fact(skill)]
    related = (facts for facts in (SUMS, DIFFERENCES) if not set(facts).isdisjoint(met))
    excluded = {*asked, *(_just_seen(learner) if len(asked) < JUST_SEEN else ())}
    among = [fact for fact in dict.fromkeys(chain(met, *related)) if fact not in excluded]
    return next(iter(suspects(learner, among, limit=1)), None)


def _just_seen(learner: Learner) -> list[str]:
    return [
        skill
        for skill, track in learner.tracks.items()
        if track.recent and learner.answers - track.recent[-1].order < JUST_SEEN
    ]
