"""Supports, from the teacher's form to the child's screen."""

import re

import pytest
from django.test import Client

from analytics.models import CardPlay
from analytics.services import analyse_now
from games.engine import CATALOGUE
from games.models import Match
from games.services import Computer, stop_match
from games.table.facts import card
from games.table.pace import is_quick
from games.table.scene_builder import SceneBuilder
from games.table.supports import with_supports
from games.table.ten_frames import framed
from tests.dashboards.teaching import url, words
from tests.games.table.sitting import LAYOUT, Device, last_scene, play, random_moves
from tutoring.check_ups.services import open_check_ups
from tutoring.controls import settings_for
from tutoring.rounds.services import start_round
from tutoring.starting import NotAllowedError, check_may_choose, start_match

# Ana sees a 7 and a 5. Ben sees the other 7 and a 0. Ana then takes the pair of 7s.
TWO_TURNS = [
    (0, "flip", 0),
    (0, "flip", 1),
    (0, "pass"),
    (1, "flip", 2),
    (1, "flip", 4),
    (1, "pass"),
]
PAIR = [(0, "flip", 2), (0, "flip", 0), (0, "take")]
BENS_PAIR = [
    (0, "flip", 6),
    (0, "flip", 8),
    (0, "pass"),
    (1, "flip", 3),
    (1, "flip", 1),
    (1, "take"),
]


@pytest.fixture
def save(teacher, school_class):
    """Save the class's controls, or those of the child who is named."""
    desk = Client()
    desk.force_login(teacher)

    def save_(username=None, **controls):
        page = (
            url("student-controls", username)
            if username
            else url("class-controls", school_class.pk)
        )
        return desk.post(page, {"action": "save", **controls}, follow=True)

    return save_


@pytest.fixture
def ben(make_child):
    return make_child(username="ben", animal="owl")


def matching(*players):
    match = start_match(game="matching", options={}, players=players)
    Match.objects.filter(pk=match.pk).update(layout=LAYOUT)
    match.refresh_from_db()
    return match


def faint(response):
    return {spot.place: spot.seen.label for spot in last_scene(response).spots if spot.seen}


def test_seen_cards_show_through_for_that_child_alone(save, child, ben):
    save("ana", seen_cards="True")
    match = play(matching(child, ben), *TWO_TURNS)
    anas = Device(Client(), match, child).get(seen=6)
    assert faint(anas) == {0: "7", 1: "5", 2: "7", 4: "0"}
    assert "Card 2, face down: 5" in anas.text
    assert faint(Device(Client(), match, ben).get(seen=6)) == {}


@pytest.mark.parametrize("game", CATALOGUE)
def test_no_card_shows_through_before_it_has_been_shown_face_up(game, child, ben):
    shown = set()
    for match in random_moves(game, [child, ben]):
        match.seated[0].shows_seen_cards = True
        builder = SceneBuilder(match, [0])
        for scene in with_supports([*builder.slides(seen=0), builder.now()], builder):
            assert {spot.place for spot in scene.spots if spot.seen} <= shown
            shown |= {spot.place for spot in scene.spots if spot.face}


@pytest.mark.parametrize(("shares_tablet", "bens_memory"), [(False, 2), (True, 0)])
def test_they_leave_the_record_alone_and_do_not_count_as_memory(
    save, api_as, child, ben, shares_tablet, bens_memory
):
    plain = play(matching(child, ben), *TWO_TURNS, *PAIR, *BENS_PAIR)
    save("ana", seen_cards="True")
    helped = play(matching(child, ben), *TWO_TURNS, *PAIR, *BENS_PAIR)
    helped.seats.filter(number=1).update(guest_of=0 if shares_tablet else None)
    records = []
    for match in plain, helped:
        stop_match(match=match)
        records.append(api_as(child).get(f"/api/v1/matches/{match.pk}/record/").json())
    assert records[0] == records[1]
    analyse_now()

    def memory(match):
        counts = CardPlay.objects.filter(match=match)
        return {each.student.username: each.remembered + each.forgotten for each in counts}

    assert memory(plain) == {"ana": 1, "ben": 2}
    assert memory(helped) == {"ana": 0, "ben": bens_memory}


def test_the_picture_under_a_numeral_is_of_that_amount():
    for number in range(100):
        picture = framed([card(number)])[0].faces[0].content
        assert 10 * picture.count('class="ten"') + picture.count("<circle") == number
        assert f"<b>{number}</b>" in picture


@pytest.mark.parametrize("game", CATALOGUE)
def test_every_numeral_on_the_felt_and_the_panel_has_its_picture(game, child, ben):
    for match in random_moves(game, [child, ben]):
        match.seated[0].shows_ten_frames = True
        builder = SceneBuilder(match, [0])
        for scene in with_supports([*builder.slides(seen=0), builder.now()], builder):
            tokens = [
                token
                for side in scene.panel.sides
                for row in (side.row, *(key.shows for key in (*side.keys, *side.choices)))
                for token in row
            ]
            faces = [s.face for s in scene.spots if s.face] + [f for t in tokens for f in t.faces]
            bare = [*(face.content for face in faces), *(token.text for token in tokens)]
            assert not [text for text in bare if re.fullmatch(r"\d\d?", text)]


def test_ten_frames_are_in_games_and_practice_but_never_in_a_check_up(client, save, child):
    save(ten_frames="True", practice_skills="7+5")
    client.force_login(child)
    match = start_match(game="fifty-or-under", options={}, players=[child, Computer()])
    assert "framed" in client.get(f"/matches/{match.pk}/scenes/").text
    assert "framed" in client.get(f"/rounds/{start_round(student=child)[0].pk}/").text
    open_check_ups(students=[child])
    page = client.get(f"/rounds/{start_round(student=child, kind='check-up')[0].pk}/")
    assert "numeral" in page.text
    assert "framed" not in page.text


def test_a_fixed_pace_overrides_experience_and_one_slow_child_slows_the_table(save, child, ben):
    def goes_quickly(*players):
        return is_quick(start_match(game="matching", options={}, players=players).seated)

    assert not goes_quickly(child, ben)
    save(pace="quick")
    assert goes_quickly(child, ben)
    save("ben", pace="slow")
    assert (goes_quickly(child, Computer()), goes_quickly(child, ben)) == (True, False)
    save("ana", pace="by-experience")
    assert not goes_quickly(child, Computer())


def test_free_choice_keeps_to_the_chosen_games(client, save, child, ben):
    assert "Limited to: Matching, Fifty Race" in words(save(free_games=["fifty-race", "matching"]))
    client.force_login(child)
    home = words(client.get("/", follow=True))
    assert ("Fifty Race" in home, "Tens Race" in home) == (True, False)
    check_may_choose(child, "fifty-race", {})
    with pytest.raises(NotAllowedError, match="other games"):
        check_may_choose(child, "tens-race", {})

    save("ana", free_games=["every"])
    check_may_choose(child, "tens-race", {})
    assert settings_for(ben).free_games == ["matching", "fifty-race"]
    assert "not both" in words(save("ana", free_games=["every", "adding"]))
