"""What a lesson card says, for an adult who has never seen the game."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from dashboards.paper.rules import RULES, games_behind
from games.descriptions import DESCRIPTIONS, Description
from tutoring.sequences.wording import settings_text


class Advice(NamedTuple):
    aim: StrOrPromise
    watch_for: StrOrPromise
    ask: StrOrPromise


_MATCHING = Advice(
    _("To know each numeral by sight, and say its name."),
    _("6 taken for 9, or cards matched in silence. Have each card named as it is flipped."),
    _("What number is this? Can you show me that many fingers?"),
)
_MAKING = Advice(
    _("To know which pairs of numbers make the target."),
    _("Counting both cards from one. After the first card, have them say which card they need."),
    _("You have a 4. What do you need? How do you know?"),
)
_COUNTING = Advice(
    _("To know which number comes next, counting up and down."),
    _("Starting the count again at every turn. Have them say their last number, then the next."),
    _("Which number do you need now? Which came just before it?"),
)
_GUESSING = Advice(
    _("To use “more” and “less”, and to reason from a clue."),
    _("“More” and “less” swapped, or a guess that an earlier clue has ruled out."),
    _("Which numbers could it still be? Which could it not be?"),
)
_COMPARING = Advice(
    _("To name numbers, and to tell which is bigger."),
    _("Judging by who is winning, or by the last figure. Build both numbers with counters."),
    _("How do you know that this one is bigger? How much bigger is it?"),
)
_ADDING = Advice(
    _("To add small numbers, and to find different ways of making one total."),
    _("Answers one out, or the goal said for the sum. Have them count on from the bigger card."),
    _("How did you work it out? Which other cards would make your goal?"),
)
_SUBTRACTING = Advice(
    _("To find the difference between two numbers."),
    _("Adding the cards, or answers that are one out. Count up from the smaller card."),
    _("What do you add to the smaller card to make the bigger one?"),
)
_TOTALS = Advice(
    _("To add on to a two-figure number, across the tens."),
    _("Slips where the total passes a ten. Go up to the ten first, then add the rest."),
    _("How many more to the next ten? How far are you from the target?"),
)
_BY_MECHANISM = {
    "pairs": _MATCHING,
    "counting": _COUNTING,
    "guessing": _GUESSING,
    "comparing": _COMPARING,
    "goals": _ADDING,
    "totals": _TOTALS,
}


@dataclass(frozen=True)
class LessonCard:
    about: Description

    @property
    def advice(self) -> Advice:
        if self.about.key == "making-nines":
            return _MAKING
        if "subtracting" in games_behind(self.about.key):
            return _SUBTRACTING
        return _BY_MECHANISM[self.about.game.rules.mechanism]

    @property
    def rules(self) -> list[tuple[Description, StrOrPromise]]:
        return [(DESCRIPTIONS[game], RULES[game]) for game in games_behind(self.about.key)]

    @property
    def ways(self) -> list[str]:
        """The game's ready settings, gentlest first. A default that has no words is empty."""
        key = self.about.key
        return [settings_text(key, each.options, each.faces) for each in self.about.presets]
