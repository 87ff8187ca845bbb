"""A new game never costs a child their unfinished one by surprise."""

import pytest
from django.utils import timezone

from games import engine
from games.models import Match, Seat
from games.services import stop_match
from tests.games.together.tables import move, sit
from tutoring.controls import pin_game
from tutoring.models import OpenTable, Recommendation

CHOICE = {"preset": 1, "level": 3, "computers": 2}


@pytest.fixture(autouse=True)
def _signed_in(client, child):
    client.force_login(child)


@pytest.fixture
def ben(make_child):
    return make_child(username="ben")


def tap_play(client):
    return Match.objects.get(pk=client.post("/play/").url.split("/")[2])


@pytest.fixture
def begun(client):
    match = tap_play(client)
    move(match, 1, "goal", 5)
    return match


def unfinished():
    return list(Match.objects.filter(ended_at=None).order_by("started_at"))


@pytest.mark.parametrize(("path", "form"), [("/play/", {"afresh": ""}), ("/games/adding/", CHOICE)])
def test_a_new_game_starts_only_once_the_child_has_been_asked(client, begun, path, form):
    for answer in ({}, {"instead_of": "another match"}):
        page = client.post(path, form | answer, follow=True)
        assert (page.context["match"], unfinished()) == (begun, [begun])

    asked = page.context["fields"]
    assert asked == {name: str(value) for name, value in form.items()}
    client.post(page.context["action"], asked | {"instead_of": begun.pk})

    (new,) = unfinished()
    assert new != begun
    assert client.get(page.redirect_chain[-1][0]).url == "/home/"


def test_only_the_match_that_was_asked_about_is_left(client, child, begun):
    pin_game(target=child, game="subtracting")
    pinned = tap_play(client)
    move(pinned, 1, "goal", engine.view_of(pinned.position, 1).legal["goal"][0])
    client.post("/games/adding/", CHOICE | {"instead_of": pinned.pk})
    assert [match == begun for match in unfinished()] == [True, False]


def test_a_child_is_asked_before_they_leave_a_friend(client, child, ben):
    match = sit(ben, child)
    assert client.post("/games/adding/", CHOICE, follow=True).context["match"] == match


def test_a_pin_comes_first_but_ends_nothing(client, child, begun):
    pin_game(target=child, game="subtracting")
    assert f"/matches/{begun.pk}/" in client.get("/home/").text
    pinned = tap_play(client)
    assert (pinned.game, unfinished()) == ("subtracting", [begun, pinned])
    Match.objects.filter(pk=begun.pk).update(active_at=timezone.now())
    assert tap_play(client) == pinned


@pytest.mark.parametrize("game", ["adding", "subtracting"])
def test_a_pin_comes_before_a_pair_match_unless_the_partner_is_at_it(client, child, ben, game):
    pair = sit(child, ben)
    move(pair, 0, "goal", 5)
    pin_game(target=child, game=game)
    pair.seats.filter(player=ben).update(seen_at=timezone.now())
    assert tap_play(client) == pair

    pair.seats.update(seen_at=None)
    pinned = tap_play(client)
    assert (pinned.game, unfinished()) == (game, [pair, pinned])


def test_a_pair_match_begun_since_the_pin_is_resumed(client, child, ben):
    pin_game(target=child, game="subtracting")
    pair = sit(child, ben)
    assert tap_play(client) == pair


@pytest.fixture
def seat_ana(api_as, ben):
    def start():
        reply = api_as(ben).post("/api/v1/matches/", {"game": "adding", "opponents": ["ana"]})
        return Match.objects.get(pk=reply.json()["id"])

    return start


def test_a_match_that_was_not_asked_for_never_displaces_the_childs_own(client, child, seat_ana):
    own = tap_play(client)
    others = [seat_ana() for _ in range(7)]
    assert tap_play(client) == own
    assert not Seat.objects.played().filter(player=child).exists()
    assert Recommendation.objects.filter(student=child, seat__match__in=others).count() == 0

    stop_match(match=own)
    assert tap_play(client) == others[-1]
    move(others[-1], 0, "goal", 5)
    seat_ana()
    assert tap_play(client) == others[-1]


def test_nor_does_it_close_their_table_or_ask_them_to_carry_on(client, seat_ana):
    client.post("/lobby/open/adding/", CHOICE)
    seat_ana()
    assert OpenTable.objects.exists()
    assert client.post("/games/adding/", CHOICE).url.startswith("/matches/")
