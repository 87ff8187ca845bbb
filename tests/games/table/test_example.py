"""The turn that is shown before a first match."""

import re

import pytest

from games.bots.examples import example_turn
from games.descriptions import DESCRIPTIONS, Preset
from games.engine import CATALOGUE
from games.table.drawing import draw
from games.table.example import example_scenes
from games.table.faces import Deck
from games.table.phrases import all_clips
from tests.games.table.sitting import Device, dealt, play
from tutoring.recommender.ladder import LADDER

WAYS = [(about.game, preset) for about in DESCRIPTIONS.values() for preset in about.presets]
WAYS += [(CATALOGUE[rung.game], Preset("", "", rung.options)) for rung in LADDER]
# As the recommender sets them to mend a fact, and the narrowest that a teacher can.
WAYS += [
    (game, Preset("", "", {"low": low, "high": low + more}))
    for game in CATALOGUE.values()
    if "low" in game.rules.offered()
    for more in (1, 4)
    for low in (game.rules.goals[0], 5, game.rules.goals[-1] - more)
]


@pytest.mark.parametrize(("game", "preset"), WAYS, ids=lambda each: getattr(each, "key", ""))
def test_it_scores_with_no_mistake_and_the_hand_has_something_to_point_at(game, preset):
    rules = game.configure(preset.options)
    steps = example_turn(game, rules)
    assert not any(step.is_mistake for step in steps)
    assert {"point", "total", "reveal"} & {event.kind for event in steps[-1].events}

    scenes, clips = list(example_scenes(game, rules, Deck(preset.faces))), all_clips()
    assert sum(scene.seconds for scene in scenes) < 35
    assert sum(bool(scene.pointing_at) for scene in scenes) >= len(
        {step.move.verb for step in steps}
    )
    for scene in scenes:
        assert set(scene.panel.line.clips) <= clips.keys()
        attributes = " ".join(re.findall(r"\[(.*?)\]", scene.pointing_at)) or scene.pointing_at[1:]
        assert attributes in draw("scene", scene, None)


def test_it_comes_once_between_the_introduction_and_the_childs_own_table(client, child, ben):
    match = dealt("adding", [child, ben])
    device = Device(client, match, child)
    introduction, *example, back, now = device.get("table").context["scenes"]
    assert introduction.panel.mood == "introduction"
    assert all(scene.is_example for scene in example)
    assert not back.is_example
    assert now.seat == 0
    assert match.log.count() == 0
    assert not any(scene.is_example for scene in device.get("table", seen=0).context["scenes"])


def test_a_child_who_has_played_the_game_is_not_shown_it(client, adding, child, ben):
    turn = (0, "flip", 0), (0, "flip", 1), (0, "announce", 12), (1, "accept")
    play(adding, *turn, (0, "goal", 4), (0, "flip", 2))
    scenes = Device(client, dealt("adding", [child, ben]), child).get("table").context["scenes"]
    assert [scene.is_example for scene in scenes] == [False]


def test_a_table_of_three_is_shown_a_turn_for_two(client, child, ben, make_child):
    match = dealt("bigger-two-places", [child, ben, make_child()])
    scenes = Device(client, match, child).get("table").context["scenes"]
    assert {(each.is_example, len(each.players)) for each in scenes} == {(True, 2), (False, 3)}
