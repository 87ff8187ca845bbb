"""Listing, making and changing sequences and their steps."""

import json

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from analytics.model import Learner
from dashboards.sequences.forms import SequenceForm, StepForm, refusals_on
from dashboards.sequences.summaries import assignment_rows
from games.services import Computer
from school.access import for_administrators, for_staff, signed_in
from school.pages.common import posted
from tutoring.models import Sequence, Step
from tutoring.recommender import best_options
from tutoring.sequences import services
from tutoring.sequences.access import (
    access_sequence,
    access_step,
    visible_assignments,
    visible_sequences,
)
from tutoring.sequences.wording import goal_text
from tutoring.starting import start_match
from tutoring.wording import game_text


@for_staff
@require_safe
def sequences(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    services.add_ready_sequences(school=user.school)
    listed = list(visible_sequences(user).prefetch_related("steps"))
    live = [sequence for sequence in listed if not sequence.is_archived]
    context = {
        "own": [sequence for sequence in live if not sequence.is_ready],
        "ready": [sequence for sequence in live if sequence.is_ready],
        "archived": [sequence for sequence in listed if sequence.is_archived],
        "in_use": {each.sequence_id for each in visible_assignments(user) if each.is_in_force},
    }
    return render(request, "dashboards/sequences/list.html", context)


@for_administrators
def new_sequence(request: HttpRequest) -> HttpResponse:
    form = SequenceForm(posted(request), label_suffix="")
    if form.is_valid():
        made = services.create_sequence(school=signed_in(request).school, **form.cleaned_data)
        return redirect("dashboards:sequence", made.pk)
    return render(request, "dashboards/sequences/name.html", {"form": form})


@for_administrators
def rename_sequence(request: HttpRequest, pk: int) -> HttpResponse:
    sequence = _editable(access_sequence(signed_in(request), pk))
    initial = {"name": sequence.name, "purpose": sequence.purpose}
    form = SequenceForm(posted(request), initial=initial, label_suffix="")
    if form.is_valid():
        services.rename_sequence(sequence=sequence, **form.cleaned_data)
        return redirect("dashboards:sequence", pk)
    return render(request, "dashboards/sequences/name.html", {"form": form, "sequence": sequence})


@for_staff
@require_safe
def sequence(request: HttpRequest, pk: int) -> HttpResponse:
    return _sequence_page(request, access_sequence(signed_in(request), pk), StepForm())


@for_administrators
@require_POST
def copy_sequence(request: HttpRequest, pk: int) -> HttpResponse:
    copy = services.copy_sequence(sequence=access_sequence(signed_in(request), pk))
    messages.success(request, _("This is your copy. Change it as you like."))
    return redirect("dashboards:sequence", copy.pk)


@for_administrators
@require_POST
def archive_sequence(request: HttpRequest, pk: int) -> HttpResponse:
    sequence = access_sequence(signed_in(request), pk)
    services.set_archived(sequence=sequence, is_archived="restore" not in request.POST)
    return redirect("dashboards:sequence", pk)


@for_administrators
@require_POST
def move_sequence(request: HttpRequest, pk: int) -> HttpResponse:
    sequence = _editable(access_sequence(signed_in(request), pk))
    services.move_sequence(sequence=sequence, by=_direction(request))
    return redirect(f"{reverse('dashboards:sequences')}#sequence-{pk}")


@for_administrators
@require_POST
def add_step(request: HttpRequest, pk: int) -> HttpResponse:
    sequence = _editable(access_sequence(signed_in(request), pk))
    form = StepForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            return _back_to(services.add_step(sequence=sequence, plan=form.plan))
    return _sequence_page(request, sequence, form)


@for_administrators
def change_step(request: HttpRequest, pk: int) -> HttpResponse:
    step = _editable_step(request, pk)
    stored = services.plan_of(step)
    form = StepForm(posted(request), initial=dict(vars(stored)))
    # Its fields depend on one another, so a newer change cannot be merged with this one.
    shown = json.dumps(vars(stored), sort_keys=True)
    if form.is_valid() and request.POST.get("shown_step", shown) != shown and form.plan != stored:
        text = _(
            "This step has been changed since you opened it, and is now %(game)s. "
            "Nothing is saved yet: save again to replace that."
        )
        form.add_error(
            None, text % {"game": f"{game_text(step.game, step.options)}, {goal_text(step)}"}
        )
    if form.is_valid():
        with refusals_on(form):
            services.change_step(step=step, plan=form.plan)
            return _back_to(step)
    context = {"step": step, "form": form, "shown": shown, "players": step.progress.count()}
    return render(request, "dashboards/sequences/step.html", context)


@for_administrators
@require_POST
def move_step(request: HttpRequest, pk: int) -> HttpResponse:
    step = _editable_step(request, pk)
    services.move_step(step=step, by=_direction(request))
    return _back_to(step)


@for_administrators
@require_POST
def remove_step(request: HttpRequest, pk: int) -> HttpResponse:
    step = _editable_step(request, pk)
    services.remove_step(step=step)
    messages.success(request, _("%(game)s is removed.") % {"game": step.description.name})
    return redirect("dashboards:sequence", step.sequence_id)


@for_staff
@require_POST
def try_step(request: HttpRequest, pk: int) -> HttpResponse:
    """A step that is left to the recommender is set as for a newcomer of the game's own age."""
    user = signed_in(request)
    step = access_step(user, pk)
    options = step.options
    if options is None:
        options = best_options(Learner(age=step.min_age), step.game)
    match = start_match(
        game=step.game, options=options, faces=step.faces, players=[Computer(), user]
    )
    return redirect("games:table", match.pk)


@for_administrators
@require_safe
def step_fields(request: HttpRequest) -> HttpResponse:
    context = {"form": StepForm.following(request.GET)}
    return render(request, "dashboards/_game_fields.html", context)


def _sequence_page(request: HttpRequest, sequence: Sequence, form: StepForm) -> HttpResponse:
    user = signed_in(request)
    context = {
        "sequence": sequence,
        "steps": list(sequence.steps.all()),
        "rows": assignment_rows(user, visible_assignments(user).filter(sequence=sequence)),
        "may_edit": user.is_administrator and not sequence.is_ready,
        "form": form,
    }
    return render(request, "dashboards/sequences/sequence.html", context)


def _editable(sequence: Sequence) -> Sequence:
    if sequence.is_ready:
        raise Http404
    return sequence


def _editable_step(request: HttpRequest, pk: int) -> Step:
    step = access_step(signed_in(request), pk)
    _editable(step.sequence)
    return step


def _direction(request: HttpRequest) -> int:
    return -1 if "up" in request.POST else 1


def _back_to(step: Step) -> HttpResponse:
    return redirect(f"{reverse('dashboards:sequence', args=[step.sequence_id])}#step-{step.pk}")
