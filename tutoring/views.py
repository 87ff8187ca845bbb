"""A child's own pages: home, and choosing a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from analytics.selectors import insight_of
from games.descriptions import DESCRIPTIONS
from school.access import for_students, signed_in
from tutoring import starting
from tutoring.controls import access_game, settings_for
from tutoring.forms import ChooseForm
from tutoring.garden import garden_of
from tutoring.next_game import next_game
from tutoring.recommendations import recommend
from tutoring.recommender import best_options


@for_students
def home(request: HttpRequest) -> HttpResponse:
    student = signed_in(request)
    insight, settings = insight_of(student), settings_for(student)
    upcoming = next_game(insight, settings)
    unfinished = starting.match_to_resume(student, upcoming)
    context = {
        "upcoming": upcoming,
        "unfinished": unfinished and DESCRIPTIONS[unfinished.game],
        "tiles": [DESCRIPTIONS[game.key] for game in settings.games_to_choose(student.age)],
        "garden": garden_of(insight),
        "sound": settings.sound,
    }
    return render(request, "tutoring/home.html", context)


@for_students
@require_POST
def play(request: HttpRequest) -> HttpResponse:
    match = starting.play(student=signed_in(request), resume="afresh" not in request.POST)
    return redirect("games:table", match.pk)


@for_students
def choose(request: HttpRequest, game: str) -> HttpResponse:
    student = signed_in(request)
    settings = settings_for(student)
    description = access_game(student, settings, game)
    form = ChooseForm(request.POST or None, description=description, words=settings.words)
    insight = insight_of(student)
    if form.is_valid():
        match = starting.start_alone(
            briefing=starting.Briefing(insight, settings),
            game=game,
            options=form.chosen_preset.options,
            faces=form.chosen_preset.faces,
            computers=form.chosen_computers,
        )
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
