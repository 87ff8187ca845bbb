"""The switches that a teacher sets for a class or a child."""

import re
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from analytics.wording import skill_name
from common.forms import MergingForm
from dashboards.game_form import games_by_section
from games.descriptions import DESCRIPTIONS
from games.models import Pace
from tutoring.controls import Settings
from tutoring.models import Controls
from tutoring.practice_skills import FAMILIES, NAMED, read_skills, skills_text

WORDS, MAX_WORD_LENGTH = 10, 12
MAX_MINUTES = 120
ANYTHING = _("anything")
SWITCHES = {
    "free_choice": _("They may pick a game, as well as tap Play."),
    "above_age": _("Free choice includes the games for older children."),
    "referee": _("A wrong sum that nobody protests is still overturned."),
    "sound": _("Questions are spoken aloud."),
    "hints": _("They may ask for a picture of the question."),
    "second_looks": _("Up to three questions follow a match, on facts in doubt."),
    "longer_waits": _("More time to answer before the table moves on."),
    "practice": _("Play opens a short round before the day’s games."),
}
SUPPORTS = {
    "seen_cards": _("Cards that they have seen show through. Card memory is not measured."),
    "ten_frames": _("On cards, sums and goals, in games and practice."),
}
PACE_HELP = _("By experience, the table is slow until they know the game.")
EVERY_GAME = "every"


class WordsField(forms.Field):
    """Ten different words, however they are set apart, or None."""

    widget = forms.Textarea(attrs={"rows": 2, "dir": "auto"})

    def prepare_value(self, value: list[str] | str | None) -> str | None:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: str | None) -> list[str] | None:
        text = value or ""
        # Spaces part the words only if nothing else does, so that "ice cream" can be one.
        parts = re.split(r"[,;،、，\t\r\n]", text.strip())  # noqa: RUF001
        words = [" ".join(part.split()) for part in parts if part.strip()]
        return (words if len(words) > 1 else text.split()) or None

    def validate(self, value: list[str] | None) -> None:
        if value is None:
            return
        if len(value) != WORDS:
            message = ngettext(
                "Give ten words, or none. There is %(count)d here.",
                "Give ten words, or none. There are %(count)d here.",
                len(value),
            )
            raise forms.ValidationError(message % {"count": len(value)})
        for place, word in enumerate(value):
            if len(word) > MAX_WORD_LENGTH or "\0" in word:
                message = gettext("“%(word).30s” does not fit on a card: %(most)d letters at most.")
                raise forms.ValidationError(message % {"word": word, "most": MAX_WORD_LENGTH})
            if word.casefold() in (earlier.casefold() for earlier in value[:place]):
                raise forms.ValidationError(gettext("“%(word)s” is here twice.") % {"word": word})


class SkillsField(forms.Field):
    """Facts, families and named skills in a teacher's words, or None.

    An empty list lets the coach choose for a child whose class has a list.
    """

    widget = forms.Textarea(attrs={"rows": 2, "autocapitalize": "none"})

    def prepare_value(self, value: list[str] | str | None) -> str | None:
        return skills_text(value) or str(ANYTHING) if isinstance(value, list) else value

    def to_python(self, value: str | None) -> list[str] | None:
        if (value or "").strip().casefold() == ANYTHING.casefold():
            return []
        try:
            return read_skills(value or "") or None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


class GamesField(forms.MultipleChoiceField):
    """The keys of the games that are ticked, or None.

    An empty list frees a child whose class has a list.
    """

    widget = forms.CheckboxSelectMultiple

    def __init__(self, **kwargs: Any) -> None:
        games = [(key, each.name) for key, each in DESCRIPTIONS.items()]
        super().__init__(choices=[(EVERY_GAME, _("Any game of their age")), *games], **kwargs)

    def prepare_value(self, value: list[str] | None) -> list[str] | None:
        return [EVERY_GAME] if value == [] else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[str] | None:
        ticked = super().clean(value)
        if EVERY_GAME in ticked and len(ticked) > 1:
            raise forms.ValidationError(gettext("Tick some games or any game, but not both."))
        return [key for key in DESCRIPTIONS if key in ticked] if ticked else None


