import logging
from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from kombu.exceptions import OperationalError

from school import tasks
from school.access import for_staff, signed_in, visible_classes
from school.models import RosterImport
from school.pages.common import showing_refusals
from school.rosters import services, uploads, wording
from school.rosters.forms import ChoicesForm, StartForm
from school.rosters.previews import Preview, Unreadable
from school.rosters.reading.files import MAX_BYTES, check_size
from school.rosters.reading.roster import Choices, RosterError
from school.rosters.undoing import Undoing, undo_import, visible_imports

logger = logging.getLogger(__name__)
ImportState = RosterImport.State

# A roster of more people than this is imported by a job, however small its files.
LARGE = 200
IMPORTS_SHOWN = 30
NAMES_SHOWN = 60
# A request is a little larger than the files in it.
FORM_OVERHEAD = MAX_BYTES // 50
NO_REDIS = gettext_lazy("Redis, where lists wait, cannot be reached. Try again in a minute.")


def access_import(request: HttpRequest, pk: UUID) -> RosterImport:
    return get_object_or_404(signed_in(request).roster_imports, pk=pk)


# The CSRF check reads the whole body, so it comes after the check of its size.
@csrf_exempt
@for_staff
def start(request: HttpRequest) -> HttpResponse:
    length = request.headers.get("Content-Length", "")
    try:
        check_size(_("The upload"), int(length) - FORM_OVERHEAD if length.isdecimal() else 0)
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
            job = services.start_import(files=form.sent_files(), choices=form.choices(), by=user)
        except RosterError as error:
            form.add_error(None, wording.remark(error.remark))
        except uploads.UnreachableError:
            form.add_error(None, NO_REDIS)
        else:
            if job.is_being_read:
                _send(tasks.read_upload.delay, job)
            return redirect("school:import-check", job.pk)
    return _start_page(request, form)


def _start_page(request: HttpRequest, form: StartForm, status: int = 200) -> HttpResponse:
    user = signed_in(request)
    records = visible_imports(user).select_related("by")[:IMPORTS_SHOWN]
    context = {
        "form": form,
        "classes": visible_classes(user),
        "imports": [(record, wording.changes(record.counts)) for record in records],
    }
    return render(request, "school/rosters/start.html", context, status=status)


@for_staff
def check(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = access_import(request, pk)
    if job.state == ImportState.CANCELLED:
        latest = signed_in(request).roster_imports.filter(state__in=RosterImport.OPEN).first()
        return redirect("school:import-check", latest.pk) if latest else _to_start(request)
    if not (job.state == ImportState.DRAFT or (job.is_being_read and request.POST)):
        return _outcome(request, job)
    try:
        return _check_draft(request, job)
    except uploads.UnreachableError:
        context = {"cause": NO_REDIS, "is_temporary": True}
        return render(request, "school/rosters/refused.html", context)
    except FileNotFoundError:
        messages.warning(request, _("That upload has been deleted. Please bring it again."))
    except RosterError as error:
        messages.error(request, wording.remark(error.remark))
    services.cancel_import(job=job)
    return _to_start(request)


def _to_start(request: HttpRequest) -> HttpResponse:
    """As a whole page, also after an answer, which htmx sends."""
    url = reverse("school:import")
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)


def _check_draft(request: HttpRequest, job: RosterImport) -> HttpResponse:
    stored = uploads.load_preview(job.pk)
    if isinstance(stored, Unreadable):
        return render(request, "school/rosters/refused.html", {"cause": stored.cause})
    if stored is None and not job.is_being_read and (preview := services.preview_if_small(job)):
        return _check_small(request, job, preview)
    return _check_large(request, job, stored)


def _check_small(request: HttpRequest, job: RosterImport, preview: Preview) -> HttpResponse:
    form = ChoicesForm(preview, request.POST or None)
    if not form.is_valid():
        return _check_page(request, job, form)
    if (choices := form.choices()) != preview.choices:
        try:
            preview = services.preview_if_small(job, choices) or preview
        except RosterError as error:
            # Another code page may not fit the file, which is no reason to throw it away.
            form.add_error(None, wording.remark(error.remark))
            return _check_page(request, job, form)
        services.update_draft(job=job, choices=choices, state=ImportState.DRAFT)
    if "import" in request.POST and not preview.obstacle:
        return _import(request, job, choices, in_worker=preview.people > LARGE)
    return _check_page(request, job, ChoicesForm(preview))


