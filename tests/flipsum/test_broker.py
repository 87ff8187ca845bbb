from kombu import Connection

from flipsum.broker import Transport


def test_messages_arrive_in_order_and_a_half_written_one_is_passed_over(tmp_path):
    folders = {"data_folder_in": tmp_path, "data_folder_out": tmp_path}
    options = {**folders, "control_folder": tmp_path / "control"}
    (tmp_path / "0_killed.draft").write_text('{"bo')

    with Connection("filesystem://localhost", transport=Transport, transport_options=options) as to:
        queue = to.SimpleQueue("jobs")
        for number in range(20):
            queue.put(number)

        assert [queue.get_nowait().payload for _ in range(20)] == list(range(20))
