from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.descriptions import DESCRIPTIONS
from games.engine import CATALOGUE
from games.models import Match, Pause
from games.services import Computer
from tests.dashboards.pages import form_data, tree
from tests.games.together.tables import sit
from tutoring.controls import pin_game


@pytest.fixture
def signed_in(make_child, open_screen):
    def make(*ages):
        children = [make_child(age=age) for age in ages]
        for child in children:
            open_screen(child)
        return children

    return make


def seated():
    """The people at each open table, with None for the computer."""
    matches = Match.objects.filter(ended_at=None)
    return {frozenset(seat.player for seat in match.seats.all()) for match in matches}


def test_one_click_pairs_those_signed_in_by_strength(client, live, signed_in, make_child):
    four, eight, also_four, also_eight = signed_in(4, 8, 4, 8)
    make_child()
    client.post(live())
    assert seated() == {frozenset([four, also_four]), frozenset([eight, also_eight])}
    assert Match.objects.get(seats__player=four).setup.game.min_age == 4


def test_a_mixed_table_plays_the_younger_childs_game(client, live, signed_in):
    signed_in(4, 8)
    client.post(live())
    assert Match.objects.get().setup.game.min_age == 4


def test_the_game_pinned_for_the_class_is_the_default(client, live, signed_in, school_class):
    signed_in(7, 7)
    pin_game(target=school_class, game="making-nines", options={"target": 10})
    client.post(live())
    match = Match.objects.get()
    assert (match.game, match.options["target"]) == ("making-nines", 10)


def test_a_pin_with_goals_for_only_two_splits_a_three(client, live, signed_in, school_class):
    children = signed_in(7, 7, 7)
    pin_game(target=school_class, game="adding", options={"low": 9, "high": 10})
    client.post(live())
    assert seated() == {frozenset(children[:2]), frozenset([children[2], None])}


def test_screens_are_called_until_they_come(client, live, signed_in, open_screen):
    ana, _ben = signed_in(7, 7)
    before = open_screen(ana)
    client.post(live(), {"game": "adding:1", "minutes": 10})
    match, told = Match.objects.get(), open_screen(ana)
    assert (match.options["low"], match.options["high"]) == (10, 18)
    assert timedelta(minutes=9) < match.ends_at - timezone.now() <= timedelta(minutes=10)
    assert told["lesson"] > before["lesson"]
    assert told["go"] == reverse("games:table", args=[match.pk])
    assert open_screen(ana, match)["go"] is None
    assert open_screen(ana)["go"] is None


def test_the_choices_are_few_and_are_kept(client, live, signed_in):
    signed_in(7, 7)
    games = tree(client.get(live())).find(".//select[@name='game']")
    assert len(list(games.iter("option"))) == 1 + len(CATALOGUE)
    chosen = {"game": ["adding"], "setting": ["adding:1"], "minutes": ["10"]}
    seats = form_data(tree(client.get(live("live-seats"), chosen)), "Start")
    after = form_data(tree(client.post(live("live-seats"), seats, follow=True)), "Start in pairs")
    assert chosen.items() <= after.items()
    assert Match.objects.get().options["low"] == 10


def test_the_teachers_words_must_be_saved_first(client, live, signed_in):
    signed_in(7)
    presets = [each.faces for each in DESCRIPTIONS["matching"].presets]
    sent = {"game": "matching", "setting": f"matching:{presets.index('words')}"}
    assert "ten words under Controls first" in client.post(live(), sent).text
    assert not Match.objects.exists()


def test_the_odd_child_joins_a_pair_or_plays_the_computer(client, live, signed_in):
    children = signed_in(7, 7, 7)
    client.post(live(), {"game": "adding"})
    assert seated() == {frozenset(children)}
    client.post(live(), {"game": "counting-race"})
    assert seated() == {frozenset(children[:2]), frozenset([children[2], None])}


def test_everyone_can_play_the_computer_and_a_double_click_deals_once(client, live, signed_in):
    children = signed_in(7, 7)
    for _ in range(2):
        client.post(live(), {"game": "matching", "alone": ""})
    assert seated() == {frozenset([child, None]) for child in children}
    assert Match.objects.count() == 2


def test_with_nobody_signed_in_it_says_so(client, live, child):
    assert "Nobody to seat" in client.post(live(), follow=True).text


def test_seating_by_hand_includes_a_child_who_signs_in_later(client, live, make_child, open_screen):
    ana, ben, cy, di = (make_child() for _ in range(4))
    numbers = {ana: 1, ben: 3, cy: 1, di: ""}
    client.post(live("live-seats"), {f"student-{each.pk}": n for each, n in numbers.items()})
    assert seated() == {frozenset([ana, cy]), frozenset([ben, None])}
    assert open_screen(ben)["go"]


def test_a_table_too_big_for_the_game_is_marked_and_kept(client, live, make_child):
    numbers = {f"student-{make_child().pk}": 2 for _ in range(3)}
    page = client.post(live("live-seats"), {"game": "counting-race", **numbers}).text
    assert "Table 2 has 3 children, and seats 2 for this game." in page
    assert page.count('<option value="2" selected>') == 3
    assert not Match.objects.exists()


@pytest.mark.parametrize("page", ["live", "live-seats"])
@pytest.mark.parametrize("wrong", [{"game": "adding:9"}, {"game": "chess"}, {"minutes": "-1"}])
def test_a_wrong_choice_starts_nothing(client, live, signed_in, page, wrong):
    (ana,) = signed_in(7)
    assert "errorlist" in client.post(live(page), {f"student-{ana.pk}": 1, **wrong}).text
    assert not Match.objects.exists()


def test_pausing_reaches_every_screen_at_the_classs_tables(
    client, live, child, make_child, open_screen
):
    partner, outsider = make_child(classes=()), make_child(classes=())
    match = sit(child, partner)
    before = open_screen(partner, match)
    client.post(live("live-pause"))
    told = [open_screen(child), open_screen(partner, match), open_screen(outsider)]
    assert [each["paused"] for each in told] == [True, True, False]
    assert told[1]["lesson"] > before["lesson"]
    client.post(live("live-resume"))
    assert not open_screen(child)["paused"]


def test_one_table_or_all_of_this_class_can_be_stopped(client, live, make_child):
    first, second = sit(make_child(), Computer()), sit(make_child(), make_child())
    elsewhere = sit(make_child(classes=()), Computer())
    assert client.post(live("live-stop", elsewhere.pk)).status_code == 404
    client.post(live("live-stop", first.pk))
    assert set(Match.objects.filter(ended_at=None)) == {second, elsewhere}
    client.post(live("live-stop"))
    assert set(Match.objects.filter(ended_at=None)) == {elsewhere}


@pytest.mark.parametrize("person", ["other_teacher", "other_administrator", "child"])
def test_nobody_else_sees_or_leads_the_lesson(client, live, request, person):
    client.force_login(request.getfixturevalue(person))
    answers = [client.get(live(page)) for page in ("live", "live-board", "live-seats")]
    actions = ("live", "live-seats", "live-pause", "live-resume", "live-stop")
    answers += [client.post(live(action)) for action in actions]
    assert {answer.status_code for answer in answers} == {404}
    assert not Pause.objects.exists()
