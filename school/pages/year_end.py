from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from school import ages
from school.access import for_administrators, signed_in, visible_classes
from school.models import SchoolClass, User
from school.pages.common import posted, showing_refusals
from school.pages.forms import NameField
from school.year_end import (
    Fate,
    YearEndPlan,
    check_not_ended,
    clashing,
    continuing,
    end_year,
    leavers_in,
)

RECENTLY = timedelta(days=180)
# An English infant school ends with Year 2. Nobody younger is offered as a leaver.
FIRST_LEAVING_GRADE = 1


class YearEndForm(forms.Form):
    years_ended = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=9999)
    # Asks for the summary, whose own form leaves this out.
    review = forms.BooleanField(widget=forms.HiddenInput, required=False, initial=True)

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        school = user.school
        super().__init__(*args, **kwargs)
        self.initial = {"years_ended": school.years_ended}
        self.classes = list(
            visible_classes(user)
            .annotate(size=Count("students"))
            .order_by(F("grade").asc(nulls_last=True), "name")
        )
        grades = {each.grade for each in self.classes if each.grade is not None}
        oldest = max(*grades, FIRST_LEAVING_GRADE) if len(grades) > 1 else ages.TOP_GRADE
        for each in self.classes:
            self.fields[f"fate-{each.pk}"] = forms.ChoiceField(
                label=_("The children of %(name)s") % {"name": each.name},
                choices=list(self._fates(each)),
                initial=Fate.LEAVE if each.grade == oldest else Fate.UP,
            )
            name = NameField(_("Next year’s name for %(name)s") % {"name": each.name})
            self.fields[f"name-{each.pk}"], name.initial = name, each.name
        if school.year_ended_on and timezone.localdate() - school.year_ended_on < RECENTLY:
            self.fields["again"] = forms.BooleanField(label=_("Yes, end another year so soon"))

    def _fates(self, school_class: SchoolClass) -> Iterator[tuple[str, str]]:
        grade = school_class.grade
        if grade is not None and (next_year := dict(ages.GRADES).get(grade + 1)):
            yield Fate.UP, _("Go up together, to %(year)s") % {"year": next_year}
        else:
            yield Fate.UP, _("Go up together")
        for other in self.classes:
            if other != school_class and (grade is None or other.grade in (None, grade + 1)):
                yield str(other.pk), _("Move into %(name)s") % {"name": other.name}
        yield Fate.LEAVE, _("Leave: archive them")
        yield Fate.STAY, _("Stay as they are")

    def clean(self) -> None:
        for plan in [] if self.errors else clashing(list(self.plans())):
            text = _("Two classes would have this name.")
            self.add_error(f"name-{plan.school_class.pk}", text)

    def summary(self) -> dict[str, Any]:
        plans = list(self.plans())
        fates = (
            dict(self._fates(each))[self.cleaned_data[f"fate-{each.pk}"]] for each in self.classes
        )
        return {
            "form": self,
            "plans": list(zip(plans, fates, strict=True)),
            "continuing": continuing(plans),
            "leavers": list(leavers_in(plans)),
        }

    def rows(self) -> Iterator[tuple[SchoolClass, forms.BoundField, forms.BoundField]]:
        for each in self.classes:
            yield each, self[f"fate-{each.pk}"], self[f"name-{each.pk}"]

    def plans(self) -> Iterator[YearEndPlan]:
        by_pk = {str(each.pk): each for each in self.classes}
        for each in self.classes:
            choice = self.cleaned_data[f"fate-{each.pk}"]
            joins = by_pk.get(choice)
            fate = Fate.JOIN if joins else Fate(choice)
            yield YearEndPlan(each, fate, self.cleaned_data[f"name-{each.pk}"], joins)


@for_administrators
def year_end(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = YearEndForm(posted(request), user=user)
    with showing_refusals(request):
        if not form.is_valid() or "change" in request.POST:
            # A form sent twice no longer fits the classes, but that is not what is wrong with it.
            if form.is_bound and "years_ended" in form.cleaned_data:
                check_not_ended(user.school, form.cleaned_data["years_ended"])
            return render(request, "school/year_end.html", {"form": form})
        if form.cleaned_data["review"]:
            check_not_ended(user.school, form.cleaned_data["years_ended"])
            return render(request, "school/year_end_summary.html", form.summary())
        left = end_year(
            school=user.school,
            years_ended=form.cleaned_data["years_ended"],
            plans=list(form.plans()),
            by=user,
        )
        text = ngettext(
            "The new year has begun. %(count)d leaver is archived.",
            "The new year has begun. %(count)d leavers are archived.",
            left,
        )
        messages.success(request, text % {"count": left})
    return redirect("school:classes")
