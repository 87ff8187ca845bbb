"""What a step may be. Pages, the API and the ready sequences are all checked here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from analytics.model import Family, Named, parse_fact
from games.descriptions import DESCRIPTIONS
from games.engine import CATALOGUE, SetupError, find_game
from games.models import Faces
from tutoring.recommender import demands

MAX_STEPS = 50
MAX_MATCHES = 30


@dataclass(frozen=True)
class StepPlan:
    """See the fields of the same names on `Step`."""

    game: str
    options: Mapping[str, Any] | None = None
    matches: int = 3
    skill: str = ""
    faces: str = Faces.NUMERALS

    def check(self) -> None:
        """Raise a ValidationError that names the field at fault."""
        try:
            game = find_game(self.game)
        except SetupError as error:
            raise ValidationError({"game": str(error)}) from error
        try:
            game.configure(self.options or {})
        except SetupError as error:
            raise ValidationError({"options": str(error)}) from error
        if self.faces not in DESCRIPTIONS[self.game].faces:
            raise ValidationError({"faces": _("This game cannot be played with those card faces.")})
        if not 1 <= self.matches <= MAX_MATCHES:
            message = _("A step takes from 1 to %(most)d matches.") % {"most": MAX_MATCHES}
            raise ValidationError({"matches": message})
        if self.skill and not (
            Faces(self.faces).shows_numbers and self.skill in skills_of(self.game, self.options)
        ):
            raise ValidationError({"skill": _("Played this way, the game does not practise that.")})


def skills_of(game: str, options: Mapping[str, Any] | None = None) -> list[str]:
    """The named skills and fact families that a game brings up: with any preset, if no options."""
    ways = [preset.options for preset in DESCRIPTIONS[game].presets]
    met = {
        fact.family if (fact := parse_fact(skill)) else skill
        for way in (ways if options is None else [options])
        for skill in demands(CATALOGUE[game].configure(way))
    }
    return [skill.value for skill in (*Named, *Family) if skill in met]
