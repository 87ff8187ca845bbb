"""Picks a child's next game from what the learner model knows. Pure, and free of Django."""

from tutoring.recommender.advice import Advice, Played, Why, advise, best_options
from tutoring.recommender.demands import demands, expected_success
from tutoring.recommender.looking import facts_to_bring_up, second_look

__all__ = [
    "Advice",
    "Played",
    "Why",
    "advise",
    "best_options",
    "demands",
    "expected_success",
    "facts_to_bring_up",
    "second_look",
]
