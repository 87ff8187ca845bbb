import pytest
from django.contrib.staticfiles import finders

from games.descriptions import DESCRIPTIONS
from games.engine import CATALOGUE


@pytest.mark.parametrize("key", CATALOGUE)
def test_every_game_has_a_picture_and_presets_that_differ_and_can_be_played(key):
    description = DESCRIPTIONS[key]
    most = description.game.players[-1]

    ways = {(description.game.configure(p.options, most), p.faces) for p in description.presets}

    assert len(ways) == len(description.presets) > 1
    assert finders.find(f"vendor/fluent-emoji/{description.picture}.svg")