def _check_large(request: HttpRequest, job: RosterImport, stored: Preview | None) -> HttpResponse:
    """Nothing is parsed here. Whenever the choices change, the worker makes the preview again."""
    saved = choices = services.choices_of(job)
    if request.POST:
        post = request.POST
        form = ChoicesForm(stored, post) if stored else ChoicesForm.before_preview(saved, post)
        if not form.is_valid():
            return _check_page(request, job, form) if stored else _outcome(request, job)
        choices = form.choices()
    current = stored if stored and stored.choices == choices else None
    if "import" in request.POST and not (current and current.obstacle):
        return _import(request, job, choices, in_worker=True)
    if current and choices == saved:
        return _check_page(request, job, ChoicesForm(current))
    if services.update_draft(job=job, choices=choices, state=ImportState.UNREAD):
        _send(tasks.read_upload.delay, job)
    return redirect("school:import-check", job.pk)


def _check_page(request: HttpRequest, job: RosterImport, form: ChoicesForm) -> HttpResponse:
    context = {
        "job": job,
        "form": form,
        "preview": form.preview,
        "changes": wording.changes(form.preview.changes),
        "was_refused": "import" in request.POST,
        "classes": visible_classes(signed_in(request)),
    }
    return render(request, "school/rosters/check.html", context)


def _import(
    request: HttpRequest, job: RosterImport, choices: Choices, *, in_worker: bool
) -> HttpResponse:
    if services.update_draft(job=job, choices=choices, state=ImportState.QUEUED):
        if not in_worker:
            services.run_import(job_id=job.pk)
        elif not _send(tasks.import_roster.delay, job):
            services.move_import(job_id=job.pk, old=ImportState.QUEUED, new=ImportState.DRAFT)
            message = _("The site’s worker cannot be reached. Try again in a minute.")
            messages.error(request, message)
    return redirect("school:import-check", job.pk)


def _send(delay: Callable[[str], object], job: RosterImport) -> bool:
    try:
        delay(str(job.pk))
    except (OperationalError, OSError) as error:
        logger.warning("The broker is unreachable, so an import's task was not sent: %s", error)
        return False
    return True


def _outcome(request: HttpRequest, job: RosterImport) -> HttpResponse:
    record = visible_imports(signed_in(request)).filter(job_id=job.pk).first()
    context = {"job": job, "changes": wording.changes(job.changes), "record": record}
    return render(request, "school/rosters/outcome.html", context)


@for_staff
def progress(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = access_import(request, pk)
    if not job.is_under_way and "reading" in request.GET:
        # A reload could post the form again, with the answers that it had before.
        return HttpResponseClientRedirect(reverse("school:import-check", args=[job.pk]))
    if not job.is_under_way:
        return HttpResponseClientRefresh()
    return render(request, "school/rosters/_progress.html", {"job": job})


@for_staff
@require_POST
def cancel(request: HttpRequest, pk: UUID) -> HttpResponse:
    services.cancel_import(job=access_import(request, pk))
    return redirect("school:import")


@for_staff
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    record = get_object_or_404(visible_imports(user), pk=pk)
    if request.method == "POST":
        with showing_refusals(request):
            kept = undo_import(record=record, by=user)
            messages.success(request, _("The import is undone."))
            if kept:
                text = _("These are kept, as they have used the site since: %(names)s.")
                names = ", ".join(each.name for each in kept[:NAMES_SHOWN])
                messages.warning(request, text % {"names": names})
        return redirect("school:classes")
    undoing = Undoing(record, user)
    context = {
        "record": record,
        "changes": wording.changes(record.counts),
        "obstacle": undoing.obstacle(),
        "groups": [
            (title, count, people[:NAMES_SHOWN], count - NAMES_SHOWN)
            for title, people in (
                (_("Deleted, with their sign-in cards"), undoing.removed_people()),
                (_("Put back as they were"), undoing.changed_people()),
                (_("Kept, as they have used the site since"), undoing.kept_people()),
            )
            if (count := people.count())
        ],
    }
    return render(request, "school/rosters/undo.html", context)
