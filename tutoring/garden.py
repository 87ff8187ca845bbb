"""A child's growth as a garden. It only ever shows what is growing, and never what is weak."""

from dataclasses import dataclass
from zlib import crc32

from analytics.model import Status, parse_fact
from analytics.selectors import Insight
from analytics.wording import skill_name

FLOWERS = ("sunflower", "tulip", "blossom", "hibiscus", "rose", "hyacinth")
MAX_PLANTS = 12


@dataclass(frozen=True)
class Plant:
    picture: str
    name: str
    is_fact: bool
    is_in_flower: bool


@dataclass(frozen=True)
class Garden:
    # The latest flowers, then seedlings.
    plants: list[Plant]
    flowers: int


def garden_of(insight: Insight) -> Garden:
    """A seedling for each skill that the child has got right, and a flower once it is secure."""
    tracks = insight.learner.tracks
    grown = sorted(
        (skill for skill, track in tracks.items() if track.days_right),
        key=lambda skill: (-(tracks[skill].last_day_right or 0), skill),
    )
    flowers = [skill for skill in grown if insight.status(skill) is Status.SECURE]
    seedlings = [skill for skill in grown if skill not in flowers]
    shown = flowers[: MAX_PLANTS - min(len(seedlings), 3)] + seedlings
    return Garden([_plant(skill, skill in flowers) for skill in shown[:MAX_PLANTS]], len(flowers))


def _plant(skill: str, is_in_flower: bool) -> Plant:
    picture = FLOWERS[crc32(skill.encode()) % len(FLOWERS)] if is_in_flower else "seedling"
    return Plant(picture, skill_name(skill), parse_fact(skill) is not None, is_in_flower)
