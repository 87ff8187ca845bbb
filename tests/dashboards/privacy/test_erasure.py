from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from threading import Barrier

import pytest
from django.core.management import call_command
from django.core.serializers import serialize
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from analytics.models import Answer
from analytics.services import analyse_now, rebuild
from dashboards.matches.review import Review
from flipsum.backups.tables import sqlite_file
from games import engine
from games.models import Match
from games.selectors import record_of
from games.services import create_match
from privacy.erasure import erase, finish_erasures
from privacy.ledger import LEDGER
from school.models import Action, AuditEntry, Erased, User
from tests.analytics.playing import KNOWN, answer, move
from tutoring.controls import pin_game


@pytest.fixture(autouse=True)
def _own_ledger(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def ben(make_child):
    return make_child(username="ben", name="Benedikta")


@pytest.fixture
def shared(child, ben):
    """Ben has played alone, and is in the middle of a match with Ana."""
    answer(ben, *KNOWN)
    pin_game(target=ben, game="adding")
    match = create_match(game="adding", options={}, players=[child, ben], focus=["7+5"])
    for seat, *made in (0, "goal", 3), (1, "goal", 4), (0, "flip", 0), (0, "flip", 1):
        move(match, seat, *made)
    move(match, 0, "announce", 99)
    analyse_now()
    return match


def test_everything_about_a_child_is_exported_with_no_other_name(client, teacher, ben, shared):
    client.force_login(teacher)

    reply = client.get("/students/ben/everything.json")

    everything = reply.json()
    assert everything["child"]["name"] == "Benedikta"
    assert len(everything["tables"]["analytics.answer"]) == 20
    assert everything["tables"]["tutoring.controls"][0]["pinned_game"] == "adding"
    assert [len(match["log"]) for match in everything["matches"]] == [20, 5]
    for withheld in '"ana"', "Ana", ben.card_secret, ben.picture_password:
        assert withheld not in reply.text


def test_an_erased_childs_partner_plays_on_and_their_match_replays(
    client, administrator, child, ben, shared
):
    client.force_login(administrator)
    assert client.post("/students/ben/erase/", {}).status_code == 200
    assert User.objects.filter(pk=ben.pk).exists()

    client.post("/students/ben/erase/", {"confirmed": "on"})

    match = Match.objects.get()
    assert [seat.player for seat in match.seats.all()] == [child, None]
    replayed = engine.replay(record_of(match))
    assert (replayed.refused, replayed.to_move, match.focus) == (None, (0,), [])
    assert rebuild() == 0
    assert {row.student for row in Answer.objects.all()} == {child}
    entry = AuditEntry.objects.get(action=Action.ERASURE)
    assert entry.by == administrator
    assert "ben" not in serialize("json", [entry]).lower()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's files.")
@pytest.mark.django_db(transaction=True)
def test_the_name_is_gone_from_the_databases_files(make_child):
    def is_on_disk():
        database = Path(connection.settings_dict["NAME"])
        return any(
            b"Xanthippe" in path.read_bytes() for path in database.parent.glob(f"{database.name}*")
        )

    leaver = make_child(name="Xanthippe")
    assert is_on_disk()

    erase(person=leaver, by=None)

    assert not is_on_disk()


def test_someone_who_comes_back_with_old_data_is_erased_again(ben, child, tmp_path):
    (tmp_path / LEDGER).write_text(f"half-writ\n{ben.uid}")

    assert finish_erasures() == 1
    assert list(User.objects.filter(role="student")) == [child]
    assert Erased.objects.get().uid == ben.uid


@pytest.mark.django_db(transaction=True)
def test_simultaneous_erasures_leave_one_audit_entry(administrator, ben, shared):
    together = Barrier(3, timeout=60)

    def erase_ben(_):
        try:
            person = User.objects.get(username="ben")
            together.wait()
            erase(person=person, by=administrator)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(erase_ben, range(3)))

    assert AuditEntry.objects.filter(action=Action.ERASURE).count() == 1
    assert not User.objects.filter(username="ben").exists()


def test_a_shorter_period_that_would_erase_someone_asks_first(client, administrator, school, ben):
    long_ago = timezone.localdate() - timedelta(days=99)
    User.objects.filter(pk=ben.pk).update(is_active=False, archived_on=long_ago)
    client.force_login(administrator)

    assert "1 person left longer ago" in client.post("/school/retention/", {"months": 3}).text
    school.refresh_from_db()
    assert school.retention_months == 12

    client.post("/school/retention/", {"months": 3, "confirmed": "on"})
    school.refresh_from_db()
    assert school.retention_months == 3


def test_people_from_before_the_random_ids_each_get_their_own(db, tmp_path):
    with sqlite_file(tmp_path / "old.sqlite3") as alias:
        old = MigrationExecutor(connections[alias]).migrate([("school", "0002_rosters")]).apps
        school = old.get_model("school", "School").objects.using(alias).create()
        for username in "ab":
            old.get_model("school", "User").objects.using(alias).create(
                school=school, username=username
            )
        call_command("migrate", "school", database=alias, verbosity=0, skip_checks=True)
        assert len(set(User.objects.using(alias).values_list("uid"))) == 2


def test_an_erased_partner_is_not_taken_for_the_computer(client, teacher, child, ben, shared):
    erase(person=ben, by=None)
    client.force_login(teacher)
    text = client.get(f"/students/{child.username}/matches/").text
    assert ("Friend" in text, "Robot" in text) == (True, False)
    assert {entry.who for entry in Review(shared).asides} == {"Friend"}


def test_erasing_warns_of_the_offices_list(client, administrator, ben):
    client.force_login(administrator)
    assert "still in the office’s class list" in client.get("/students/ben/erase/").text
