import re
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from analytics.services import analyse_now
from dashboards.live.selectors import SeatStatus, lesson_of
from games.lessons import call_to_table, pause_class
from games.live.presence import mark_seen
from games.live.screens import Screen
from games.models import Match
from games.services import Computer
from school.models import User
from tests.dashboards.teaching import words
from tests.games.together.tables import at_table, move, play_to_a_claim, sit


@pytest.fixture
def states(school_class, teacher):
    def read():
        tables = lesson_of(school_class, teacher).tables
        return [[player.state for player in table.players] for table in tables]

    return read


def test_each_child_is_playing_idle_or_not_signed_in(
    make_child, open_screen, school_class, teacher
):
    playing, idle, absent = (make_child() for _ in range(3))
    open_screen(playing, sit(playing, Computer()))
    left_for_later = sit(idle, Computer())
    open_screen(idle, left_for_later)
    open_screen(idle)
    lesson = lesson_of(school_class, teacher)
    assert [table.students for table in lesson.tables] == [[playing]]
    assert (lesson.idle, lesson.absent) == ([idle], [absent])


def test_a_closed_screen_and_a_sign_out_both_show(
    make_child, open_screen, client, school_class, teacher
):
    closes, signs_out = make_child(), make_child()
    open_screen(closes)
    open_screen(signs_out)
    client.force_login(signs_out)
    client.logout()
    assert lesson_of(school_class, teacher).idle == [closes]
    with time_machine.travel(timezone.now().timestamp() + 30):
        assert lesson_of(school_class, teacher).idle == []


def test_a_table_goes_from_called_to_stuck_to_left(make_child, open_screen, states, school_class):
    ana, ben = make_child(), make_child()
    with time_machine.travel(timezone.now(), tick=False) as clock:
        match = sit(ana, ben)
        call_to_table(match=match, students=[ana, ben])
        open_screen(ana, match)
        assert states() == [[SeatStatus.TO_MOVE, SeatStatus.ABSENT]]
        open_screen(ben)
        assert states() == [[SeatStatus.TO_MOVE, SeatStatus.COMING]]
        open_screen(ben, match)
        clock.shift(46)
        at_table(match, 0, 1)()
        assert states() == [[SeatStatus.SILENT, SeatStatus.WAITING]]
        pause_class(school_class=school_class)
        assert states() == [[SeatStatus.TO_MOVE, SeatStatus.WAITING]]
        open_screen(ben)
        assert states() == [[SeatStatus.TO_MOVE, SeatStatus.GONE]]


def test_three_mistakes_running_is_stuck(make_child, states):
    ana, ben = make_child(), make_child()
    match = sit(ana, ben)
    for rounds in range(3):
        analyse_now()
        assert SeatStatus.MISTAKEN not in states()[0], rounds
        # Every claim is 30, and the other child accepts it.
        play_to_a_claim(match)
        move(match, match.position.to_move[0], "accept")
    analyse_now()
    assert states() == [[SeatStatus.MISTAKEN, SeatStatus.MISTAKEN]]


def test_a_shared_tablet_is_not_reseated(make_child, school_class, teacher, open_screen):
    host, guest = make_child(), make_child()
    match = sit(guest, host)
    open_screen(host, match)
    mark_seen([Screen(host.pk, match.pk, tuple(seat.pk for seat in match.seats.all()))])
    lesson = lesson_of(school_class, teacher)
    assert lesson.tables[0].is_on_one_tablet
    assert (lesson.seatable, lesson.absent) == ([], [])


def test_names_stay_text_and_another_class_stays_unnamed(client, live, make_child):
    sit(make_child(name="<b>Zoë</b>"), make_child(name="Stranger", classes=()))
    page = client.get(live()).text
    assert "&lt;b&gt;Zoë&lt;/b&gt;" in page
    assert "A child of another class" in page
    assert "Stranger" not in page


def test_an_empty_class_says_so(client, live):
    assert "This class has no children yet." in client.get(live()).text


def test_a_stopped_worker_is_mentioned(client, live, child):
    with time_machine.travel(timezone.now().timestamp() - 600):
        sit(Computer(), child)
    assert "background worker" in client.get(live()).text
    analyse_now()
    assert "background worker" not in client.get(live()).text


def test_a_seated_child_who_never_signed_in_is_not_playing(client, live, make_child, open_screen):
    ana, ben = make_child(), make_child()
    client.post(live("live-seats"), {f"student-{each.pk}": 1 for each in (ana, ben)})
    open_screen(ana, Match.objects.get())
    assert "1 playing 0 stuck 0 idle 1 not signed in" in words(client.get(live("live-board")))


@pytest.mark.parametrize(
    ("seat", "label"),
    [
        ({"is_unasked": True}, "Not signed in"),
        ({"is_away": True, "level": 1}, "The computer stands in"),
    ],
)
def test_a_child_who_only_has_a_seat_is_named_and_not_playing(
    client, live, make_child, open_screen, seat, label
):
    ana, ben = make_child(), make_child(name="Ben")
    open_screen(ana, sit(ana, ben))
    ben.seats.update(**seat)
    board = words(client.get(live("live-board")))
    assert "1 playing" in board
    assert f"Ben {label} Score" in board


def test_the_board_is_sent_when_it_has_changed_and_only_then(
    client, live, make_child, open_screen, school_class
):
    ana, ben = make_child(), make_child()
    with time_machine.travel(timezone.now(), tick=False) as clock:
        match = sit(ana, ben, ends_at=timezone.now() + timedelta(minutes=5))
        changes = {
            "move": lambda: move(match, 0, "goal", 5),
            "name": lambda: User.objects.filter(pk=ana.pk).update(name="Anna"),
            "new child": make_child,
            "time": lambda: (clock.shift(61), at_table(match, 0, 1)()),
            "pause": lambda: pause_class(school_class=school_class),
            "departure": lambda: clock.shift(30),
        }
        open_screen(ana, match)
        for name, change in changes.items():
            before = client.get(live("live-board"))
            refresh = re.search(r'id="board" hx-get="([^"]+)"', before.text)[1]
            unchanged = client.get(refresh)
            assert (unchanged.status_code, unchanged.templates) == (204, []), name
            change()
            assert words(client.get(refresh)) != words(before), name


@pytest.mark.parametrize("page", ["live", "live-board", "live-seats"])
def test_queries_do_not_grow_with_the_class(client, live, make_child, open_screen, page):
    def queries_with_more(tables):
        for _ in range(tables):
            ana, ben, idle, _absent = (make_child() for _ in range(4))
            open_screen(ana, play_to_a_claim(sit(ana, ben)))
            open_screen(idle)
        analyse_now()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(live(page)).status_code == 200
        return len(queries)

    assert queries_with_more(1) == queries_with_more(4) <= 15
