"""The table's pages. Every tap is answered with the scenes to play next, whatever its status."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import translation
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from games import engine, services
from games.corrections import Correction
from games.descriptions import DESCRIPTIONS
from games.models import Match, Seat
from games.rate_limit import within_rate_limit
from games.table import correcting, history
from games.table.forms import HintForm, MoveForm, SeatForm, holder_in
from games.table.scene_builder import SceneBuilder
from games.table.scenes import Scene
from games.table.seating import Seating
from games.table.supports import with_supports
from games.tablets import friends_elsewhere, friends_to_sign_in, note_tablet, seats_here
from school.access import for_everyone, signed_in
from school.languages import language_of

# The script keeps in this cookie the last version that it has shown whole, so that no slide
# is shown twice and none is lost to a reload.
SEEN = "seen"


def scenes_response(
    scenes: Sequence[Scene], match: Match | None = None, *, status: int = HTTPStatus.OK
) -> HttpResponse:
    """The reply that the table's script plays."""
    html = render_to_string("games/scenes.html", {"scenes": scenes, "match": match})
    return HttpResponse(html, status=status)


@dataclass(frozen=True)
class Tap:
    """What a reply depends on, besides the match. See `SceneBuilder` for the last four."""

    # The seat of the child who has the tablet, if that is known.
    holder: int | None = None
    alone: bool = False
    whole_hint: bool = False
    corrected: Correction | None = None
    missed: str | None = None


@dataclass(frozen=True)
class TableRequest:
    """One device at one match."""

    request: HttpRequest
    match: Match
    # Of every child who sat down at this device.
    all_seats: list[Seat]
    # Those that the computer has not taken over.
    seats: dict[int, Seat]
    # This request has taken a seat back from the computer.
    has_returned: bool = False

    @classmethod
    def at(cls, request: HttpRequest, match_id: UUID, *, returning: bool = False) -> Self:
        """`returning`: the request is a child's own tap, which shows that they are there."""
        held = seats_here(request, match_id)
        match = held[0].match
        if returning and friends_to_sign_in(held):
            # They were last on a friend's tablet, and have gone back to their own.
            note_tablet(signed_in(request), held)
        away = [seat.number for seat in held if returning and seat.is_away]
        for number in away:
            services.return_to_seat(match=match, seat=number)
        held = [match.seated[seat.number] for seat in held]
        playing = {seat.number: seat for seat in held if not seat.is_computer}
        return cls(request, match, held, playing, bool(away))

    def check(self, form: SeatForm) -> None:
        if form.cleaned_data["seat"] not in self.seats:
            raise Http404

    def page(self) -> HttpResponse:
        builder, everyone = SceneBuilder(self.match, self.seats), Seating.of(self.match.seated)
        context = {
            "match": self.match,
            "game": DESCRIPTIONS[self.match.game],
            # The page outlasts its scenes, so these allow for seats that are yet to be given back.
            "has_other_devices": bool(friends_elsewhere(self.all_seats)),
            "players_here": [everyone[seat.number] for seat in self.all_seats if seat.is_taken],
            "sound": any(seat.has_sound for seat in self.seats.values() or self.all_seats),
            "scenes": self._supported(builder, Tap()),
        }
        return render(self.request, "games/table.html", context)

    def reply(self, tap: Tap, status: int = HTTPStatus.OK) -> HttpResponse:
        scenes = self._supported(SceneBuilder(self.match, self.seats), tap)
        return scenes_response(scenes, self.match, status=status)

    def attempt(self, form: SeatForm, act: Callable[[int], Tap]) -> HttpResponse:
        """`act` is given the seat, once the form is known to be valid."""
        if not within_rate_limit(self.request.user.pk):
            return HttpResponse(status=HTTPStatus.TOO_MANY_REQUESTS, headers={"Retry-After": "1"})
        if not form.is_valid():
            return self.reply(Tap(), HTTPStatus.BAD_REQUEST)
        self.check(form)
        holder = form.cleaned_data["seat"]
        try:
            tap = act(holder)
        except engine.RefusedMoveError:
            return self.reply(Tap(holder), HTTPStatus.BAD_REQUEST)
        except services.StaleVersionError:
            return self.reply(Tap(holder), HTTPStatus.CONFLICT)
        return self.reply(tap)

    def correct(self, seat: int, move: engine.Move) -> Tap:
        """A try that comes when nothing is owed, as one sent twice does, is just passed over."""
        due = SceneBuilder(self.match, self.seats).correction
        if due is None or due.seat != seat:
            return Tap(seat)
        if services.correct_mistake(match=self.match, correction=due, given=move.value):
            return Tap(seat, corrected=due)
        return Tap(seat, missed=move.verb)

    def _supported(self, builder: SceneBuilder, tap: Tap) -> list[Scene]:
        return with_supports(self._scenes(builder, tap), builder)

    def _scenes(self, builder: SceneBuilder, tap: Tap) -> Iterator[Scene]:
        match, seen = self.match, self._seen()
        if not self.seats:
            yield builder.with_the_computer(can_return=any(seat.is_away for seat in self.all_seats))
            return
        if self.has_returned:
            # The computer's moves would be told as the child's own.
            seen = match.version
        mover = None if builder.mover is None else self.seats[builder.mover]
        known = history.verbs_known(match, mover) if mover else None
        if seen is None and self.request.method == "GET":
            if match.is_over:
                seen = match.version
            elif any(history.verbs_known(match, seat) == set() for seat in self.seats.values()):
                yield builder.introduction()
                yield from builder.example()
        with self._for_child(builder, builder.mover if tap.holder is None else tap.holder) as own:
            scenes = list(own.slides(seen or 0, tap.corrected))
        with self._for_child(builder, builder.mover) as own:
            if len(self.all_seats) > 1:
                scenes += own.change_of_hands(tap.holder)
            scenes.append(
                own.now(alone=tap.alone, whole_hint=tap.whole_hint, known=known, missed=tap.missed)
            )
        yield from scenes

    @contextmanager
    def _for_child(self, builder: SceneBuilder, seat: int | None) -> Iterator[SceneBuilder]:
        """A guest at this tablet is spoken to in their own language."""
        child = self.seats[seat].player if seat in self.seats and seat is not None else None
        is_guest = child is not None and child.pk != self.request.user.pk
        language = language_of(child) if child and is_guest else translation.get_language()
        if language == translation.get_language():
            yield builder
            return
        with translation.override(language):
            yield SceneBuilder(self.match, self.seats)

    def _seen(self) -> int | None:
        seen = self.request.COOKIES.get(SEEN, "")
        return int(seen) if seen.isdecimal() and len(seen) < 8 else None


