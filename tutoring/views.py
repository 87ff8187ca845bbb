"""A child's own pages: home, choosing a game, and carrying on with one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from analytics.selectors import insight_of
from games.descriptions import DESCRIPTIONS
from games.selectors import seats_in_play
from games.table.seating import Seating
from school.access import for_students, signed_in
from tutoring import starting
from tutoring.controls import access_game, settings_for
from tutoring.forms import ChooseForm
from tutoring.garden import garden_of
from tutoring.next_game import next_game
from tutoring.recommendations import recommend
from tutoring.recommender import best_options
from tutoring.resuming import seat_put_aside, seat_to_resume, seats_to_keep


@for_students
def home(request: HttpRequest) -> HttpResponse:
    student = signed_in(request)
    insight, settings = insight_of(student), settings_for(student)
    upcoming = next_game(insight, settings)
    seats = seats_in_play(student)
    unfinished = seat_to_resume(seats, upcoming, settings)
    aside = None if unfinished else seat_put_aside(seats, student, settings)
    context = {
        "upcoming": upcoming,
        "unfinished": unfinished and DESCRIPTIONS[unfinished.match.game],
        "aside": aside and {"match": aside.match, "game": DESCRIPTIONS[aside.match.game]},
        "tiles": [DESCRIPTIONS[game.key] for game in settings.games_to_choose(student.age)],
        "garden": garden_of(insight),
        "sound": settings.sound,
    }
    return render(request, "tutoring/home.html", context)


@for_students
@require_POST
def play(request: HttpRequest) -> HttpResponse:
    try:
        match = starting.play(
            student=signed_in(request),
            resume="afresh" not in request.POST,
            instead_of=request.POST.get("instead_of"),
        )
    except starting.UnfinishedMatchError:
        return redirect("tutoring:carry-on")
    return redirect("games:table", match.pk)


@for_students
@require_safe
def carry_on(request: HttpRequest, game: str | None = None) -> HttpResponse:
    """Offer the unfinished match before a new one: the next game, or `game` as it was set up."""
    student = signed_in(request)
    settings, seats = settings_for(student), seats_to_keep(student)
    if not seats:
        return redirect("tutoring:home")
    if game is None:
        new, fields = next_game(insight_of(student), settings).description, {"afresh": ""}
        action = reverse("tutoring:play")
    else:
        new = access_game(student, settings, game)
        fields = {name: request.GET.get(name, "") for name in ChooseForm.base_fields}
        action = reverse("tutoring:choose", args=[game])
    match = seats[0].match
    players = Seating.of(match.seated, [seats[0].number]).players
    context = {
        "match": match,
        "game": DESCRIPTIONS[match.game],
        "scores": zip(players, match.position.state.scores, strict=True),
        "new": new,
        "action": action,
        "fields": fields,
        "sound": settings.sound,
    }
    return render(request, "tutoring/carry_on.html", context)


@for_students
def choose(request: HttpRequest, game: str) -> HttpResponse:
    student = signed_in(request)
    settings = settings_for(student)
    description = access_game(student, settings, game)
    form = ChooseForm(request.POST or None, description=description, words=settings.words)
    insight = insight_of(student)
    if form.is_valid():
        try:
            match = starting.start_alone(
                details=starting.ChildDetails(insight, settings),
                game=game,
                options=form.chosen_preset.options,
                faces=form.chosen_preset.faces,
                computers=form.chosen_computers,
                instead_of=request.POST.get("instead_of"),
            )
        except starting.UnfinishedMatchError:
            return redirect(reverse("tutoring:carry-on", args=[game], query=form.cleaned_data))
        return redirect("games:table", match.pk)

    configure = description.game.configure
    suited = configure(best_options(insight.learner, game))
    suggested = (preset for preset in form.presets if configure(preset.options) == suited)
    context = {
        "description": description,
        "form": form,
        "suggested": next(suggested, form.presets[0]),
        "level": recommend(insight).level,
        "sound": settings.sound,
    }
    return render(request, "tutoring/choose.html", context)
