from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from dashboards.live.seating import Choice
from games.descriptions import DESCRIPTIONS, Description, Preset
from games.engine import CATALOGUE
from school.models import User

LIMITS = (5, 10, 15, 20, 30)
LARGEST_TABLE = max(game.players[-1] for game in CATALOGUE.values())


def _games() -> Iterator[tuple[str, Any]]:
    yield "", gettext("Each table’s next game")
    for key, description in DESCRIPTIONS.items():
        fitted = gettext("%(game)s, fitted to each table") % {"game": description.name}
        presets = [
            (f"{key}:{index}", f"{description.name}: {_preset_name(preset, description)}")
            for index, preset in enumerate(description.presets)
        ]
        title = gettext("%(game)s (age %(age)d+)")
        yield (
            title % {"game": description.name, "age": description.game.min_age},
            [(key, fitted), *presets],
        )


def _preset_name(preset: Preset, description: Description) -> str:
    """With its sign only where the name alone would not tell it from another."""
    namesakes = [each for each in description.presets if each.name == preset.name]
    return f"{preset.name} {preset.sign}" if len(namesakes) > 1 else str(preset.name)


def _limits() -> Iterator[tuple[int | str, str]]:
    yield "", gettext("None")
    for minutes in LIMITS:
        yield minutes, ngettext("%d minute", "%d minutes", minutes) % minutes


class StartForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=_games, required=False)
    minutes = forms.TypedChoiceField(
        label=_("Time limit"), choices=_limits, coerce=int, empty_value=None, required=False
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")

    @property
    def choice(self) -> Choice:
        game, _colon, index = self.cleaned_data["game"].partition(":")
        preset = DESCRIPTIONS[game].presets[int(index)] if index else None
        return Choice(game or None, preset, self.cleaned_data["minutes"])


class SeatingForm(StartForm):
    """A table's number for each child of the class, who need not have signed in yet."""

    def __init__(
        self, data: Any, *, students: Sequence[User], suggested: Sequence[Sequence[User]]
    ) -> None:
        super().__init__(data)
        numbers = {each: number for number, table in enumerate(suggested, 1) for each in table}
        tables = [(n, gettext("Table %d") % n) for n in range(1, len(students) + 1)]
        self.students = sorted(students, key=lambda each: numbers.get(each, len(tables) + 1))
        for student in self.students:
            self.fields[f"student-{student.pk}"] = forms.TypedChoiceField(
                label=student.name,
                choices=[("", _("Not playing")), *tables],
                coerce=int,
                required=False,
                initial=numbers.get(student),
            )

    @property
    def rows(self) -> list[tuple[User, forms.BoundField]]:
        return [(student, self[f"student-{student.pk}"]) for student in self.students]

    def clean(self) -> None:
        by_number: defaultdict[int, list[User]] = defaultdict(list)
        for student in self.students:
            if number := self.cleaned_data.get(f"student-{student.pk}"):
                by_number[number].append(student)
        self.tables = [by_number[number] for number in sorted(by_number)]
        if self.errors:
            return
        if not self.tables:
            raise forms.ValidationError(_("Give at least one child a table."))
        most = CATALOGUE[game].players[-1] if (game := self.choice.game) else LARGEST_TABLE
        message = _("Table %(number)d has %(count)d children, and seats %(most)d for this game.")
        for number, table in by_number.items():
            if len(table) > most:
                for student in table:
                    values = {"number": number, "count": len(table), "most": most}
                    self.add_error(f"student-{student.pk}", message % values)
