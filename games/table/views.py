"""The table's pages. Every tap is answered with the scenes to play next, whatever its status."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from games import engine, services
from games.descriptions import DESCRIPTIONS
from games.models import Match, Seat
from games.pace import within_pace
from games.table import history
from games.table.forms import HintForm, MoveForm, SeatForm, holder_in
from games.table.scenes import Scene
from games.table.staging import Stage
from games.tablets import seats_here
from school.access import for_everyone

# The script keeps in this cookie the last version that it has shown whole, so that no beat
# is shown twice and none is lost to a reload.
SEEN = "seen"


def scenes_response(
    scenes: Sequence[Scene], match: Match | None = None, *, status: int = HTTPStatus.OK
) -> HttpResponse:
    """The reply that the table's script plays."""
    html = render_to_string("games/scenes.html", {"scenes": scenes, "match": match})
    return HttpResponse(html, status=status)


@dataclass(frozen=True)
class Sitting:
    """One device at one match."""

    request: HttpRequest
    match: Match
    # Of every child who sat down at this device.
    all_seats: list[Seat]
    # Those that the computer has not taken over.
    seats: dict[int, Seat]

    @classmethod
    def at(cls, request: HttpRequest, match_id: UUID) -> Self:
        seats = seats_here(request, match_id)
        playing = {seat.number: seat for seat in seats if not seat.is_computer}
        return cls(request, seats[0].match, seats, playing)

    def check(self, form: SeatForm) -> None:
        if form.cleaned_data["seat"] not in self.seats:
            raise Http404

    def page(self) -> HttpResponse:
        stage = Stage(self.match, self.seats)
        context = {
            "match": self.match,
            "game": DESCRIPTIONS[self.match.game],
            "company": stage.company,
            "sound": any(seat.has_sound for seat in self.seats.values() or self.all_seats),
            "scenes": list(self._scenes(stage, holder=None, alone=False)),
        }
        return render(self.request, "games/table.html", context)

    def reply(
        self, status: int = HTTPStatus.OK, *, holder: int | None = None, alone: bool = False
    ) -> HttpResponse:
        """`holder` is the seat of the child who has the tablet, if that is known."""
        scenes = self._scenes(Stage(self.match, self.seats), holder=holder, alone=alone)
        return scenes_response(list(scenes), self.match, status=status)

    def attempt(
        self, form: SeatForm, act: Callable[[], object], *, alone: bool = False
    ) -> HttpResponse:
        if not within_pace(self.request.user.pk):
            return HttpResponse(status=HTTPStatus.TOO_MANY_REQUESTS, headers={"Retry-After": "1"})
        if not form.is_valid():
            return self.reply(HTTPStatus.BAD_REQUEST)
        self.check(form)
        holder = form.cleaned_data["seat"]
        try:
            act()
        except engine.RefusedMoveError:
            return self.reply(HTTPStatus.BAD_REQUEST, holder=holder)
        except services.StaleVersionError:
            return self.reply(HTTPStatus.CONFLICT, holder=holder)
        return self.reply(holder=holder, alone=alone)

    def _scenes(self, stage: Stage, *, holder: int | None, alone: bool) -> Iterator[Scene]:
        match, seen = self.match, self._seen()
        if not self.seats:
            yield stage.given_up()
            return
        mover = None if stage.mover is None else self.seats[stage.mover]
        known = history.verbs_known(match, mover) if mover else None
        if seen is None and self.request.method == "GET":
            if match.is_over:
                seen = match.version
            elif any(history.verbs_known(match, seat) == set() for seat in self.seats.values()):
                yield stage.introduction()
        yield from stage.beats(seen or 0)
        if len(self.all_seats) > 1:
            yield from stage.change_of_hands(holder)
        hinted = mover is not None and history.has_hint(match, mover)
        yield stage.now(alone=alone, hinted=hinted, known=known)

    def _seen(self) -> int | None:
        seen = self.request.COOKIES.get(SEEN, "")
        return int(seen) if seen.isdecimal() and len(seen) < 8 else None


@gzip_page
@require_safe
@for_everyone
def table(request: HttpRequest, match_id: UUID) -> HttpResponse:
    return Sitting.at(request, match_id).page()


@gzip_page
@require_safe
@for_everyone
def scenes(request: HttpRequest, match_id: UUID) -> HttpResponse:
    sitting = Sitting.at(request, match_id)
    # Tied to a version, so that what one child asked to see is never shown to the next.
    alone = request.GET.get("alone") == str(sitting.match.version)
    return sitting.reply(holder=holder_in(request.GET), alone=alone)


@gzip_page
@require_POST
@for_everyone
def move(request: HttpRequest, match_id: UUID) -> HttpResponse:
    sitting, form = Sitting.at(request, match_id), MoveForm(request.POST)

    def act() -> None:
        version, key = form.cleaned_data["version"], form.cleaned_data["key"]
        services.make_move(match=sitting.match, move=form.move, version=version, key=key)

    return sitting.attempt(form, act)


@gzip_page
@require_POST
@for_everyone
def hint(request: HttpRequest, match_id: UUID) -> HttpResponse:
    sitting, form = Sitting.at(request, match_id), HintForm(request.POST)
    return sitting.attempt(
        form, lambda: services.give_hint(match=sitting.match, **form.cleaned_data), alone=True
    )


@require_POST
@for_everyone
def leave(request: HttpRequest, match_id: UUID) -> HttpResponse:
    sitting, form = Sitting.at(request, match_id), SeatForm(request.POST)
    if not form.is_valid():
        return HttpResponse(status=HTTPStatus.BAD_REQUEST)
    # A second tap finds the seat given up already.
    if form.cleaned_data["seat"] in sitting.seats:
        services.leave_match(match=sitting.match, seat=form.cleaned_data["seat"])
    others = sitting.seats.keys() - {form.cleaned_data["seat"]}
    return redirect("games:table", match_id) if others else redirect("start")
