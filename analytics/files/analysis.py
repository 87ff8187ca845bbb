"""Runs the learner model over a table of answers."""

from typing import NotRequired, TypedDict

from analytics.files.history import History
from analytics.model import Fluency, Learner, fluency
from analytics.model.habits import find_habits
from analytics.model.learner import take_in
from analytics.model.spells import often_missed


class Summary(TypedDict):
    often_missed: list[str]
    patterns: list[str]
    fluency: NotRequired[dict[str, Fluency]]


class Analysis(TypedDict):
    predictions: list[float]
    learners: dict[str, Summary]


def analyse(histories: dict[str, History]) -> Analysis:
    """Learners are taken one at a time, as on the site: none tells us anything about another."""
    predictions = [0.0] * sum(len(each.answers) + len(each.repeats) for each in histories.values())
    learners: dict[str, Summary] = {}
    for name, history in histories.items():
        learner, chances = take_in(Learner(age=history.age), history.answers)
        for place, chance in zip(history.places, chances, strict=True):
            predictions[place] = chance
        for place, first in history.repeats.items():
            predictions[place] = predictions[first]
        habits = find_habits(learner)
        learners[name] = {
            "often_missed": [f.subject for f in often_missed(learner, habits) if f.is_open],
            "patterns": [habit.pattern.value for habit in habits if habit.is_open],
        }
        if history.has_seconds:
            learners[name]["fluency"] = fluency(learner)
    return {"predictions": predictions, "learners": learners}
