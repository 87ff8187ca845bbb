"""The sequences that every school has: one for each age and each section of the booklet."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from analytics.model import Family, Named
from games.engine import CATALOGUE
from games.models import Faces
from tutoring.sequences.plans import StepPlan

# A skill is secure only once it has been right on two days, so the cap leaves room for that.
MAX_PLAYS = 6


@dataclass(frozen=True)
class ReadySequence:
    name: StrOrPromise
    purpose: StrOrPromise
    plans: tuple[StepPlan, ...]


def _goals(low: int, high: int) -> dict[str, int]:
    # Three points, so that a match is over within one lesson.
    return {"low": low, "high": high, "points": 3}


def _section(letter: str, matches: int) -> tuple[StepPlan, ...]:
    return tuple(
        StepPlan(game.key, None if game.rules.offered() else {}, matches)
        for game in CATALOGUE.values()
        if game.section == letter
    )


READY: Mapping[str, ReadySequence] = {
    "age-4": ReadySequence(
        _("Age 4: first numbers"),
        _("Knowing the numerals, linking them to amounts, and telling bigger from smaller."),
        (
            StepPlan("matching", {}, MAX_PLAYS, Named.MATCHING),
            StepPlan("matching", {}, 2, faces=Faces.DOTS),
            StepPlan("matching", {}, 3, faces=Faces.NUMERALS_AND_DOTS),
            StepPlan("bigger-one-place", {"want": "bigger"}, MAX_PLAYS, Named.COMPARING),
            StepPlan("bigger-one-place", {"want": "smaller"}, 3),
        ),
    ),
    "age-5": ReadySequence(
        _("Age 5: counting and comparing"),
        _("Counting up and down, more and less, then teens, tens and two-figure numbers."),
        (
            StepPlan("match-a-goal", {}, 2),
            StepPlan("counting-race", {"directions": ["up", "up"]}, MAX_PLAYS, Named.COUNTING_UP),
            StepPlan(
                "counting-race", {"directions": ["up", "down"]}, MAX_PLAYS, Named.COUNTING_DOWN
            ),
            StepPlan("more-or-less", {"markers": [5, 5]}, 3),
            StepPlan("teens-race", {"directions": ["up", "up"]}, MAX_PLAYS, Named.TEENS),
            StepPlan("tens-race", {"directions": ["up", "up"]}, MAX_PLAYS, Named.TENS),
            StepPlan("bigger-two-places", {"want": "bigger"}, MAX_PLAYS, Named.PLACE_VALUE),
        ),
    ),
    "age-6": ReadySequence(
        _("Age 6: starting to add"),
        _("Small sums and pairs to ten, then sums that cross ten, and adding ten."),
        (
            StepPlan("adding", _goals(0, 10), 3, faces=Faces.TEN_FRAMES),
            StepPlan("adding", _goals(0, 10), MAX_PLAYS, Family.ADDING_2),
            StepPlan("making-nines", {"target": 9}, 2),
            StepPlan("making-nines", {"target": 10}, MAX_PLAYS, Named.PAIRS_TO_TARGET),
            StepPlan("adding-two-or-three", _goals(0, 10), 2),
            StepPlan("adding", _goals(10, 18), MAX_PLAYS, Family.MAKING_TEN),
            StepPlan("adding-plus-ten", _goals(10, 20), MAX_PLAYS, Named.ADDING_TEN),
        ),
    ),
    "age-7": ReadySequence(
        _("Age 7: adding and subtracting"),
        _("Sums that cross ten, three numbers at once, and subtracting within twenty."),
        (
            StepPlan("adding", _goals(10, 18), MAX_PLAYS, Family.MAKING_TEN),
            StepPlan("adding-race", {"hand": "two", "courses": [[9, 4], [9, 14]]}, 2),
            StepPlan("adding-three-cards", _goals(6, 15), MAX_PLAYS, Named.THREE_ADDENDS),
            StepPlan("subtracting", _goals(0, 9), MAX_PLAYS, Family.SUBTRACTING_2),
            StepPlan("subtracting-race", {"courses": [[3, 6], [6, 3]]}, 2),
            StepPlan("subtracting-plus-ten", _goals(0, 10), MAX_PLAYS, Family.BACK_THROUGH_TEN),
            StepPlan("fifty-or-under", {"target": 20}, 3),
        ),
    ),
    "age-8": ReadySequence(
        _("Age 8: on to fifty"),
        _("Adding and subtracting with the teens, then running totals up to fifty."),
        (
            StepPlan("adding-plus-ten", _goals(18, 28), MAX_PLAYS, Family.TEN_PLUS),
            StepPlan("subtracting-plus-ten", _goals(0, 19), MAX_PLAYS, Family.BACK_THROUGH_TEN),
            StepPlan("adding-three-cards", _goals(12, 21), 2),
            StepPlan("adding-to-fifty", {"target": 30}, 2),
            StepPlan("adding-to-fifty", {"target": 50}, MAX_PLAYS, Named.ADDING_ON),
            StepPlan("fifty-race", {"target": 50}, 3),
            StepPlan("fifty-or-under", {"target": 50}, 3),
        ),
    ),
    "section-a": ReadySequence(
        _("Section A: matching"),
        _("The matching games of Gordon’s Games, in the booklet’s order."),
        _section("A", 3),
    ),
    "section-b": ReadySequence(
        _("Section B: counting"),
        _("The counting races of Gordon’s Games, in the booklet’s order."),
        _section("B", 3),
    ),
    "section-c": ReadySequence(
        _("Section C: comparing"),
        _("The comparing games of Gordon’s Games, in the booklet’s order."),
        _section("C", 3),
    ),
    "section-d": ReadySequence(
        _("Section D: adding and subtracting"),
        _("The adding and subtracting games of Gordon’s Games, in the booklet’s order."),
        _section("D", 2),
    ),
}
