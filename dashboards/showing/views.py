"""Showing a game to the whole class."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from dashboards.game_form import games_by_section
from dashboards.showing.lesson_cards import LessonCard
from games.descriptions import DESCRIPTIONS, Description
from games.services import Computer
from school.access import for_staff, signed_in
from tutoring.starting import start_match


@for_staff
@require_safe
def games(request: HttpRequest) -> HttpResponse:
    sections = [(name, [*map(LessonCard, games)]) for name, games in games_by_section()]
    return render(request, "dashboards/showing/games.html", {"sections": sections})


@for_staff
@require_POST
def show(request: HttpRequest, game: str) -> HttpResponse:
    """A try-out against the computer, so no child's name or record is on the screen."""
    presets = {str(number): each for number, each in enumerate(_find(game).presets)}
    preset = presets.get(request.POST.get("way", ""), presets["0"])
    match = start_match(
        game=game,
        options=preset.options,
        faces=preset.faces,
        players=[Computer(), signed_in(request)],
    )
    return redirect("games:table", match.pk)


@for_staff
@require_safe
def lesson_card(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "dashboards/showing/lesson_card.html", {"card": LessonCard(_find(game))})


def _find(game: str) -> Description:
    if game not in DESCRIPTIONS:
        raise Http404
    return DESCRIPTIONS[game]
