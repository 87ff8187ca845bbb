"""An import's life: uploaded, previewed, queued, run, and swept away."""

from collections.abc import Sequence
from contextlib import suppress
from uuid import UUID

import msgspec
from django.db.models import Q
from django.utils import timezone, translation

from school.languages import language_of
from school.models import RosterImport, School, User
from school.models.rosters import MAX_SILENCE
from school.rosters import uploads, wording
from school.rosters.applying import ImportConflictError, apply_plan, discard_staging
from school.rosters.planning import make_plan
from school.rosters.plans import ImportPlan
from school.rosters.previews import Preview, Unreadable, obstacle_to, preview_of
from school.rosters.reading import read_roster
from school.rosters.reading.files import File
from school.rosters.reading.roster import Choices, RosterError
from school.rosters.reading.size import is_large

ImportState = RosterImport.State


def plan_import(
    *, files: Sequence[File], choices: Choices, school: School | None, by: User | None
) -> ImportPlan:
    """Raises RosterError if the files cannot be read at all."""
    with timezone.override(school.zone if school else None):
        roster = read_roster(files, timezone.localdate(), choices)
        return make_plan(roster, choices, school=school, by=by)


def import_now(*, plan: ImportPlan, school: School) -> None:
    """For the command, which needs no upload kept. Raises ImportConflictError."""
    if plan.is_empty:
        return
    job = RosterImport.objects.create(school=school, state=ImportState.RUNNING)
    with timezone.override(school.zone):
        apply_plan(plan=plan, job=job)
    job.delete()


def start_import(*, files: Sequence[File], choices: Choices, by: User) -> RosterImport:
    """One draft a person: starting again deletes the upload that they walked away from.

    Large files are left unread. Raises RosterError for others that cannot be read, and keeps none.
    """
    state = ImportState.UNREAD if is_large(files) else ImportState.DRAFT
    if state == ImportState.DRAFT:
        plan_import(files=files, choices=choices, school=None, by=None)
    job = RosterImport(school=by.school, by=by, state=state, choices=msgspec.to_builtins(choices))
    uploads.keep(job.pk, files)
    for draft in by.roster_imports.filter(state__in=RosterImport.OPEN):
        cancel_import(job=draft)
    job.save()
    return job


def choices_of(job: RosterImport) -> Choices:
    return msgspec.convert(job.choices, Choices)


def preview_if_small(job: RosterImport, choices: Choices | None = None) -> Preview | None:
    """Raises RosterError, or FileNotFoundError if the upload has been deleted."""
    files = uploads.load(job.pk)
    return None if is_large(files) else preview_of(_plan(job, files, choices))


def _plan(job: RosterImport, files: Sequence[File], choices: Choices | None = None) -> ImportPlan:
    choices = choices or choices_of(job)
    return plan_import(files=files, choices=choices, school=job.school, by=job.by)


def update_draft(*, job: RosterImport, choices: Choices, state: ImportState) -> bool:
    """False if it has been confirmed or cancelled since, as by the first of two clicks."""
    job.choices = msgspec.to_builtins(choices)
    drafts = RosterImport.objects.filter(pk=job.pk, state__in=RosterImport.OPEN)
    return bool(drafts.update(choices=job.choices, state=state, touched_at=timezone.now()))


def cancel_import(*, job: RosterImport) -> None:
    """Its row stays until the sweep, so that Back and a second click lead somewhere."""
    if update_draft(job=job, choices=Choices(), state=ImportState.CANCELLED):
        uploads.delete(job.pk)


def move_import(*, job_id: UUID, old: ImportState, new: ImportState) -> bool:
    """False if someone else got there first."""
    jobs = RosterImport.objects.filter(pk=job_id, state=old)
    return bool(jobs.update(state=new, touched_at=timezone.now()))


def read_upload(*, job_id: UUID) -> None:
    """Store the preview of a large upload. If its choices change meanwhile, it is unread again."""
    if not move_import(job_id=job_id, old=ImportState.UNREAD, new=ImportState.READING):
        return
    job, new = RosterImport.objects.get(pk=job_id), ImportState.FAILED
    try:
        # The page says so if it has been deleted.
        with suppress(FileNotFoundError), _in_their_language(job):
            if plan := _plan_or_refuse(job, uploads.load(job_id)):
                uploads.keep_preview(job, preview_of(plan))
        new = ImportState.DRAFT
    finally:
        move_import(job_id=job_id, old=ImportState.READING, new=new)
        _delete_upload_if_ended(job_id)


def run_import(*, job_id: UUID) -> None:
    """Run a queued import, once. One whose answers leave something open is a draft again.

    However else it ends, its upload is deleted.
    """
    if not move_import(job_id=job_id, old=ImportState.QUEUED, new=ImportState.RUNNING):
        return
    job, new = RosterImport.objects.get(pk=job_id), ImportState.FAILED
    try:
        with suppress(ImportConflictError, FileNotFoundError), _in_their_language(job):
            new = _import_upload(job)
    finally:
        move_import(job_id=job_id, old=ImportState.RUNNING, new=new)
        _delete_upload_if_ended(job_id)


def _in_their_language(job: RosterImport) -> translation.override:
    """The worker words the preview."""
    return translation.override(language_of(job.by) if job.by else None)


def _import_upload(job: RosterImport) -> ImportState:
    files = uploads.load(job.pk)
    plan = _plan_or_refuse(job, files)
    if plan is None:
        return ImportState.DRAFT
    if obstacle_to(plan):
        if is_large(files):
            uploads.keep_preview(job, preview_of(plan))
        return ImportState.DRAFT
    uploads.delete(job.pk)
    if not plan.is_empty:
        with timezone.override(job.school.zone):
            apply_plan(plan=plan, job=job)
    return ImportState.DONE


def _plan_or_refuse(job: RosterImport, files: Sequence[File]) -> ImportPlan | None:
    """If the files cannot be read, only the cause is kept."""
    try:
        return _plan(job, files)
    except RosterError as error:
        uploads.delete(job.pk)
        uploads.keep_preview(job, Unreadable(wording.remark(error.remark)))
        return None


def _delete_upload_if_ended(job_id: UUID) -> None:
    ended = [ImportState.DONE, ImportState.FAILED, ImportState.CANCELLED]
    if RosterImport.objects.filter(pk=job_id, state__in=ended).exists():
        uploads.delete(job_id)


def sweep_imports() -> None:
    """Delete abandoned uploads and what a killed import had staged. Run jobs whose task is lost."""
    now = timezone.now()
    jobs = RosterImport.objects.all()
    started = jobs.filter(state__in=[ImportState.READING, ImportState.RUNNING])
    started.filter(touched_at__lt=now - MAX_SILENCE).update(state=ImportState.FAILED)
    for job in jobs.filter(
        Q(state=ImportState.FAILED) | Q(created_at__lt=now - uploads.TIME_TO_LIVE)
    ):
        uploads.delete(job.pk)
    for job in jobs.filter(state=ImportState.FAILED):
        discard_staging(job=job)
    for job in jobs.exclude(
        touched_at__range=(now - uploads.TIME_TO_LIVE, now + uploads.TIME_TO_LIVE)
    ):
        uploads.delete(job.pk)
        discard_staging(job=job)
        job.delete()
    uploads.delete_expired()
    for job in jobs.filter(state__in=[ImportState.UNREAD, ImportState.QUEUED]):
        if job.is_overdue:
            (read_upload if job.is_being_read else run_import)(job_id=job.pk)