@gzip_page
@require_safe
@for_everyone
def table(request: HttpRequest, match_id: UUID) -> HttpResponse:
    table_request = TableRequest.at(request, match_id)
    if friends_to_sign_in(table_request.all_seats):
        return redirect("games:friends", match_id)
    return table_request.page()


@gzip_page
@require_safe
@for_everyone
def scenes(request: HttpRequest, match_id: UUID) -> HttpResponse:
    table_request = TableRequest.at(request, match_id)
    # Tied to a version, so that what one child asked to see is never shown to the next.
    alone = request.GET.get("alone") == str(table_request.match.version)
    return table_request.reply(Tap(holder_in(request.GET), alone))


@gzip_page
@require_POST
@for_everyone
def move(request: HttpRequest, match_id: UUID) -> HttpResponse:
    table_request, form = TableRequest.at(request, match_id, returning=True), MoveForm(request.POST)

    def act(seat: int) -> Tap:
        if form.move.verb in correcting.VERBS:
            return table_request.correct(seat, form.move)
        sent = {name: form.cleaned_data[name] for name in ("version", "key", "seconds")}
        services.make_move(match=table_request.match, move=form.move, **sent)
        return Tap(seat)

    return table_request.attempt(form, act)


@gzip_page
@require_POST
@for_everyone
def hint(request: HttpRequest, match_id: UUID) -> HttpResponse:
    table_request, form = TableRequest.at(request, match_id, returning=True), HintForm(request.POST)

    def act(seat: int) -> Tap:
        services.give_hint(
            match=table_request.match, seat=seat, version=form.cleaned_data["version"]
        )
        return Tap(seat, alone=True, whole_hint=form.cleaned_data["whole"])

    return table_request.attempt(form, act)


@gzip_page
@require_POST
@for_everyone
def come_back(request: HttpRequest, match_id: UUID) -> HttpResponse:
    return TableRequest.at(request, match_id, returning=True).reply(Tap())


@require_POST
@for_everyone
def leave(request: HttpRequest, match_id: UUID) -> HttpResponse:
    table_request, form = TableRequest.at(request, match_id), SeatForm(request.POST)
    if not form.is_valid():
        return HttpResponse(status=HTTPStatus.BAD_REQUEST)
    if form.cleaned_data["seat"] in [seat.number for seat in table_request.all_seats]:
        services.leave_match(match=table_request.match, seat=form.cleaned_data["seat"])
    others = table_request.seats.keys() - {form.cleaned_data["seat"]}
    return redirect("games:table", match_id) if others else redirect("start")