class ControlsForm(MergingForm, forms.ModelForm[Controls]):
    free_games = GamesField(label=_("Games to choose from"), required=False)
    words = WordsField(
        label=_("Ten words for Matching"),
        required=False,
        help_text=_("Set apart by commas. Matching then offers them as card faces."),
    )
    practice_skills = SkillsField(
        label=_("Facts to practise"),
        required=False,
        help_text=_("Practice asks only these, such as “7+5, 12−4, doubles”. Games are unchanged."),
    )
    minutes = forms.IntegerField(
        label=_("Minutes a day"),
        required=False,
        min_value=1,
        max_value=MAX_MINUTES,
        help_text=_(
            "They then hear “done for today”, and may play on. Games get two thirds of the time, "
            "so with under eight minutes some days have no practice."
        ),
    )

    class Meta:
        model = Controls
        fields = [*SWITCHES, *SUPPORTS, "pace", "free_games", "practice_skills", "minutes", "words"]

    def __init__(self, data: Any, *, instance: Controls, inherited: Settings) -> None:
        super().__init__(data, instance=instance, label_suffix="")
        self.inherited = inherited
        follows = gettext("As the class: %(state)s")
        if instance.student_id is None:
            follows = gettext("Usual: %(state)s")
        for name, meaning in (SWITCHES | SUPPORTS).items():
            state = gettext("on") if getattr(inherited, name) else gettext("off")
            choices = [("", follows % {"state": state}), (True, _("On")), (False, _("Off"))]
            self.fields[name].widget = forms.RadioSelect(choices=choices)
            self.fields[name].help_text = meaning
        paces = [pace for pace in Pace if instance.student_id or pace != Pace.BY_EXPERIENCE]
        usual = follows % {"state": Pace(inherited.pace).label.lower()}
        self.fields["pace"].widget = forms.RadioSelect(
            choices=[("", usual), *((pace.value, pace.label) for pace in paces)]
        )
        self.fields["pace"].help_text = PACE_HELP
        self.fields["words"].widget.attrs["placeholder"] = ", ".join(inherited.words)
        skills = skills_text(inherited.practice_skills) or gettext("whatever they need")
        if inherited.practice_skills:
            self.fields["practice_skills"].help_text = gettext(
                "Practice asks only these. Write “%(word)s” to free this child of the class’s list."
            ) % {"word": ANYTHING}
        for name, state in (("practice_skills", skills), ("minutes", str(inherited.minutes))):
            self.fields[name].widget.attrs["placeholder"] = follows % {"state": state}

    @property
    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in SWITCHES]

    @property
    def supports(self) -> list[forms.BoundField]:
        return [self[name] for name in (*SUPPORTS, "pace")]

    @property
    def free_games_in_force(self) -> list[str]:
        """The names of the games that free choice keeps to, as saved."""
        own = self.initial.get("free_games")
        keys = self.inherited.free_games if own is None else own
        return [str(each.name) for key, each in DESCRIPTIONS.items() if key in keys]

    @property
    def game_ticks(self) -> list[tuple[str, list[BoundWidget]]]:
        """Under each section's name. Any game is offered only where it means something."""
        ticks = {tick.data["value"]: tick for tick in self["free_games"]}
        sections = [
            (name, [ticks[each.key] for each in games]) for name, games in games_by_section()
        ]
        every = ticks[EVERY_GAME]
        is_offered = self.inherited.free_games or every.data["selected"]
        return [("", [every]), *sections] if is_offered else sections

    @property
    def skill_groups(self) -> list[str]:
        return [skill_name(key) for key in (*FAMILIES, *NAMED)]
