import pytest
from django.contrib.staticfiles import finders

from games.descriptions import DESCRIPTIONS
from games.engine import CATALOGUE
from games.models import Faces


@pytest.mark.parametrize("key", CATALOGUE)
def test_every_game_has_a_picture_and_presets_that_differ_and_can_be_played(key):
    description = DESCRIPTIONS[key]
    most = description.game.players[-1]

    ways = {(description.game.configure(p.options, most), p.faces) for p in description.presets}

    assert len(ways) == len(description.presets) > 1
    assert finders.find(f"vendor/fluent-emoji/{description.picture}.svg")


def test_only_matching_takes_letters_and_words():
    with_words = [key for key, each in DESCRIPTIONS.items() if Faces.WORDS in each.faces]
    assert with_words == ["matching"]
    assert set(DESCRIPTIONS["matching"].faces) == set(Faces)
    assert set(DESCRIPTIONS["adding"].faces) == set(Faces) - {Faces.LETTERS, Faces.WORDS}
