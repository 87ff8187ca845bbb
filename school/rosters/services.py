"""An import's life: uploaded, previewed, queued, run, and swept away."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

import msgspec
from django.utils import timezone

from school.models import RosterImport, School, User
from school.rosters import uploads
from school.rosters.applying import OvertakenError, apply_plan, discard_staging
from school.rosters.planning import ImportPlan, make_plan
from school.rosters.reading import read_roster
from school.rosters.reading.files import File
from school.rosters.reading.roster import Choices

ImportState = RosterImport.State

# A running import that has written nothing for this long has lost its process.
SILENCE = timedelta(minutes=5)


def plan_import(
    *, files: Sequence[File], choices: Choices, school: School | None, by: User | None
) -> ImportPlan:
    """Raises RosterError if the files cannot be read at all."""
    with timezone.override(school.zone if school else None):
        roster = read_roster(files, timezone.localdate(), choices)
        return make_plan(roster, choices, school=school, by=by)


def import_now(*, plan: ImportPlan, school: School) -> None:
    """For the command, which needs no upload kept. Raises OvertakenError."""
    if plan.is_empty:
        return
    job = RosterImport.objects.create(school=school, state=ImportState.RUNNING)
    with timezone.override(school.zone):
        apply_plan(plan=plan, job=job)
    job.delete()


def start_import(*, files: Sequence[File], choices: Choices, by: User) -> RosterImport:
    """One draft a person: starting again deletes the upload that they walked away from."""
    for draft in by.roster_imports.filter(state=ImportState.DRAFT):
        cancel_import(job=draft)
    job = RosterImport(school=by.school, by=by, choices=msgspec.to_builtins(choices))
    uploads.keep(job.pk, files)
    job.save()
    return job


def choices_of(job: RosterImport) -> Choices:
    return msgspec.convert(job.choices, Choices)


def preview_import(*, job: RosterImport, choices: Choices) -> ImportPlan:
    """Raises FileNotFoundError if the upload has been swept away."""
    return plan_import(files=uploads.load(job.pk), choices=choices, school=job.school, by=job.by)


def save_choices(*, job: RosterImport, choices: Choices) -> None:
    job.choices = msgspec.to_builtins(choices)
    RosterImport.objects.filter(pk=job.pk, state=ImportState.DRAFT).update(choices=job.choices)


def cancel_import(*, job: RosterImport) -> None:
    if RosterImport.objects.filter(pk=job.pk, state=ImportState.DRAFT).delete()[0]:
        uploads.delete(job.pk)


def move_import(*, job_id: UUID, old: ImportState, new: ImportState) -> bool:
    """False if someone else got there first, as a second tap on the button does."""
    jobs = RosterImport.objects.filter(pk=job_id, state=old)
    return bool(jobs.update(state=new, touched_at=timezone.now()))


def run_import(*, job_id: UUID) -> None:
    """Run a queued import, once. However it ends, its upload is deleted."""
    if not move_import(job_id=job_id, old=ImportState.QUEUED, new=ImportState.RUNNING):
        return
    job = RosterImport.objects.get(pk=job_id)
    try:
        plan = preview_import(job=job, choices=choices_of(job))
        uploads.delete(job_id)
        if plan.is_empty:
            move_import(job_id=job_id, old=ImportState.RUNNING, new=ImportState.DONE)
            return
        with timezone.override(job.school.zone):
            apply_plan(plan=plan, job=job)
    except (OvertakenError, FileNotFoundError):
        pass
    finally:
        uploads.delete(job_id)
        move_import(job_id=job_id, old=ImportState.RUNNING, new=ImportState.FAILED)


def sweep_imports() -> None:
    """Delete abandoned uploads, and whatever an import that was killed had staged."""
    now = timezone.now()
    jobs = RosterImport.objects.all()
    jobs.filter(state=ImportState.RUNNING, touched_at__lt=now - SILENCE).update(
        state=ImportState.FAILED
    )
    for job in jobs.filter(state=ImportState.FAILED):
        uploads.delete(job.pk)
        discard_staging(job=job)
    for job in jobs.exclude(touched_at__range=(now - uploads.LIFE, now + uploads.LIFE)):
        uploads.delete(job.pk)
        discard_staging(job=job)
        job.delete()
    uploads.delete_expired()
