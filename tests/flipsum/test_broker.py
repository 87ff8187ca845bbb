import shutil
import time

import pytest
from kombu import Connection

from flipsum.backends.broker import Transport


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "queue").mkdir()
    return tmp_path / "queue"


@pytest.fixture
def connection(folder):
    options = {"data_folder_in": folder, "polling_interval": 0.01}
    with Connection("filesystem://localhost", transport=Transport, transport_options=options) as to:
        yield to


@pytest.fixture
def queue(connection):
    return connection.SimpleQueue("jobs", no_ack=True)


def test_messages_arrive_in_order_and_a_half_written_one_is_passed_over(folder, queue):
    (folder / "0_killed.draft").write_text('{"bo')
    for number in range(20):
        queue.put(number)

    assert [queue.get_nowait().payload for _ in range(20)] == list(range(20))


@pytest.mark.parametrize("damage", [b"", b'{"bo', bytes(200), b"\xff\xfe", b"{}", b"7"])
def test_a_damaged_message_is_dropped_and_the_next_arrives(folder, queue, damage, caplog):
    (folder / "0_power-cut.jobs.msg").write_bytes(damage)
    queue.put("whole")

    assert queue.get_nowait().payload == "whole"
    assert list(folder.iterdir()) == []
    assert "damaged" in caplog.text


def test_a_folder_that_is_deleted_is_made_again(folder, queue):
    shutil.rmtree(folder)

    with pytest.raises(queue.Empty):
        queue.get_nowait()
    queue.put("after")

    assert queue.get_nowait().payload == "after"


def test_messages_are_all_that_is_written(tmp_path, folder, connection, monkeypatch):
    """Kombu's own table of queues is a file that a full disk leaves empty, which stops workers."""
    monkeypatch.chdir(tmp_path)

    connection.SimpleQueue("another").put(1)

    assert [path.suffix for path in tmp_path.rglob("*.*")] == [".msg"]


def test_an_idle_worker_does_not_sleep_through_a_request_to_stop(connection, queue, monkeypatch):
    naps = []
    monkeypatch.setattr(
        "kombu.transport.virtual.base.sleep", lambda seconds: time.sleep(naps.append(1) or seconds)
    )
    queue.consumer.consume()

    with pytest.raises(TimeoutError):
        connection.drain_events(timeout=2)

    assert len(naps) <= 1
