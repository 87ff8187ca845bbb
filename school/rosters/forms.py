from typing import Any, Self

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.html import escape
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from school import ages
from school.rosters.previews import Preview
from school.rosters.reading.fields import Field
from school.rosters.reading.files import File, check_size
from school.rosters.reading.roster import MAX_TEXT_LENGTH, Choices, Column, RosterQuestion
from school.rosters.reading.values import text

# Keeps a pasted list, in any script, inside the limit on a request's body.
MAX_PASTE_LENGTH = 60_000

FIELDS = [
    ("", _("Leave out")),
    (Field.NAME, _("Whole name")),
    (Field.GIVEN, _("First name")),
    (Field.FAMILY, _("Last name")),
    (Field.PARTICLE, _("Start of last name: van, de")),
    (Field.SECOND_FAMILY, _("Second last name")),
    (Field.PREFERRED, _("Preferred first name")),
    (Field.PREFERRED_FAMILY, _("Preferred last name")),
    (Field.CLASS, _("Class")),
    (Field.SECTION, _("Letter of the class")),
    (Field.BORN, _("Birth date")),
    (Field.AGE, _("Age")),
    (Field.YEAR, _("Year (England)")),
    (Field.GRADE, _("Grade (US)")),
    (Field.DUTCH_YEAR, _("Group (Netherlands)")),
    (Field.ID, _("The school’s own id")),
    (Field.ROLE, _("Student or teacher")),
    (Field.STATUS, _("Active or left")),
]
CODE_PAGES = [
    ("", _("Western European")),
    ("mac_roman", _("Western European, from an old Mac")),
    ("cp1250", _("Central European")),
    ("cp1257", _("Baltic")),
    ("cp1254", _("Turkish")),
    ("cp1253", _("Greek")),
    ("cp1251", _("Cyrillic")),
    ("cp1255", _("Hebrew")),
    ("cp1256", _("Arabic")),
    ("cp1258", _("Vietnamese")),
    ("cp874", _("Thai")),
    ("gb18030", _("Simplified Chinese")),
    ("cp950", _("Traditional Chinese")),
    ("cp932", _("Japanese")),
    ("cp949", _("Korean")),
]


def _encoding_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("The file’s alphabet"),
        help_text=_("Change it only if letters in the names come out wrong."),
        choices=CODE_PAGES,
        required=False,
    )


def _class_field() -> forms.CharField:
    widget = forms.TextInput({"list": "class-names", "autocomplete": "off"})
    return forms.CharField(
        label=_("Class"), max_length=MAX_TEXT_LENGTH, required=False, widget=widget
    )


def _grade_field() -> forms.TypedChoiceField:
    choices = [("", "—"), *ages.GRADES]
    return forms.TypedChoiceField(
        label=_("School year"), choices=choices, coerce=int, empty_value=None, required=False
    )


def _either(label: object, yes: object, no: object) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=str(label),
        choices=[(True, yes), (False, no)],
        coerce=lambda value: value == "True",
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.Field):
    widget = ManyFilesInput({"accept": ".csv,.tsv,.txt,.xlsx,.zip"})


class StartForm(forms.Form):
    names = forms.CharField(
        label=_("Names"),
        help_text=_("One child a line, or cells copied from a spreadsheet."),
        max_length=MAX_PASTE_LENGTH,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocomplete": "off"}),
    )
    class_name = _class_field()
    grade = _grade_field()
    upload = ManyFilesField(label=_("Files"), required=False)
    encoding = _encoding_field()

    def clean(self) -> None:
        is_pasted = bool(self.cleaned_data.get("names", "").strip())
        if not self.errors and is_pasted == bool(self.cleaned_data.get("upload")):
            raise forms.ValidationError(_("Either paste a list or choose a file."))

    def sent_files(self) -> list[File]:
        """Raises RosterError if they are over the limit."""
        sent: list[UploadedFile] = self.cleaned_data["upload"]
        if not sent:
            return [File(gettext("Pasted list"), self.cleaned_data["names"].encode())]
        check_size(sent[0].name or "", sum(each.size or 0 for each in sent))
        return [File(each.name or "", each.read()) for each in sent]

    def choices(self) -> Choices:
        data = self.cleaned_data
        return Choices(
            class_name=text(data["class_name"]), grade=data["grade"], encoding=data["encoding"]
        )


