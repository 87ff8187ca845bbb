from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from dashboards.merging.services import merge_children, obstacle_to_merging
from school.access import access_student, for_staff, signed_in, visible_classes, visible_students
from school.codes import digest
from school.models import User
from school.pages.common import posted, showing_refusals
from school.rosters.matching.comparing import words_of

OTHERS_SHOWN = 40
MERGED = "merged"


class MergeForm(forms.Form):
    kept = forms.ChoiceField(
        error_messages={"required": gettext_lazy("Choose the card that the child keeps.")}
    )
    name = forms.ChoiceField(label=gettext_lazy("Their name"), widget=forms.RadioSelect)
    confirmed = forms.BooleanField(
        label=gettext_lazy("They are one child. I understand that this cannot be undone.")
    )

    def __init__(self, data: Any, *, children: list[User], kept: User) -> None:
        # The newer record has the name that the school's lists now give.
        newer = max(children, key=lambda each: each.pk)
        super().__init__(data, initial={"kept": kept.username, "name": newer.name})
        choices = {"kept": [each.username for each in children], "name": [c.name for c in children]}
        for name, values in choices.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [(value, value) for value in dict.fromkeys(values)]
        if len(set(choices["name"])) == 1:
            self.fields["name"].widget = forms.HiddenInput()


@for_staff
def choose_other(request: HttpRequest, username: str) -> HttpResponse:
    """Those with the likeliest names come first."""
    user = signed_in(request)
    child, search = access_student(user, username), request.GET.get("name", "")[:150]
    wanted = words_of(search or child.name)
    others = visible_students(user).exclude(pk=child.pk)
    shared = {
        pk: sum(any(word.startswith(each) for word in words_of(name)) for each in wanted)
        for pk, name in others.values_list("pk", "name")
    }
    best = sorted(filter(shared.__getitem__, shared), key=shared.__getitem__, reverse=True)
    found = others.prefetch_related("classes").in_bulk(best[:OTHERS_SHOWN])
    context = {
        "child": child,
        "search": search,
        "others": [_summary(user, found[pk]) for pk in best[:OTHERS_SHOWN]],
    }
    return render(request, "dashboards/merging/choose.html", context)


@for_staff
def merge(request: HttpRequest, username: str, other: str) -> HttpResponse:
    user = signed_in(request)
    if merged := _merged_already(request, username, other):
        return _show_merged(request, merged)
    children = [access_student(user, username), access_student(user, other)]
    if children[0] == children[1]:
        return redirect("dashboards:merge-choose", username)
    summaries = [_summary(user, each) for each in children]
    busiest = max(summaries, key=lambda each: (each["child"].is_active, each["answers"]))
    form = MergeForm(posted(request), children=children, kept=busiest["child"])
    obstacle = _outside_classes(user, children) or obstacle_to_merging(*children)
    if not obstacle and form.is_valid():
        kept, dropped = sorted(
            children, key=lambda each: each.username != form.cleaned_data["kept"]
        )
        with showing_refusals(request):
            merge_children(kept=kept, other=dropped, name=form.cleaned_data["name"], by=user)
            request.session[MERGED] = digest(request.path)
            return _show_merged(request, access_student(user, kept.username))
        return redirect("school:classes")
    context = {"summaries": summaries, "form": form, "obstacle": obstacle, "child": children[0]}
    return render(request, "dashboards/merging/merge.html", context)


def _merged_already(request: HttpRequest, *usernames: str) -> User | None:
    """After Back or a second click, when one of the two has gone."""
    if request.session.get(MERGED) != digest(request.path):
        return None
    left = visible_students(signed_in(request)).filter(username__in=usernames)
    return left[0] if len(left) == 1 else None


def _show_merged(request: HttpRequest, child: User) -> HttpResponse:
    text = _("%(name)s now has one record, with both histories. Throw the other card away.")
    messages.success(request, text % {"name": child.name})
    return redirect("dashboards:student", child.username)


def _outside_classes(user: User, children: list[User]) -> str:
    if any(each.classes.exclude(pk__in=visible_classes(user)).exists() for each in children):
        return _("One of them is in another teacher’s class too. Ask an administrator.")
    return ""


def _summary(user: User, child: User) -> dict[str, Any]:
    return {
        "child": child,
        "classes": visible_classes(user).filter(students=child),
        "ids": [each.key.partition(":")[2] for each in child.roster_ids.all()],
        "answers": child.answers.count(),
        "last_day": child.answers.aggregate(last=Max("day"))["last"],
    }
