import os
from datetime import UTC, datetime, timedelta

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


def test_they_can_be_turned_off_and_other_backups_still_expire(folder, settings):
    settings.KEEP_BACKUPS = 0
    for name, days in ("before-restore-old.zip", 31), ("before-restore-new.zip", 1), ("mine", 99):
        (folder / name).touch()
        os.utime(folder / name, ((datetime.now(UTC) - timedelta(days)).timestamp(),) * 2)

    nightly()

    assert sorted(path.name for path in folder.iterdir()) == ["before-restore-new.zip", "mine"]
