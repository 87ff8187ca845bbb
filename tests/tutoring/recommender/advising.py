"""Children of known strength, and the advice that they get."""

from analytics.model import Answer, Learner, findings, fold, statuses
from analytics.model.skills import SUMS
from tutoring.recommender import Played, Why, advise


def learner_who(age, *, misses_one_in=None, skills=SUMS, rounds=2, then=()):
    """A child who has been through `skills` on `rounds` days, from day 1."""
    asked = [(day + 1, skill) for day in range(rounds) for skill in skills]
    answers = [
        Answer(skill, right=not misses_one_in or number % misses_one_in > 0, day=day)
        for number, (day, skill) in enumerate(asked)
    ]
    return fold(Learner(age=age), [*answers, *then])


def advice_for(learner, history=(), today=None):
    found = findings(learner)
    return advise(
        learner,
        age=learner.age,
        findings=[finding for finding in found if not finding.mended],
        statuses=statuses(learner, found),
        history=history,
        today=today,
    )


def adding(low, high, *, why=Why.PRACTISE, level=1, won=None):
    return Played("adding", {"low": low, "high": high}, level, why, won)


def follow(learner, matches, today=None):
    """The advice for each of several matches, for a child who takes it all and does not change."""
    history, given = [], []
    for _ in range(matches):
        advice = advice_for(learner, history, today)
        history.append(Played(advice.game, advice.options, advice.level, advice.why))
        given.append(advice)
    return given
