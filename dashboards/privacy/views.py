from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET

from common.transfers import large_download
from dashboards.privacy.dossier import dossier_of
from dashboards.privacy.forms import ErasureForm, RetentionForm
from privacy.erasure import erase
from privacy.retention import leavers_to_warn_of, period_end, restart_period, set_retention
from school import audit
from school.access import access_student, for_administrators, for_staff, signed_in
from school.models import Action
from school.pages.common import posted


@large_download
@for_staff
@require_GET
def dossier(request: HttpRequest, username: str) -> HttpResponse:
    user = signed_in(request)
    student = access_student(user, username)
    audit.record(
        school=user.school, action=Action.EXPORT, by=user, person=student, kind="one-child"
    )
    disposition = content_disposition_header(True, f"flipsum-{student.username}.json") or ""
    return JsonResponse(
        dossier_of(student),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": disposition},
    )


@for_administrators
def erase_child(request: HttpRequest, username: str) -> HttpResponse:
    user = signed_in(request)
    student = access_student(user, username)
    form = ErasureForm(posted(request))
    if not form.is_valid():
        return render(request, "dashboards/privacy/erase.html", {"child": student, "form": form})
    erase(person=student, by=user)
    messages.success(request, _("The child and their records are erased."))
    messages.warning(request, _("Ask the office to take them off the lists that you import."))
    return redirect("school:classes")


@for_administrators
def retention(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if "keep" in request.POST:
        return _keep_longer(request, request.POST["keep"])
    form = RetentionForm(posted(request), school=user.school)
    if not form.is_valid():
        leavers = leavers_to_warn_of(user.school).order_by("archived_on", "name")
        context = {"form": form, "leavers": [(each, period_end(each)) for each in leavers]}
        return render(request, "dashboards/privacy/retention.html", context)
    set_retention(school=user.school, months=form.cleaned_data["months"], by=user)
    messages.success(request, _("The retention period is saved."))
    return redirect("dashboards:retention")


def _keep_longer(request: HttpRequest, chosen: str) -> HttpResponse:
    user = signed_in(request)
    warned = leavers_to_warn_of(user.school).values_list("pk", flat=True)
    people = [pk for pk in warned if chosen in ("all", str(pk))]
    if kept := restart_period(school=user.school, people=people, by=user):
        text = ngettext(
            "%(count)d leaver is kept for a whole period from today.",
            "%(count)d leavers are kept for a whole period from today.",
            kept,
        )
        messages.success(request, text % {"count": kept})
    return redirect("dashboards:retention")
