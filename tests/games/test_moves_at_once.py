from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.engine import Move
from games.models import Match
from games.services import Computer, StaleVersionError, make_move
from tests.games.seats import match_in_order

SENDERS = 6


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("keys", "accepted"), [("abcdef", 1), ("aaaaaa", SENDERS)])
def test_of_moves_sent_at_once_on_one_version_only_one_counts(child, keys, accepted):
    match = match_in_order([child, Computer()])
    all_have_read = Barrier(SENDERS, timeout=60)

    def send(goal):
        try:
            own = Match.objects.get(pk=match.pk)
            all_have_read.wait()
            return make_move(match=own, move=Move(0, "goal", goal), version=0, key=keys[goal])
        except StaleVersionError:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(SENDERS) as pool:
        views = [view for view in pool.map(send, range(SENDERS)) if view]

    assert [view.version for view in views] == [2] * accepted
    assert list(match.log.values_list("actor", flat=True)) == ["child", "computer"]
