"""Each check of benchmarks/faults passes on a sound database, and fails on a doctored one."""

import httpx
import pytest
from django.db import connection
from django.db.models import F

from analytics.models import Answer, CardPlay, Diagnosis, Profile
from analytics.services import analyse_now
from benchmarks.faults import checks, disk
from benchmarks.faults.children import refusal_of
from games.models import Match
from games.services import Computer
from tests.games.seats import ApiSeat, match_in_order

MOVES = [("goal", 11), ("flip", 7), ("flip", 5), ("announce", 11)]


@pytest.fixture
def seat(api_as, child):
    """The name that the ledger has for a seat that has played `MOVES`."""
    match = match_in_order([child, Computer()], high=12)
    for move in MOVES:
        ApiSeat(api_as(child), match.pk).move(*move, key=str(move))
    analyse_now()
    return f"{match.pk} 0"


def sql(statement):
    """The models refuse to change the log."""
    with connection.cursor() as cursor:
        cursor.execute(statement)
        assert cursor.rowcount


def test_a_sound_database_passes(seat):
    assert checks.is_analysed()
    assert [*checks.logged_once({seat: MOVES}), *checks.replays(), *checks.equals_rebuild()] == []


@pytest.mark.parametrize(
    "doctoring",
    [
        "DELETE FROM games_move WHERE actor = 'child' AND verb = 'announce'",
        "DELETE FROM games_move",
        "UPDATE games_move SET value = 6 WHERE actor = 'child' AND value = 5",
        "INSERT INTO games_move (match_id, number, version, kind, actor, seat, verb, value, at) "
        "SELECT match_id, 999, version, kind, actor, seat, verb, value, at FROM games_move "
        "WHERE actor = 'child' AND verb = 'announce'",
    ],
    ids=["lost", "all lost", "changed", "twice"],
)
def test_a_move_that_is_not_logged_once_is_found(seat, doctoring):
    sql(doctoring)

    assert checks.logged_once({seat: MOVES})


def test_a_backup_may_hold_later_moves_but_must_hold_earlier_ones(seat):
    more = [*MOVES, ("flip", 1)]

    assert not checks.logged_once({seat: MOVES[:2]}, later={seat: more})
    assert checks.logged_once({seat: more}, later={seat: more})
    assert checks.logged_once({})


@pytest.mark.parametrize(
    "doctor",
    [
        lambda: Match.objects.update(version=F("version") + 1),
        lambda: Match.objects.update(log_length=F("log_length") - 1),
        lambda: Match.objects.update(ended_at=F("started_at")),
        lambda: sql("UPDATE games_move SET value = 12 WHERE actor = 'child' AND verb = 'goal'"),
        lambda: sql("UPDATE games_move SET verb = 'push' WHERE number = 1"),
    ],
    ids=["version", "length", "ended", "another state", "illegal"],
)
def test_a_match_that_does_not_replay_is_found(seat, doctor):
    doctor()

    assert checks.replays()


@pytest.mark.parametrize(
    ("doctor", "name"),
    [
        (lambda: Answer.objects.first().delete(), "Answer"),
        (lambda: Answer.objects.update(right=True), "Answer"),
        (lambda: CardPlay.objects.update(forgotten=F("forgotten") + 1), "CardPlay"),
        (lambda: Profile.objects.update(answers=F("answers") + 1), "Profile"),
        (lambda: Diagnosis.objects.update(data=b""), "Profile"),
    ],
)
def test_analytics_that_differ_from_a_rebuild_are_found(seat, doctor, name):
    doctor()

    assert checks.equals_rebuild() == [f"{name} rows differ from a rebuild"]


def test_no_analytics_at_all_do_not_pass(db):
    assert checks.equals_rebuild()


def test_a_503_counts_only_if_it_says_to_try_again():
    assert refusal_of(httpx.Response(503, text="Please try again")) == "503"
    assert refusal_of(httpx.Response(503, text="Oops")) != "503"


def test_the_machines_own_disk_is_never_filled(tmp_path):
    with pytest.raises(ValueError, match="not a disk of this script's own"):
        disk.fill(tmp_path / "missing" / "ballast")
