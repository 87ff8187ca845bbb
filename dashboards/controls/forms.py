"""The switches that a teacher sets for a class or a child."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from common.forms import MergingForm
from tutoring.controls import Settings
from tutoring.models import Controls

WORDS, MAX_WORD_LENGTH = 10, 12
SWITCHES = {
    "free_choice": _("They may pick a game, as well as tap Play."),
    "above_age": _("Free choice includes the games for older children."),
    "referee": _("A wrong sum that nobody protests is still overturned."),
    "sound": _("Questions are spoken aloud."),
    "hints": _("They may ask for a picture of the question."),
    "second_looks": _("Up to three questions follow a match, on facts in doubt."),
    "longer_waits": _("More time to answer before the table moves on."),
}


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


class ControlsForm(MergingForm, forms.ModelForm[Controls]):
    words = WordsField(
        label=_("Ten words for Matching"),
        required=False,
        help_text=_("Set apart by commas. Matching then offers them as card faces."),
    )

    class Meta:
        model = Controls
        fields = [*SWITCHES, "words"]

    def __init__(self, data: Any, *, instance: Controls, inherited: Settings) -> None:
        super().__init__(data, instance=instance, label_suffix="")
        follows = gettext("As the class: %(state)s")
        if instance.student_id is None:
            follows = gettext("Usual: %(state)s")
        for name, meaning in SWITCHES.items():
            state = gettext("on") if getattr(inherited, name) else gettext("off")
            choices = [("", follows % {"state": state}), (True, _("On")), (False, _("Off"))]
            self.fields[name].widget = forms.RadioSelect(choices=choices)
            self.fields[name].help_text = meaning
        self.fields["words"].widget.attrs["placeholder"] = ", ".join(inherited.words)

    @property
    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in SWITCHES]
