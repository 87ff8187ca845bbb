import os
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from flipsum.tasks import nightly

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def folder(settings, tmp_path):
    settings.BACKUP_DIR, settings.KEEP_BACKUPS = tmp_path, 2
    return tmp_path


def test_one_backup_is_made_each_day_and_the_latest_are_kept(folder, school, time_machine):
    for day, hour in (1, 9), (1, 15), (2, 9), (2, 23), (2, 23):
        time_machine.move_to(datetime(2030, 7, day, hour, tzinfo=UTC), tick=False)
        nightly()

    # 23:00 UTC is the next day in London in July.
    names = ["nightly-20300702-090000.zip", "nightly-20300702-230000.zip"]
    assert sorted(path.name for path in folder.iterdir()) == names


def made(folder, **days_ago):
    for name, days in days_ago.items():
        path = folder / f"{name.replace('_', '-')}.zip"
        path.touch()
        os.utime(path, ((datetime.now(UTC) - timedelta(days)).timestamp(),) * 2)


def test_they_can_be_turned_off_and_then_every_automatic_backup_expires(folder, settings):
    settings.KEEP_BACKUPS = 0
    made(folder, before_old=31, before_new=1, nightly_old=31, nightly_new=29, mine=99)

    nightly()

    assert sorted(path.stem for path in folder.iterdir()) == ["before-new", "mine", "nightly-new"]


def test_one_that_would_fill_the_disk_waits_for_room(folder, monkeypatch, caplog):
    made(folder, before_old=31, nightly_0=40)

    with monkeypatch.context() as patch:
        patch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=100_000))
        nightly()

    assert [path.stem for path in folder.iterdir()] == ["nightly-0"]
    assert "too little free disk" in caplog.text
    nightly()
    assert len(list(folder.iterdir())) == 2
