import json

import pytest
from click.testing import CliRunner

from flipsum.cli import main

GOOD = json.dumps({"game": "fifty-or-under", "players": 2, "moves": [[0, "push", 9]]})
MEGABYTE = 1024 * 1024


@pytest.fixture
def replay(tmp_path):
    def run(content):
        path = tmp_path / "records.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        result = CliRunner().invoke(main, ["replay", str(path)], catch_exceptions=False)
        return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_record_prints_one_line(replay, encoding, newline):
    status, lines = replay(newline.join([GOOD, "", GOOD]).encode(encoding))

    assert status == 0
    assert [(line["scores"], line["to_move"]) for line in lines] == [([9, 0], [1])] * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"game": ', "not JSON"),
        (b"\xff\x00\xfe", "not JSON"),
        (b"[1, 2]", "JSON object"),
        (b'{"game": "\\ud800"}', "no game"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too many digits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_line_is_named_and_the_rest_are_replayed(replay, line, cause):
    status, lines = replay(b"\n".join([GOOD.encode(), b"", line, GOOD.encode()]))

    assert status == 1
    assert lines[1]["error"].startswith("Line 3: ")
    assert cause in lines[1]["error"]
    assert lines[0] == lines[2]


def test_no_depth_of_nesting_escapes_as_a_traceback(replay):
    depths = range(800, 1020)

    _, lines = replay("".join(f'{{"game": {"[" * n}{"]" * n}}}\n' for n in depths))

    assert ["error" in line for line in lines] == [True] * len(depths)


def test_refused_move_fails_the_run_and_says_why(replay):
    status, [line] = replay(GOOD.replace("[0,", "[1,"))

    assert (status, line["refused"], line["reason"]) == (1, 0, "It is not this seat's turn.")


def test_line_may_be_a_megabyte_and_no_more(replay):
    lengths = MEGABYTE, MEGABYTE + 1, 3 * MEGABYTE, 0

    status, lines = replay("\n".join(GOOD.ljust(length) for length in lengths))

    assert status == 1
    assert [line.get("error") for line in lines] == [
        None,
        "Line 2: The line is longer than 1 MB.",
        "Line 3: The line is longer than 1 MB.",
        None,
    ]


def test_an_endless_line_is_refused_and_given_up_on():
    result = CliRunner().invoke(main, ["replay", "/dev/zero"], catch_exceptions=False)

    assert json.loads(result.stdout) == {"error": "Line 1: The line is longer than 1 MB."}
    assert (result.exit_code, "does not seem to end" in result.stderr) == (1, True)


def test_standard_input_can_be_replayed():
    result = CliRunner().invoke(main, ["replay", "-"], input=GOOD)

    assert json.loads(result.stdout)["scores"] == [9, 0]


def test_empty_file_says_so():
    result = CliRunner().invoke(main, ["replay", "-"], input="\n")

    assert (result.stdout, result.stderr) == ("", "The file holds no records.\n")


def test_missing_file_is_named(tmp_path):
    result = CliRunner().invoke(main, ["replay", str(tmp_path / "lost.jsonl")])

    assert result.exit_code == 2
    assert "lost.jsonl" in result.stderr
