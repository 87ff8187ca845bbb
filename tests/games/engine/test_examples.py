import json
from pathlib import Path

import pytest
from msgspec import json as fast_json

from games.engine import replay

LINES = (Path(__file__).parent / "examples.jsonl").read_text().splitlines()


@pytest.mark.parametrize(
    "case", [json.loads(line) for line in LINES], ids=lambda case: case["name"]
)
def test_example_gives_its_expected_result(case):
    result = json.loads(fast_json.encode(replay(case)))

    assert {key: result[key] for key in case["expect"]} == case["expect"]
