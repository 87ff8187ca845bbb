from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from school.models import User


def time_zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]


class FirstAdministratorForm(UserCreationForm[User]):
    school_name = forms.CharField(label=_("School’s name"), max_length=150)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices, initial="UTC")

    field_order = ["school_name", "time_zone"]

    class Meta:
        model = User
        fields = ["name", "username"]
        labels = {"name": _("Your name")}
