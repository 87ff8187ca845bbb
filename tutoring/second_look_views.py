"""The questions that follow a match, for each child at the device in turn.

The page is a screen like the table, whose script asks for `scenes` and posts to `answer`. It also
takes a plain form, for programs that run no script.
"""

from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_POST, require_safe

from games.models import Seat
from games.table.correcting import COPY
from games.table.forms import holder_in
from games.table.phrases import Say
from games.table.scenes import Scene
from games.table.seating import Seating
from games.table.second_looks import QuestionScenes, give_back
from games.table.views import scenes_response
from games.tablets import seats_here
from school.access import for_everyone, for_students
from school.languages import language_of
from tutoring.controls import settings_for
from tutoring.forms import SecondLookAnswerForm, SecondLookForm
from tutoring.models import SecondLook
from tutoring.second_looks import (
    answer_second_look,
    answer_to,
    awaits_correction,
    correct_second_look,
    first_open_second_look,
)


@for_everyone
def after_match(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """On to the next second look, or home when there is none."""
    look = _next_look(request, seats_here(request, match_id))
    return redirect(_address(request, look) if look else "start")


@for_students
def second_look(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    """The question, and once it is answered the true fact. A guest's names their `seat`."""
    seats = seats_here(request, match_id)
    look = _access_look(request, seats, request.GET.get("seat"), number)
    form = SecondLookForm(request.POST or None)
    if form.is_valid():
        answer_second_look(look=look, given=form.cleaned_data["given"])
        return redirect(_address(request, look))
    context = {
        "match": look.seat.match,
        "scenes": _scenes(request, seats, look, holder=None),
        "sound": any(map(_has_sound, seats)),
    }
    return render(request, "tutoring/second_look.html", context)


@require_safe
@for_students
def scenes(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """The scenes of the next second look. There is no content when nothing is left to show."""
    return _reply_with_next(request, seats_here(request, match_id), holder_in(request.GET))


@require_POST
@for_students
def answer(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """Log an answer, or the true one tapped in after a miss. A malformed one logs nothing."""
    seats, form = seats_here(request, match_id), SecondLookAnswerForm(request.POST)
    if not form.is_valid():
        reply = _reply_with_next(request, seats, form.cleaned_data.get("seat"))
        reply.status_code = HTTPStatus.BAD_REQUEST
        return reply
    seat, number, given = (form.cleaned_data[name] for name in ("seat", "version", "value"))
    look = _access_look(request, seats, str(seat), number)
    is_copied = form.cleaned_data["verb"] == COPY
    if is_copied:
        correct_second_look(look=look, given=given)
    else:
        answer_second_look(look=look, given=given, seconds=form.cleaned_data["seconds"])
    return scenes_response(_scenes(request, seats, look, holder=seat, is_copied=is_copied))


def _reply_with_next(
    request: HttpRequest, seats: Sequence[Seat], holder: int | None
) -> HttpResponse:
    look = _next_look(request, seats)
    if look:
        return scenes_response(_scenes(request, seats, look, holder=holder))
    own = next(seat for seat in seats if _is_own(request, seat))
    if holder in (None, own.number):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    # Or the guest would be left holding the host's home page, and play on as them.
    host = Seating.of(own.match.seated)[own.number]
    scene = give_back(host, own.player_id, has_sound=_has_sound(own), next_url=reverse("start"))
    return scenes_response([scene])


def _is_own(request: HttpRequest, seat: Seat) -> bool:
    return seat.player_id == request.user.pk


def _next_look(request: HttpRequest, seats: Sequence[Seat]) -> SecondLook | None:
    """The signed-in child's come first. A child who left the others to finish is not called."""
    stayed = [seat for seat in seats if not seat.is_computer] or seats
    in_order = sorted(stayed, key=lambda seat: not _is_own(request, seat))
    return first_open_second_look(in_order)


def _access_look(
    request: HttpRequest, seats: Sequence[Seat], seat_number: str | None, number: int
) -> SecondLook:
    """With no seat named, it is the signed-in child's."""
    for seat in seats:
        if _is_own(request, seat) if seat_number is None else seat_number == str(seat.number):
            return get_object_or_404(seat.second_looks, number=number)
    raise Http404


def _address(request: HttpRequest, look: SecondLook) -> str:
    seat = look.seat
    path = reverse("tutoring:second-look", args=[seat.match_id, look.number])
    return path if _is_own(request, seat) else f"{path}?{urlencode({'seat': seat.number})}"


def _has_sound(seat: Seat) -> bool:
    return seat.player is not None and settings_for(seat.player).sound


def _scenes(
    request: HttpRequest,
    seats: Sequence[Seat],
    look: SecondLook,
    *,
    holder: int | None,
    is_copied: bool = False,
) -> list[Scene]:
    """`is_copied`: the child has just tried to tap in the true answer."""
    guest = None if _is_own(request, look.seat) else look.seat.player
    with translation.override(language_of(guest) if guest else translation.get_language()):
        return _question_scenes(request, seats, look, holder, is_copied)


def _question_scenes(
    request: HttpRequest,
    seats: Sequence[Seat],
    look: SecondLook,
    holder: int | None,
    is_copied: bool,
) -> list[Scene]:
    seat = look.seat
    question = QuestionScenes(
        question=look.question,
        number=look.number,
        player=Seating.of(seat.match.seated)[seat.number],
        child_id=seat.player_id,
        has_sound=_has_sound(seat),
        has_frames=seat.shows_ten_frames,
        address=_address(request, look),
    )
    if awaits_correction(look):
        return [question.correction(has_missed_again=is_copied)]
    if answer_to(look) is not None:
        return [question.result(reverse("tutoring:after-match", args=[seat.match_id]))]
    asking = question.ask(Say.ONE_MORE_QUESTION())
    changes_hands = len(seats) > 1 and holder != seat.number
    return [question.pass_tablet(), asking] if changes_hands else [asking]
