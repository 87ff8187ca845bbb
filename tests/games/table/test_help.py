"""Hints, the guided first turn and suggested goals."""

import pytest

from tests.games.table.sitting import Device, dealt, labels, last_scene, lines, play

SEVEN_AND_EIGHT = ((0, "flip", 0), (0, "flip", 16))


def test_the_answer_is_in_no_page_until_a_hint_is_logged(anas, adding):
    play(adding, *SEVEN_AND_EIGHT)
    page = anas.get(seen=4)
    assert "fact-picture" not in page.text
    assert ">15<" not in page.text
    assert last_scene(page).panel.line.clips == ("what-is", "7", "plus", "8")

    for _ in range(2):
        assert lines(anas.post("hint", seat=0)) == ["7 plus 8 equals 15."]
    assert adding.log.filter(kind="hint").count() == 1
    assert "fact-picture" in anas.get("table").text


def test_a_hint_is_for_one_child_and_one_question(client, anas, adding, ben):
    play(adding, *SEVEN_AND_EIGHT)
    anas.post("hint", seat=0)
    play(adding, (0, "announce", 15))
    assert not last_scene(Device(client, adding, ben).get()).panel.picture


def test_the_teacher_can_turn_hints_and_sound_off(client, child, ben):
    match = dealt("adding", [child, ben], hints=False, sound=False)
    play(match, (0, "goal", 1), (1, "goal", 2), *SEVEN_AND_EIGHT)
    device = Device(client, match, child)
    assert labels(device.get("table")).isdisjoint({"Hint", "Mute", "Say it again"})
    assert device.post("hint", seat=0).status_code == 400


def test_a_first_match_is_introduced_and_each_kind_of_tap_is_guided_once(client, child, ben):
    match = dealt("adding", [child, ben])
    device = Device(client, match, child)
    assert lines(device.get("table"))[0].startswith("Choose a goal. Flip two cards")
    guides = []
    for moves in (
        [],
        [(0, "goal", 12), (1, "goal", 3)],
        [(0, "flip", 0)],
        [(0, "flip", 1)],
        [(0, "announce", 12), (1, "accept")],
        [(0, "goal", 4)],
    ):
        play(match, *moves)
        guides.append(last_scene(device.get()).guide)
    assert guides == ["panel", "felt", "felt", "panel", "", ""]

    play(match, (0, "flip", 0))
    again = Device(client, dealt("adding", [child, ben]), child).get("table")
    assert [(scene.panel.line.text, scene.guide) for scene in again.context["scenes"]] == [
        ("Choose your goal.", "")
    ]


@pytest.mark.parametrize(
    ("game", "options", "suggested"),
    [
        ("adding", {}, {12, 17, 4}),
        ("adding", {"high": 10}, {4, 2}),
        ("adding-plus-ten", {}, {12, 17, 18}),
        ("adding-three-cards", {}, set()),
        ("subtracting", {}, {5}),
        ("subtracting-plus-ten", {}, {5, 9}),
    ],
)
def test_up_to_three_free_goals_lead_to_the_tutors_facts(
    client, child, ben, game, options, suggested
):
    focus = ["7+5", "8+4", "9+8", "13+5", "9-4", "12-3", "3+0", "2+2", "1+1", "tens"]
    match = play(dealt(game, [ben, child], options, focus), (0, "goal", 3))
    choices = last_scene(Device(client, match, child).get()).panel.choices
    assert {key.value for key in choices if key.look == "suggested"} == suggested
