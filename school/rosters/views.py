import logging
from itertools import islice
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh
from kombu.exceptions import OperationalError

from school import tasks
from school.access import for_staff, signed_in, visible_classes
from school.models import RosterImport
from school.rosters import services, wording
from school.rosters.forms import ChoicesForm, StartForm
from school.rosters.planning import ImportPlan
from school.rosters.reading.files import MAX_BYTES, check_size
from school.rosters.reading.roster import Question, RosterError

logger = logging.getLogger(__name__)
ImportState = RosterImport.State

# A roster of more people than this is imported by a job.
LARGE = 200
LINES_SHOWN = 200
REMARKS_SHOWN = 20
# A request is a little larger than the files in it.
ENVELOPE = MAX_BYTES // 50


def access_import(request: HttpRequest, pk: UUID) -> RosterImport:
    return get_object_or_404(signed_in(request).roster_imports, pk=pk)


# The CSRF check reads the whole body, so it comes after the check of its size.
@csrf_exempt
@for_staff
def start(request: HttpRequest) -> HttpResponse:
    length = request.headers.get("Content-Length", "")
    try:
        check_size(_("The upload"), int(length) - ENVELOPE if length.isdecimal() else 0)
    except RosterError as error:
        messages.error(request, wording.remark(error.remark))
        return _start_page(request, StartForm(), status=413)
    return _start(request)


@csrf_protect
def _start(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _start_page(request, StartForm(initial={"class_name": request.GET.get("class")}))
    form, user = StartForm(request.POST, request.FILES), signed_in(request)
    if form.is_valid():
        try:
            files, choices = form.sent_files(), form.choices()
            # A file that cannot be read is never kept.
            services.plan_import(files=files, choices=choices, school=None, by=None)
        except RosterError as error:
            form.add_error(None, wording.remark(error.remark))
        else:
            job = services.start_import(files=files, choices=choices, by=user)
            return redirect("school:import-check", job.pk)
    return _start_page(request, form)


def _start_page(request: HttpRequest, form: StartForm, status: int = 200) -> HttpResponse:
    context = {"form": form, "classes": visible_classes(signed_in(request))}
    return render(request, "school/rosters/start.html", context, status=status)


@for_staff
def check(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = access_import(request, pk)
    if job.state != ImportState.DRAFT:
        return _outcome(request, job)
    try:
        return _check_draft(request, job)
    except FileNotFoundError:
        messages.warning(request, _("That upload has been deleted. Please bring it again."))
    except RosterError as error:
        messages.error(request, wording.remark(error.remark))
    services.cancel_import(job=job)
    return redirect("school:import")


def _check_draft(request: HttpRequest, job: RosterImport) -> HttpResponse:
    plan = services.preview_import(job=job, choices=services.choices_of(job))
    form = ChoicesForm(plan, request.POST or None)
    was_remapped = False
    if form.is_valid():
        was_remapped = form.is_remapped()
        if (choices := form.choices()) != plan.choices:
            services.save_choices(job=job, choices=choices)
            plan = services.preview_import(job=job, choices=choices)
        if "import" in request.POST and not _obstacle(plan):
            return _import(request, job, plan)
        form = ChoicesForm(plan)
    roster = plan.roster
    columns_question = plan.unanswered().get(Question.COLUMNS)
    context = {
        "job": job,
        "form": form,
        "plan": plan,
        "format": _(roster.format),
        "changes": wording.changes(plan.changes()),
        "obstacle": _obstacle(plan),
        "was_remapped": was_remapped,
        "was_refused": "import" in request.POST,
        "columns_question": columns_question and wording.remark(columns_question),
        "lines": list(islice(wording.lines(plan), LINES_SHOWN)),
        "more_lines": max(0, len(roster.people) - LINES_SHOWN),
        "problems": [wording.remark(each) for each in roster.problems[:REMARKS_SHOWN]],
        "more_problems": max(0, len(roster.problems) - REMARKS_SHOWN),
        "notes": [wording.remark(each) for each in roster.notes[:REMARKS_SHOWN]],
        "more_notes": max(0, len(roster.notes) - REMARKS_SHOWN),
        "classes": visible_classes(signed_in(request)),
    }
    return render(request, "school/rosters/check.html", context)


def _obstacle(plan: ImportPlan) -> str:
    if plan.unanswered().keys() - {Question.COLUMNS}:
        return _("Answer the questions first.")
    if plan.roster.problems and not plan.choices.skip_problems:
        return _("Mend the file and start again, or leave out what cannot be read.")
    return "" if plan.roster.people else _("Nobody is listed. Say which column holds the names.")


def _import(request: HttpRequest, job: RosterImport, plan: ImportPlan) -> HttpResponse:
    if services.move_import(job_id=job.pk, old=ImportState.DRAFT, new=ImportState.QUEUED):
        if len(plan.roster.people) <= LARGE:
            services.run_import(job_id=job.pk)
        else:
            _queue(request, job)
    return redirect("school:import-check", job.pk)


def _queue(request: HttpRequest, job: RosterImport) -> None:
    try:
        tasks.import_roster.delay(str(job.pk))
    except (OperationalError, OSError) as error:
        logger.warning("The broker is away, so an import cannot start: %s", error)
        services.move_import(job_id=job.pk, old=ImportState.QUEUED, new=ImportState.DRAFT)
        messages.error(request, _("The site’s worker cannot be reached. Try again in a minute."))


def _outcome(request: HttpRequest, job: RosterImport) -> HttpResponse:
    context = {"job": job, "changes": wording.changes(job.changes)}
    return render(request, "school/rosters/outcome.html", context)


@for_staff
def progress(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = access_import(request, pk)
    if not job.is_under_way:
        return HttpResponseClientRefresh()
    return render(request, "school/rosters/_progress.html", {"job": job})


@for_staff
@require_POST
def cancel(request: HttpRequest, pk: UUID) -> HttpResponse:
    services.cancel_import(job=access_import(request, pk))
    return redirect("school:import")
