"""Facts that a child gets right, but slowly. Fingers differ, so only their own pace counts."""

from statistics import median

from analytics.model.answers import Source
from analytics.model.learner import Learner
from analytics.model.skills import parse_fact

SLOWER_BY = 2
MIN_TIMES = 3
MIN_FACTS = 10


def slow_facts(learner: Learner) -> list[str]:
    """Those that usually take twice as long as the child's typical fact, the slowest first."""
    timed = {
        skill: times
        for skill, track in learner.tracks.items()
        if parse_fact(skill)
        and (
            times := [
                answer.seconds
                for answer in (attempt.answer for attempt in track.recent)
                if answer.right and answer.source is Source.OWN and answer.seconds
            ]
        )
    }
    if len(timed) < MIN_FACTS:
        return []
    usual = {fact: median(times) for fact, times in timed.items()}
    slow_from = SLOWER_BY * median(usual.values())
    slow = [fact for fact in timed if len(timed[fact]) >= MIN_TIMES and usual[fact] >= slow_from]
    return sorted(slow, key=lambda fact: -usual[fact])
