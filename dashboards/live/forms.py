from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from dashboards.game_form import games_by_section
from dashboards.live.seating import Choice
from games.descriptions import DESCRIPTIONS, Description, Preset
from games.engine import CATALOGUE
from games.models import Faces
from school.models import SchoolClass, User
from tutoring.controls import controls_for

LIMITS = (5, 10, 15, 20, 30)
MAX_PLAYERS = max(game.players[-1] for game in CATALOGUE.values())


def _games() -> Iterator[tuple[Any, Any]]:
    yield "", gettext("Each table’s next game")
    label = gettext("%(game)s (age %(age)d+)")
    for section, games in games_by_section():
        labels = [label % {"game": each.name, "age": each.game.min_age} for each in games]
        yield section, list(zip((each.key for each in games), labels, strict=True))


def _presets(description: Description) -> dict[str, Preset]:
    """A preset's value names its game, so that it is never read as another game's."""
    return {f"{description.key}:{index}": each for index, each in enumerate(description.presets)}


_PRESETS = {key for description in DESCRIPTIONS.values() for key in _presets(description)}


def _preset_name(preset: Preset, description: Description) -> str:
    """With its sign only where the name alone would not tell it from another."""
    namesakes = [each for each in description.presets if each.name == preset.name]
    return f"{preset.name} {preset.sign}" if len(namesakes) > 1 else str(preset.name)


def _limits() -> Iterator[tuple[int | str, str]]:
    yield "", gettext("None")
    for minutes in LIMITS:
        yield minutes, ngettext("%d minute", "%d minutes", minutes) % minutes


class StartForm(forms.Form):
    """The page's address holds the choices, so that they survive a reload and Choose seats."""

    game = forms.ChoiceField(label=_("Game"), choices=_games, required=False)
    setting = forms.CharField(label=_("Settings"), widget=forms.Select, required=False)
    minutes = forms.TypedChoiceField(
        label=_("Time limit"), choices=_limits, coerce=int, empty_value=None, required=False
    )

    def __init__(self, data: Any, *, school_class: SchoolClass, chosen: QueryDict) -> None:
        if data and data.get("game") in _PRESETS:
            # The game may be sent with its preset in one value.
            data = data.copy()
            data["setting"], data["game"] = data["game"], data["game"].partition(":")[0]
        initial = {name: chosen.get(name) for name in StartForm.base_fields}
        super().__init__(data, initial=initial, label_suffix="")
        self.school_class = school_class
        description = DESCRIPTIONS.get(self["game"].value())
        self.presets = _presets(description) if description else {}
        self.fields["setting"].widget.choices = [
            ("", _("Fitted to each table")),
            *(
                (key, _preset_name(preset, description))
                for key, preset in self.presets.items()
                if description
            ),
        ]
        self.fields["game"].widget.attrs |= {
            "hx-get": reverse("dashboards:live", args=[school_class.pk]),
            "hx-select": "#setting-field",
            "hx-target": "#setting-field",
            "hx-swap": "outerHTML",
            "hx-sync": "this:replace",
        }

    def clean_setting(self) -> str:
        """One that was left over from another game is no choice."""
        key: str = self.cleaned_data["setting"]
        if key not in self.presets:
            return ""
        if self.presets[key].faces == Faces.WORDS and not controls_for(self.school_class).words:
            raise forms.ValidationError(_("Save the class’s ten words under Controls first."))
        return key

    @property
    def choice(self) -> Choice:
        values = self.cleaned_data
        return Choice(
            values["game"] or None, self.presets.get(values["setting"]), values["minutes"]
        )

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: self[name].value() or None for name in StartForm.base_fields}


class SeatingForm(StartForm):
    """A table's number for each child of the class, who need not have signed in yet."""

    def __init__(self, data: Any, *, suggested: Sequence[Sequence[User]], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        students = list(self.school_class.students.all())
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
        most = CATALOGUE[game].players[-1] if (game := self.choice.game) else MAX_PLAYERS
        message = _("Table %(number)d has %(count)d children, and seats %(most)d for this game.")
        for number, table in by_number.items():
            if len(table) > most:
                for student in table:
                    values = {"number": number, "count": len(table), "most": most}
                    self.add_error(f"student-{student.pk}", message % values)
