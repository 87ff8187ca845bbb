"""Which of a school's children each row of a list is. Needs no Django.

A row is matched without a question only when its id, name, class and age all agree with one record,
and no other row or record has a claim. Anything else that could be a match is a `Doubt`.

>>> sam = Record(1, "Sam Lee", classes=frozenset({10}), age=6, recorded_age=6)
>>> match_children([Listed("Sam Lee", classes=frozenset({10}), age=6)], [sam]).doubts
[]
>>> younger = Listed("Sam Lee", classes=frozenset({10}), age=4)
>>> [(doubt.reason.value, doubt.assumed) for doubt in match_children([younger], [sam]).doubts]
[('age', None)]
"""

from school.rosters.matching.pairing import match_children
from school.rosters.matching.records import Doubt, Listed, Matching, Reason, Record

__all__ = ["Doubt", "Listed", "Matching", "Reason", "Record", "match_children"]
