"""Picks a child's next game from what the learner model knows. Pure, and free of Django.

>>> from analytics.model import Learner
>>> advice = advise(Learner(age=6), age=6)
>>> advice.game, advice.options
('adding', {'low': 0, 'high': 10})
"""

from tutoring.recommender.advice import Advice, Played, Why, advise, best_options
from tutoring.recommender.demands import demands, expected_success
from tutoring.recommender.ladder import Rung
from tutoring.recommender.probing import facts_to_bring_up, second_look

__all__ = [
    "Advice",
    "Played",
    "Rung",
    "Why",
    "advise",
    "best_options",
    "demands",
    "expected_success",
    "facts_to_bring_up",
    "second_look",
]
