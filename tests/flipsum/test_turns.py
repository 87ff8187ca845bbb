import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.site import eventually
from flipsum.turns import Turns


def test_threads_go_one_at_a_time_in_the_order_that_they_came():
    turns, order = Turns(60), []

    def work(number):
        with turns.take():
            order.append(number)

    with ThreadPoolExecutor(5) as threads, turns.take():
        for number in range(5):
            threads.submit(work, number)
            eventually(lambda number=number: len(turns._queue) == number + 2)
        assert order == []
    assert order == [0, 1, 2, 3, 4]


def test_work_that_outlasts_its_turn_holds_nobody_up():
    turns, all_in = Turns(0.01), threading.Barrier(4, timeout=60)

    def work(_):
        with turns.take():
            return all_in.wait()

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(work, range(4))) == [0, 1, 2, 3]
    assert not turns._queue


def test_an_error_ends_the_turn():
    turns = Turns(60)
    with pytest.raises(ZeroDivisionError), turns.take():
        raise ZeroDivisionError
    assert not turns._queue
