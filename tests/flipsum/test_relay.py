import threading

import pytest

from flipsum.serving.relay import Relay


def test_one_thread_does_quick_jobs_in_order():
    relay, order = Relay(4, seconds=600), []

    def work(number):
        order.append(number)
        return threading.get_ident()

    assert len(set(relay.map(work, range(50), timeout=60))) == 1
    assert order == list(range(50))


def test_long_jobs_hold_nobody_up_and_their_threads_are_used_again():
    relay, all_in = Relay(4, seconds=0.02), threading.Barrier(4, timeout=60)
    for _ in range(2):
        assert sorted(relay.map(lambda _: all_in.wait(), range(4), timeout=60)) == [0, 1, 2, 3]


def test_an_error_goes_to_the_caller_and_the_next_job_runs():
    relay = Relay(1, seconds=600)
    with pytest.raises(ZeroDivisionError):
        relay.submit(divmod, 1, 0).result(60)
    assert relay.submit(divmod, 7, 2).result(60) == (3, 1)
