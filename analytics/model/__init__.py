"""The learner model: answers in, predictions and findings out. Pure, and free of Django.

learner = fold(Learner(age=7), [Answer("7+5", right=False, given=11)] * 5)
predict(learner, "8+5"), findings(learner), suspects(learner)
"""

from analytics.model.answers import Answer, Source
from analytics.model.diagnosis import Finding, Kind, findings
from analytics.model.learner import Learner, fold, predict, trace, update
from analytics.model.looking import suspects
from analytics.model.mastery import Status, statuses
from analytics.model.patterns import Pattern
from analytics.model.skills import Fact, Family, Named, fact_key, family_of, parse_fact
from analytics.model.weak_facts import Doubt, doubts

__all__ = [
    "Answer",
    "Doubt",
    "Fact",
    "Family",
    "Finding",
    "Kind",
    "Learner",
    "Named",
    "Pattern",
    "Source",
    "Status",
    "doubts",
    "fact_key",
    "family_of",
    "findings",
    "fold",
    "parse_fact",
    "predict",
    "statuses",
    "suspects",
    "trace",
    "update",
]
