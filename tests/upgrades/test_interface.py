import pytest

from tests.upgrades.interface import interface
from tests.upgrades.releases import INTERFACE, RELEASES


def test_a_release_is_kept():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_every_released_route_field_flag_setting_and_migration_is_still_there(release):
    released = (release / INTERFACE).read_text().splitlines()

    kinds = {line.split()[0] for line in released}
    assert kinds >= {"api", "command", "migration", "route", "setting"}
    assert sorted(set(released) - set(interface())) == []
