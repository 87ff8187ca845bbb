import asyncio

import pytest
from django.db import OperationalError, connections

from games.live import counters
from games.live import watcher as watching
from games.live.presence import is_open
from games.live.screens import Screen
from games.models import Presence
from games.services import Computer
from tests.games.together.tables import sit


@pytest.fixture
def watch(transactional_db, monkeypatch):
    """Listen for a screen until it has heard its counters, and its presence has been marked."""
    for name in ("READ_SECONDS", "MARK_SECONDS", "RETRY_SECONDS"):
        monkeypatch.setattr(watching, name, 0.01)

    def was_seen(screen):
        try:
            return Presence.objects.get(pk=screen.student).seen_at
        finally:
            connections.close_all()

    async def listen(screen):
        watcher = watching.Watcher()
        watcher.start()
        async with asyncio.timeout(60):
            with watcher.listening(screen) as listener:
                while not (listener.counters and await asyncio.to_thread(was_seen, screen)):
                    await asyncio.sleep(0.01)
        watcher.stop()
        return listener.counters

    # The watcher's threads would otherwise keep the test database open.
    monkeypatch.setitem(connections["default"].settings_dict, "CONN_MAX_AGE", 0)
    return lambda screen: asyncio.run(listen(screen))


def test_an_open_screen_hears_its_counters_and_is_kept_present(watch, child):
    match = sit(child, Computer())
    Presence.objects.create(student=child, lobby=3)
    seat = match.seats.get(player=child)
    assert watch(Screen(child.pk, match.pk, (seat.pk,))) == {"table": 0, "lesson": 0, "lobby": 3}
    assert is_open(Presence.objects.get().seen_at)


def test_the_watcher_outlives_a_database_error(watch, child, monkeypatch, caplog):
    def fail_once(screens):
        monkeypatch.setattr(watching, "read_counters", counters.read_counters)
        raise OperationalError

    monkeypatch.setattr(watching, "read_counters", fail_once)
    Presence.objects.create(student=child)
    assert watch(Screen(child.pk)) == {"lesson": 0, "lobby": 0}
    assert "could not reach the database" in caplog.text


def test_a_counter_that_is_read_late_never_goes_back():
    listener = watching.Listener(Screen())
    listener.hear({"table": 5})
    listener.changed.clear()
    listener.hear({"table": 4})
    assert (listener.counters, listener.changed.is_set()) == ({"table": 5}, False)
