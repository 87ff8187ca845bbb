import threading
from uuid import uuid4

import pytest
from kombu.exceptions import OperationalError

from analytics import batching
from benchmarks.site import eventually


@pytest.fixture(autouse=True)
def _gathering(settings, monkeypatch):
    settings.ANALYSIS_BATCH_SECONDS = 0.01
    monkeypatch.setattr(batching, "RETRY_SECONDS", 0)


def test_moves_do_not_wait_for_the_broker_and_are_gathered_meanwhile():
    sent, is_sending, broker_answers = [], threading.Event(), threading.Event()

    def send(match_ids):
        is_sending.set()
        broker_answers.wait(60)
        sent.append(sorted(match_ids))

    batcher, (first, second, third) = batching.TaskBatcher(send), (uuid4() for _ in range(3))
    batcher.add(first)
    assert is_sending.wait(60)
    for match in (second, third, second):
        batcher.add(match)
    assert sent == []
    broker_answers.set()
    eventually(lambda: len(sent) == 2)
    assert sent == [[str(first)], sorted([str(second), str(third)])]


def test_tasks_are_sent_again_after_the_broker_has_refused_one():
    tries = []

    def send(match_ids):
        tries.append(match_ids)
        if len(tries) == 1:
            raise OperationalError("Connection refused")

    batcher, match = batching.TaskBatcher(send), uuid4()
    batcher.add(uuid4())
    eventually(lambda: tries)
    batcher.add(match)
    assert eventually(lambda: tries[1:]) == [[str(match)]]
