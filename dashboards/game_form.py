"""The form in which an adult chooses a game and how it is played. It is built from the catalogue.

In a page: `<form class="form" method="post">{% include "dashboards/_game_form.html" %}…</form>`.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from dashboards import option_fields
from games.descriptions import DESCRIPTIONS, Description
from games.engine import CATALOGUE, SetupError
from games.models import Faces
from tutoring.sequences.wording import settings_text

RECOMMENDED, CUSTOM = "recommended", "custom"
SECTIONS = {
    "A": _("Matching"),
    "B": _("Counting"),
    "C": _("Comparing"),
    "D": _("Adding and subtracting"),
}
WORDS_HELP = _("The teacher’s ten words are saved under Controls. A child with none gets letters.")


def games_by_section() -> Iterator[tuple[Any, list[Description]]]:
    for section, name in SECTIONS.items():
        yield (
            name,
            [DESCRIPTIONS[key] for key, game in CATALOGUE.items() if game.section == section],
        )


def _game_choices() -> Iterator[tuple[Any, Any]]:
    yield "", _("Choose a game")
    for section, games in games_by_section():
        yield section, [(each.key, each.name) for each in games]


class GameForm(forms.Form):
    """Once it is valid, `choice` holds `game`, `options` (None as recommended) and `faces`.

    `initial` takes the same three. The options suit a table of `players`.
    """

    # The view that draws the fields which follow the game.
    fields_view = "dashboards:game-fields"

    game = forms.ChoiceField(label=_("Game"), choices=_game_choices)

    def __init__(self, data: Any = None, *, players: int = 2, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)
        self.players = players
        self.description = DESCRIPTIONS.get(self["game"].value())
        self.presets: dict[str, Mapping[str, Any]] = {}
        self._own_fields = set(self.fields)
        self._refresh_on_change("game")
        if self.description:
            self.add_following_fields(self.description.key)

    @classmethod
    def following(cls, query: QueryDict) -> Self:
        """A form for the game just chosen, with whichever other choices still make sense."""
        sent = cls(query, prefix=query.get("prefix") or None)
        sent.is_valid()
        kept = ("game", "setting", "faces", "skill")
        initial = {name: value for name, value in sent.cleaned_data.items() if name in kept}
        if initial.get("setting") == CUSTOM:
            initial["options"] = sent.presets.get(sent.cleaned_data.get("shown", ""))
        return cls(prefix=sent.prefix, initial=initial)

    @property
    def choice(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("game", "options", "faces")}

    @property
    def following_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name not in self._own_fields]

    def add_following_fields(self, game: str) -> None:
        if option_fields.offered(game):
            self._add_setting(game)
            if self["setting"].value() == CUSTOM:
                self.fields |= option_fields.fields_for(game, self.initial.get("options") or {})
        self.fields["faces"] = forms.ChoiceField(
            label=_("Card faces"),
            choices=[(faces.value, faces.label) for faces in DESCRIPTIONS[game].faces],
            initial=Faces.NUMERALS,
            help_text=WORDS_HELP if Faces.WORDS in DESCRIPTIONS[game].faces else "",
            required=False,
        )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.description and not self.errors:
            game = self.description.game
            values["faces"] = values["faces"] or Faces.NUMERALS
            values["options"] = self._options(game.key)
            try:
                game.configure(values["options"] or {}, min(self.players, game.players[-1]))
            except SetupError as error:
                name, message = option_fields.explain(game.key, error)
                self.add_error(name if name in self.fields else "setting", message)
        return values

    def _options(self, game: str) -> Mapping[str, Any] | None:
        if "setting" not in self.fields:
            return {}
        if self.cleaned_data["setting"] == CUSTOM:
            return option_fields.options_from(game, self.cleaned_data)
        return self.presets.get(self.cleaned_data["setting"])

    def _add_setting(self, game: str) -> None:
        # A preset's value names its game, so that it is never read as another game's.
        self.presets = {
            f"{game}:{number}": preset.options
            for number, preset in enumerate(DESCRIPTIONS[game].presets)
        }
        initial, options = RECOMMENDED, self.initial.get("options")
        if options is not None and self.initial.get("game") == game:
            configure = CATALOGUE[game].configure
            same = (
                key for key, way in self.presets.items() if configure(way) == configure(options)
            )
            initial = next(same, CUSTOM)
        else:
            self.initial = {**self.initial, "options": None}
        self.fields["setting"] = forms.ChoiceField(
            label=_("Settings"),
            choices=[
                (RECOMMENDED, _("As recommended for each child")),
                *((key, capfirst(settings_text(game, way))) for key, way in self.presets.items()),
                (CUSTOM, _("My own settings…")),
            ],
            initial=initial,
            required=False,
        )
        self._refresh_on_change("setting")
        # So that one's own settings can start from the preset that was showing.
        shown = self["setting"].value()
        self.fields["shown"] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=shown if shown in self.presets else ""
        )

    def _refresh_on_change(self, name: str) -> None:
        query = urlencode({"prefix": self.prefix or ""})
        self.fields[name].widget.attrs |= {
            "hx-get": f"{reverse(self.fields_view)}?{query}",
            "hx-include": "closest .game-form",
            "hx-target": f"#{self['game'].auto_id}-fields",
            "hx-swap": "innerHTML",
            "hx-sync": "closest .game-form:replace",
        }
