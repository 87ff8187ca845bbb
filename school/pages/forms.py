import unicodedata
from collections.abc import Iterable
from typing import Any, cast
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UserCreationForm
from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from common.forms import MergingForm
from school import ages
from school.access import classmates, visible_classes, visible_staff
from school.animals import Animal
from school.classes import taken_names
from school.languages import language_choices
from school.models import Role, School, SchoolClass, User

YOUNGEST, OLDEST = 2, 19


def time_zone_choices() -> list[tuple[str, str]]:
    zones = available_timezones() - {"localtime"}
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones)]


class NameField(forms.CharField):
    def __init__(self, label: StrOrPromise | None = None) -> None:
        widget = forms.TextInput({"autocomplete": "off", "dir": "auto"})
        super().__init__(label=label or _("Name"), max_length=150, widget=widget)

    def to_python(self, value: Any) -> str:
        return " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())


class CheckboxListField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:
            # SQLite cannot look for so large a number.
            raise forms.ValidationError(self.error_messages["invalid_list"]) from None


def language_field(label: StrOrPromise, usual: StrOrPromise | None = None) -> forms.ChoiceField:
    """`usual` names the choice of having none of one's own."""

    def choices() -> list[tuple[str, StrOrPromise]]:
        return [*([("", usual)] if usual else []), *language_choices()]

    return forms.ChoiceField(label=label, choices=choices, required=False)


class WithLanguages(MergingForm):
    """A program written before there were languages leaves them as they are."""

    def clean(self) -> dict[str, Any]:
        for name in {"language", "family_language"} & self.fields.keys() - self.data.keys():
            self.cleaned_data[name] = self.initial.get(name, "")
        return self.cleaned_data


class OwnLanguageForm(forms.Form):
    language = language_field(_("Language"), _("As the school"))


def offer(field: forms.Field, choices: QuerySet[Any]) -> None:
    cast(CheckboxListField, field).queryset = choices


class FirstAdministratorForm(UserCreationForm[User]):
    school_name = NameField(_("School’s name"))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices, initial="UTC")
    language = language_field(_("Language"))

    field_order = ["school_name", "time_zone", "language"]

    class Meta:
        model = User
        fields = ["name", "username"]
        labels = {"name": _("Your name")}
        help_texts = {"username": _("One word, which you will type to sign in.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["language"] = get_language()
        del self.fields["username"].widget.attrs["autofocus"]


class SchoolForm(WithLanguages, forms.ModelForm[School]):
    name = NameField(_("School’s name"))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices)
    language = language_field(_("Language"))

    class Meta:
        model = School
        fields = ["name", "time_zone", "language"]

    def save(self, commit: bool = True) -> School:
        # These fields alone: the count of years ended may have moved since the row was read.
        self.instance.save(update_fields=self.Meta.fields)
        return self.instance


class NewSchoolForm(SchoolForm):
    administrator = NameField(_("Administrator"))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if School.objects.filter(name__iexact=name).exists():
            raise forms.ValidationError(_("There is already a school of that name."))
        return name


class ClassForm(WithLanguages):
    name = NameField()
    grade = forms.TypedChoiceField(
        label=_("School year"),
        help_text=_("In England, then in the US. It stands in for an age that is not given."),
        choices=[("", _("Mixed, or not set")), *ages.GRADES],
        coerce=int,
        empty_value=None,
        required=False,
    )
    language = language_field(_("The children’s language"), _("As the school"))
    teachers = CheckboxListField(None, label=_("Teachers"), required=False)

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        staff = user.school.people.filter(is_active=True).exclude(role=Role.STUDENT)
        offer(self.fields["teachers"], staff)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        taken = name.casefold() in taken_names(self.user.school)
        if taken and name.casefold() != self.initial.get("name", "").casefold():
            raise forms.ValidationError(_("There is already a class of that name."))
        return name

    def clean_teachers(self) -> Iterable[User]:
        teachers: QuerySet[User] = self.cleaned_data["teachers"]
        if not teachers and not self.user.is_administrator:
            raise forms.ValidationError(_("Tick at least one teacher."))
        return teachers


class NewChildForm(forms.Form):
    name = NameField()
    age = forms.IntegerField(label=_("Age"), min_value=YOUNGEST, max_value=OLDEST)

    def __init__(self, *args: Any, school_class: SchoolClass, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if school_class.grade is not None:
            self.fields["age"].required = False
            self.fields["age"].label = _("Age (optional)")


class ChildForm(WithLanguages):
    name = NameField()
    age = forms.IntegerField(
        label=_("Age"), help_text=_("It goes up by itself."), min_value=YOUNGEST, max_value=OLDEST
    )
    animal = forms.ChoiceField(label=_("Animal"))
    language = language_field(_("Language that they play in"), _("As the class"))
    family_language = language_field(_("Language of what is printed for home"), _("As the child"))
    classes = CheckboxListField(None, label=_("Classes"), required=False)

    def __init__(self, *args: Any, user: User, child: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = visible_classes(user)
        self.initial = {
            "name": child.name,
            "age": child.age,
            "animal": child.animal,
            "language": child.language,
            "family_language": child.family_language,
            "classes": offered.filter(students=child),
        }
        self.other_classes = list(child.classes.exclude(pk__in=offered))
        offer(self.fields["classes"], offered)
        taken = set(classmates(child).values_list("animal", flat=True)) - {child.animal}
        cast(forms.ChoiceField, self.fields["animal"]).choices = [
            choice for choice in Animal.choices if choice[0] not in taken
        ]

    def clean_classes(self) -> list[SchoolClass]:
        """A teacher cannot see the child's other classes, so those are kept."""
        classes = [*self.cleaned_data["classes"], *self.other_classes]
        if not classes:
            raise forms.ValidationError(_("Tick a class. If the child has left, archive them."))
        return classes


class StaffForm(WithLanguages):
    name = NameField()
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=[(role.value, role.label) for role in (Role.TEACHER, Role.ADMINISTRATOR)],
        coerce=Role,
    )
    email = forms.EmailField(
        label=_("Email address"),
        help_text=_("That of the school account with which they sign in. No mail is sent."),
        max_length=254,
        required=False,
    )
    language = language_field(_("Language"), _("As the school"))
    classes = CheckboxListField(None, label=_("Classes"), required=False)

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        offer(self.fields["classes"], visible_classes(user))
        if not settings.OIDC_PROVIDER:
            self.fields["email"].widget = forms.HiddenInput()

    def clean_name(self) -> str:
        """Staff have no animal, so only their names tell them apart in a list."""
        name: str = self.cleaned_data["name"]
        taken = visible_staff(self.user).filter(name__iexact=name, is_active=True).exists()
        if taken and name.casefold() != self.initial.get("name", "").casefold():
            raise forms.ValidationError(
                _("Someone on the staff has that name. If this is another person, add an initial.")
            )
        return name