class ChoicesForm(forms.Form):
    """Asks what a preview leaves open, and offers a class list's columns for mapping."""

    def __init__(self, preview: Preview, data: Any = None, *, is_unread: bool = False) -> None:
        super().__init__(data)
        self.preview, choices = preview, preview.choices
        asked = {
            RosterQuestion.CLASS: ("class_name", _class_field()),
            RosterQuestion.GRADE: ("grade", _grade_field()),
            RosterQuestion.DATE_ORDER: (
                "day_first",
                _either(_("Birth dates"), _("Day first: 31/03/2019"), _("Month first: 03/31/2019")),
            ),
        }
        for question, (name, field) in asked.items():
            if question in preview.questions:
                # Django takes a help text to be HTML, and this one quotes the file.
                field.help_text = escape(preview.questions[question])
            is_answered = getattr(choices, name) not in (None, "") or (is_unread and name in data)
            if question in preview.questions or is_answered:
                self.fields[name] = field
        if preview.problems or (is_unread and "skip_problems" in data):
            label = _("Leave out what cannot be read, and import the rest")
            self.fields["skip_problems"] = forms.BooleanField(label=label, required=False)
        if preview.has_code_page or (is_unread and "encoding" in data):
            self.fields["encoding"] = _encoding_field()
        self.asked = list(self.fields)
        # The page asks about each child. A program may answer for all who are in other classes.
        if data and "same_children" in data:
            self.fields["same_children"] = _either("", "", "")
        if not preview.has_header:
            label = _("The first row holds headings")
            self.fields["first_row_is_header"] = forms.BooleanField(label=label, required=False)
        self.initial = {name: getattr(choices, name) for name in self.fields}
        for key, column in preview.columns.items():
            self.fields[f"column-{key}"] = forms.ChoiceField(
                label=column.heading, choices=FIELDS, initial=column.holds, required=False
            )

    @classmethod
    def before_preview(cls, choices: Choices, data: Any) -> Self:
        """For a program that answers before the upload is read. It takes the answers given."""
        keys = [name.removeprefix("column-") for name in data if name.startswith("column-")]
        columns = {key: Column(key, key, [], "") for key in keys}
        blank = Preview(choices, columns=columns, has_header="first_row_is_header" not in data)
        return cls(blank, data, is_unread=True)

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.asked if name != "skip_problems"]

    def columns(self) -> list[tuple[forms.BoundField, list[str]]]:
        columns = self.preview.columns
        return [(self[f"column-{key}"], column.examples) for key, column in columns.items()]

    def clean(self) -> None:
        held = [field for field in self._mapping().values() if field]
        # Several files may each have their own heading for a field.
        shown = [column.holds for column in self.preview.columns.values()]
        if any(held.count(field) > max(1, shown.count(field)) for field in held):
            raise forms.ValidationError(_("Two columns cannot hold the same thing."))

    def is_remapped(self) -> bool:
        return any(name not in (*self.asked, "same_children") for name in self.changed_data)

    def _mapping(self) -> dict[str, str]:
        return {
            key: self.cleaned_data.get(f"column-{key}", "")
            if f"column-{key}" in self.data
            else column.holds
            for key, column in self.preview.columns.items()
        }

    def choices(self) -> Choices:
        data = {k: v for k, v in self.cleaned_data.items() if not k.startswith("column-")}
        if "class_name" in data:
            data["class_name"] = text(data["class_name"])
        if self.is_remapped():
            data["columns"] = self._mapping()
        return replace(self.preview.choices, **data, answers=self._answers())

    def _answers(self) -> dict[str, str]:
        """Only what was changed, so that an answer which was merely assumed can still give way."""
        answers = dict(self.preview.choices.answers)
        for group in self.preview.decisions:
            for question in group.shown:
                given = self.data.get(f"answer-{question.key}", question.chosen)
                if given != question.chosen and given in {each.value for each in question.answers}:
                    answers[question.key] = given
            for each in group.for_all:
                if self.data.get("all") == f"{group.topic}:{each.value}":
                    answers[group.topic.value] = each.value
        return answers
