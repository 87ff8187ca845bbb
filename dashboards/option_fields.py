"""Form fields for a game's options. The engine gives the kinds and limits, and this the words."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import CATALOGUE, SetupError
from games.engine.options import Choice, Flag, Number, Option, Two
from tutoring.wording import HANDS

# A list's items are numbered from 0. Against the computer, the child has seat 1.
LABELS: dict[str, StrOrPromise] = {
    "low": _("Lowest goal"),
    "high": _("Highest goal"),
    "points": _("Points to win"),
    "target": _("Target"),
    "hand": _("Cards in a turn"),
    "courses_1_0": _("Child’s first goal"),
    "courses_1_1": _("Child’s last goal"),
    "courses_0_0": _("Opponent’s first goal"),
    "courses_0_1": _("Opponent’s last goal"),
    "directions_1": _("The child counts"),
    "directions_0": _("The opponent counts"),
    "elevens": _("Include eleven"),
    "markers_1": _("Child’s markers"),
    "markers_0": _("Opponent’s markers"),
    "rounds": _("Rounds"),
    "want": _("The number that wins"),
    "remove_cards": _("Cards leave the table once added"),
}
VALUES: dict[str, StrOrPromise] = {
    **HANDS,
    "up": _("up"),
    "down": _("down"),
    "bigger": _("bigger"),
    "smaller": _("smaller"),
}


def offered(game: str) -> dict[str, Option]:
    """The referee is left to the teacher's controls."""
    options = CATALOGUE[game].rules.offered()
    return {name: option for name, option in options.items() if name != "referee"}


def fields_for(game: str, options: Mapping[str, Any]) -> dict[str, forms.Field]:
    """A field for each single value, filled in from `options` or the game's defaults."""
    rules = CATALOGUE[game].configure(options)
    fields = {
        part: _field(part, kind, value)
        for name, option in offered(game).items()
        for part, kind, value in _parts(name, option, getattr(rules, name))
    }
    return dict(sorted(fields.items(), key=lambda item: list(LABELS).index(item[0])))


def options_from(game: str, cleaned: Mapping[str, Any]) -> dict[str, Any]:
    def gather(name: str, option: Option) -> Any:
        if isinstance(option, Two):
            return [gather(f"{name}_{index}", option.each) for index in range(2)]
        return cleaned[name]

    return {name: gather(name, option) for name, option in offered(game).items()}


def explain(game: str, error: SetupError) -> tuple[str, StrOrPromise]:
    """The field to mark and what to say, when values that are each in range do not go together."""
    options = offered(game)
    if "high" in options:
        return "high", _(
            "Set this above the lowest goal, so that each player has a goal to choose."
        )
    if "hand" in options:
        return "courses_1_1", _(
            "Both players need the same number of goals, and only goals that these cards can make."
        )
    if "courses" in options:
        return "courses_1_1", _("The child’s goals must be the opponent’s, in the opposite order.")
    return "setting", str(error)


def _parts(name: str, option: Option, value: Any) -> Iterator[tuple[str, Option, Any]]:
    if isinstance(option, Two):
        for index, item in enumerate(value):
            yield from _parts(f"{name}_{index}", option.each, item)
    else:
        yield name, option, value


def _field(name: str, option: Option, value: Any) -> forms.Field:
    label = LABELS[name]
    match option:
        case Number(low, high, nullable):
            limits = (
                _("From %(low)d to %(high)d, or empty to play on.")
                if nullable
                else _("From %(low)d to %(high)d.")
            )
            return forms.IntegerField(
                label=label,
                initial=value,
                min_value=low,
                max_value=high,
                required=not nullable,
                help_text=limits % {"low": low, "high": high},
            )
        case Choice(values):
            choices = [(str(each), capfirst(VALUES[each])) for each in values]
            return forms.ChoiceField(label=label, initial=str(value), choices=choices)
        case Flag():
            return forms.BooleanField(label=label, initial=value, required=False)
    raise TypeError(option)
