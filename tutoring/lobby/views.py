from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.lessons import called_to
from games.models import Match
from games.selectors import own_seats_in_play
from games.tablets import admit_guests, note_tablet
from school.access import for_students, signed_in
from school.sign_in.errors import SignInError
from school.sign_in.pictures import check_pictures
from school.sign_in.throttle import wait_of
from tutoring.controls import access_game, settings_for
from tutoring.forms import ChooseForm
from tutoring.lobby import selectors, services
from tutoring.models import OpenTable

# The session's note of the shared table that was opened on this device.
SHARED_HERE = "shared_table"


@for_students
@require_POST
def open_table(request: HttpRequest, game: str, is_shared: bool) -> HttpResponse:
    """Takes the form on which a child sets up a game."""
    student = signed_in(request)
    settings = settings_for(student)
    description = access_game(student, settings, game)
    form = ChooseForm(request.POST, description=description, words=settings.words)
    if not form.is_valid():
        return redirect("tutoring:choose", game)
    table = services.open_table(
        host=student,
        game=game,
        preset=form.chosen_preset,
        level=form.cleaned_data["level"],
        is_shared=is_shared,
    )
    if is_shared:
        request.session[SHARED_HERE] = table.pk
    return redirect("lobby:waiting")


def offers(request: HttpRequest) -> dict[str, Any]:
    return {"own": _table_here(request), "tables": selectors.tables_to_join(signed_in(request))}


@for_students
@require_safe
def open_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "tutoring/lobby/_offers.html", offers(request))


@for_students
@require_POST
def join(request: HttpRequest, table_id: int) -> HttpResponse:
    try:
        match = services.join(student=signed_in(request), table_id=table_id)
    except services.TableGoneError:
        match = None
    return redirect("games:table", match.pk) if match else _to_waiting_room(request)


@for_students
@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    """Where every change leads. It sends on a child whose table has started or gone."""
    student, table = signed_in(request), _table_here(request)
    if table is None and request.headers.get("HX-Request"):
        return HttpResponseClientRedirect(_started_or_gone(request))
    if table is None:
        # The Back button leads here from the match that the table became.
        seats = own_seats_in_play(student)
        return redirect("games:table", seats[0].match_id) if seats else redirect("tutoring:home")
    context = {
        "table": table,
        "is_host": table.host == student,
        "computers": range(table.computers),
        "free_seats": range(table.free_seats),
        "guests": selectors.possible_guests(table) if table.is_shared else [],
        "sound": settings_for(student).sound,
    }
    page = "_room.html" if request.headers.get("HX-Request") else "waiting.html"
    return render(request, f"tutoring/lobby/{page}", context)


@for_students
@require_safe
def gone(request: HttpRequest) -> HttpResponse:
    sound = settings_for(signed_in(request)).sound
    return render(request, "tutoring/lobby/gone.html", {"sound": sound})


@for_students
def guest(request: HttpRequest, guest_id: int) -> HttpResponse:
    """A classmate gives their picture password on the host's tablet."""
    table = _table_here(request)
    if table is None or not table.is_shared or guest_id in [each.pk for each in table.friends]:
        return redirect("lobby:waiting")
    child = next((each for each in selectors.possible_guests(table) if each.pk == guest_id), None)
    if child is None:
        raise Http404
    context = {
        "guest": child,
        "sound": settings_for(child).sound,
        "back": reverse("lobby:waiting"),
    }
    if request.method != "POST":
        return render(request, "games/guest.html", {**context, "error": wait_of(child)})
    try:
        check_pictures(child, request.POST)
    except SignInError as error:
        return render(request, "games/guest.html", {**context, "error": wait_of(child) or error})
    return _as_host(request, lambda table: services.seat_guest(table=table, guest=child))


@for_students
@require_POST
def computers(request: HttpRequest, count: int) -> HttpResponse:
    return _as_host(request, lambda table: services.set_computers(table=table, count=count))


@for_students
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    return _as_host(request, lambda table: services.start(table=table))


@for_students
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    services.leave(student=signed_in(request))
    return redirect("tutoring:home")


def _table_here(request: HttpRequest) -> OpenTable | None:
    """Guests signed in on one device, so the host's other devices do not get their table."""
    table = selectors.table_of(signed_in(request))
    if table and table.is_shared and request.session.get(SHARED_HERE) != table.pk:
        return None
    return table


def _to_waiting_room(request: HttpRequest) -> HttpResponse:
    return redirect("lobby:waiting" if _table_here(request) else _started_or_gone(request))


def _started_or_gone(request: HttpRequest) -> str:
    """Where a child goes whose table is no longer open."""
    student = signed_in(request)
    match_id = called_to(student) or selectors.just_started(student)
    return reverse("games:table", args=[match_id]) if match_id else reverse("lobby:gone")


def _as_host(request: HttpRequest, change: Callable[[OpenTable], Match | None]) -> HttpResponse:
    table = _table_here(request)
    if table is None or table.host != request.user:
        return _to_waiting_room(request)
    try:
        match = change(table)
    except services.TableGoneError:
        match = None
    if match is None:
        return _to_waiting_room(request)
    if table.is_shared:
        players = [seat.player for seat in match.seated if seat.player]
        admit_guests(request.session, match, [child for child in players if child != table.host])
        note_tablet(table.host, [seat for seat in match.seated if seat.player])
    return redirect("games:table", match.pk)
