import pytest

from analytics.models import Answer
from analytics.services import analyse_now
from games.descriptions import DESCRIPTIONS
from games.models import Match
from tests.analytics.playing import play
from tests.dashboards.teaching import links, url, words


@pytest.mark.parametrize("game", DESCRIPTIONS)
def test_any_game_can_be_shown_and_has_a_lesson_card(desk, child, game):
    assert url("lesson-card", game) in links(desk.get(url("games")))
    card = words(desk.get(url("lesson-card", game)))
    assert f"{DESCRIPTIONS[game].name}:" in card
    assert "Gordon R. Scott" in card

    table = desk.post(url("show-game", game), follow=True)
    assert any(scene.is_example for scene in table.context["scenes"])
    assert "Ana" not in table.text
    assert Match.objects.get().is_try_out


def test_the_turn_is_shown_every_time_and_nothing_is_recorded(desk, teacher):
    play(teacher, is_try_out=True)
    table = desk.post(url("show-game", "adding"), {"way": "1"}, follow=True)
    assert table.context["match"].options["low"] == 10
    assert any(scene.is_example for scene in table.context["scenes"])
    analyse_now()
    assert not Answer.objects.exists()


def test_a_card_has_the_rules_that_its_game_starts_from(desk):
    card = words(desk.get(url("lesson-card", "subtracting-race")))
    assert card.index("Adding:") < card.index("Subtracting:") < card.index("Subtracting Race:")
    assert "difference between two numbers" in card


def test_an_unknown_game_is_not_found(desk):
    assert desk.get(url("lesson-card", "chess")).status_code == 404
    assert desk.post(url("show-game", "chess")).status_code == 404
