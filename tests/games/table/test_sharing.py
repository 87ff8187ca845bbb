"""Two children at one tablet."""

from tests.games.table.sitting import Device, dealt, labels, last_scene, lines, play


def numbers_on(scene):
    tokens = [*scene.panel.row, *(token for key in scene.panel.keys for token in key.shows)]
    return {face.label for token in tokens for face in token.faces if face.label.isdigit()}


def test_each_child_is_asked_by_name_and_animal(client, child, ben, make_child):
    cy = make_child(username="cy", animal="frog")
    match = dealt("adding", [child, ben, cy])
    play(match, (0, "goal", 1), (1, "goal", 2), (2, "goal", 3), (0, "flip", 0), (0, "flip", 1))
    tablet = Device(client, match, child, guests=[ben, cy])

    asked = [last_scene(tablet.move(0, "announce", 12)), last_scene(tablet.move(1, "accept"))]

    assert [(s.seat, s.panel.speaker.name.text, s.panel.line.clips[0]) for s in asked] == [
        (1, "Ben", "owl"),
        (2, "Cy", "frog"),
    ]


def test_a_hidden_number_is_shown_only_while_its_hider_has_the_tablet(client, child, ben):
    match = play(dealt("more-or-less", [child, ben]), (0, "hide", 8))
    tablet = Device(client, match, child, guests=[ben])
    assert numbers_on(last_scene(tablet.get(alone=1))) == set()

    handing_over = tablet.move(1, "guess", 3)
    assert lines(handing_over)[-1] == "Give the tablet to Ana. Everyone else, look away!"
    assert not any(map(numbers_on, handing_over.context["scenes"]))
    assert numbers_on(last_scene(tablet.get(alone=1))) == set()
    assert numbers_on(last_scene(tablet.get(alone=2))) == {"8"}

    scenes = tablet.move(0, "more").context["scenes"]
    assert set().union(*map(numbers_on, scenes)) == {"3"}


def test_cards_in_hand_are_hidden_until_their_holder_arranges_them(client, child, ben):
    match = dealt("bigger-two-places", [child, ben])
    tablet = Device(client, match, child, guests=[ben])
    for seat, place in ((0, 0), (1, 16), (0, 1), (1, 18)):
        reply = tablet.move(seat, "flip", place)
        assert not any(map(numbers_on, reply.context["scenes"]))
        assert not any(": " in label for label in labels(reply))
    assert numbers_on(last_scene(tablet.get(alone=4))) == {"7", "5"}


def test_one_childs_mistake_does_not_tell_the_next_which_number_wins(client, child, ben):
    match = dealt("bigger-one-place", [child, ben])
    play(match, (0, "flip", 0), (0, "announce", 7), (1, "flip", 1), (1, "announce", 5))
    tablet = Device(client, match, child, guests=[ben])
    tablet.get(seen=4)
    assert lines(tablet.move(0, "judge", 5)) == ["Which number is the biggest?"]


def test_one_child_leaves_and_the_other_plays_on(client, adding, child, ben):
    tablet = Device(client, adding, child, guests=[ben])
    assert tablet.post("leave", seat=1).url == tablet.url("table")
    assert [player.name.text for player, _ in last_scene(tablet.get()).players] == ["Ana", "Robot"]
