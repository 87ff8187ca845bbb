from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from privacy.retention import leavers_due
from school.models import School


class RetentionForm(forms.Form):
    months = forms.TypedChoiceField(
        label=_("Erase leavers after"),
        choices=[
            (1, _("1 month")),
            (3, _("3 months")),
            (6, _("6 months")),
            (12, _("1 year")),
            (24, _("2 years")),
            (72, _("6 years")),
            ("", _("Never: I will erase them myself")),
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )
    confirmed = forms.BooleanField(label=_("Yes, erase them"), required=False)

    def __init__(self, data: Any, *, school: School) -> None:
        super().__init__(data, initial={"months": school.retention_months})
        self.school = school

    def clean(self) -> dict[str, Any]:
        due = leavers_due(self.school, self.cleaned_data.get("months")).count()
        if due and not self.cleaned_data["confirmed"]:
            warning = ngettext(
                "%(count)d person left longer ago than that, and will be erased in a few weeks.",
                "%(count)d people left longer ago than that, and will be erased in a few weeks.",
                due,
            )
            self.add_error("confirmed", warning % {"count": due})
        return self.cleaned_data


class ErasureForm(forms.Form):
    confirmed = forms.BooleanField(label=_("I understand that this cannot be undone"))
