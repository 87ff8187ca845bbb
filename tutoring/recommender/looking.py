"""Going looking: which facts the computer should turn up, and which to ask after the match."""

from collections.abc import Collection, Sequence
from itertools import chain, zip_longest
from typing import Any

from analytics.model import Learner, parse_fact, suspects
from analytics.model.skills import DIFFERENCES, SUMS
from games.engine import Rules
from tutoring.recommender.demands import demands

MOST_IN_FOCUS = 20
SECOND_LOOKS = 3
# A child can repeat one of the last facts on the screen without knowing it.
FRESH_IN_MIND = 2


def facts_to_bring_up(
    learners: Sequence[Learner], rules: Rules[Any], first: Sequence[str] = ()
) -> list[str]:
    """The facts that this game can show, most wanted first, with each child's in turn."""
    possible = [skill for skill in demands(rules) if parse_fact(skill)]
    doubted = zip_longest(*(suspects(learner, possible, MOST_IN_FOCUS) for learner in learners))
    wanted = dict.fromkeys(chain(first, chain.from_iterable(doubted)))
    return [fact for fact in wanted if fact in possible][:MOST_IN_FOCUS]


def second_look(learner: Learner, asked: Collection[str]) -> str | None:
    """The next fact to ask, given those already asked after this match. None ends the questions.

    Nobody is asked about an operation that they have not met in a game.
    """
    if len(asked) >= SECOND_LOOKS:
        return None
    met = [skill for skill in learner.tracks if parse_fact(skill)]
    kindred = (facts for facts in (SUMS, DIFFERENCES) if not set(facts).isdisjoint(met))
    resting = {*asked, *(_fresh_in_mind(learner) if len(asked) < FRESH_IN_MIND else ())}
    among = [fact for fact in dict.fromkeys(chain(met, *kindred)) if fact not in resting]
    return next(iter(suspects(learner, among, limit=1)), None)


def _fresh_in_mind(learner: Learner) -> list[str]:
    return [
        skill
        for skill, track in learner.tracks.items()
        if track.recent and learner.answers - track.recent[-1].order < FRESH_IN_MIND
    ]
