"""Whatever the file, a command gives its result or names a cause. It never raises."""

import errno
import io
import json
import shutil

import pytest
from click.testing import CliRunner
from django.db import transaction

from flipsum.cli import main, roster
from games.engine import CATALOGUE, deal
from games.engine.moves import SAYING_VERBS, Move
from school.models import SchoolClass, User
from tests.fuzzing.spoiling import VALUES, fuzzed, spoil_bytes, spoil_json, spoil_table, spoil_zip
from tests.school.rosters.making import zipped
from tests.school.rosters.test_exports import EXPORTS
from tests.school.rosters.test_limits import altered

ANSWERS = "learner,a,op,b,given,correct,at,goal,seconds,age\n" + (
    "ana,7,+,5,11,0,2025-03-31,11,2.5,6\nbo,9,-,4,5,1,31/03/2025,,,\nana,3,+,2,,1,,4,3,6\n" * 5
)
LISTS = [
    "Name,Class,DOB,Year,ID\nAna Lee,Oak,31/03/2019,2,101\nBo Ng,Oak;Ash,2019-01-02,R,102",
    "First name,Last name,Age,Grade,Role,Status\nAna,Lee,6,K,student,\nDi,Roe,,,teacher,active",
    "1. Ana Lee\n2. Bo Ng\nLee, Cy, 6",
    "Ana,Lee,6,Oak\nBo,Ng,7,Ash",
]


def run(*arguments, **how):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False, **how)


def played(chance):
    """A record of legal moves, with one option that may be odd."""
    game = chance.choice(list(CATALOGUE.values()))
    setup = deal(game.key, {}, players=chance.choice(game.players), rng=chance)
    rules, state, moves = setup.rules, setup.rules.start(), []
    while not state.over and chance.random() > 0.02:
        seat = chance.choice(rules.to_move(state))
        verb, values = chance.choice(list(rules.legal(state, seat).items()))
        if verb in SAYING_VERBS:
            values = [n for n in range(20) if not state.claim or n != state.claim.value]
        move = Move(seat, verb, chance.choice(list(values)) if values else None)
        state = rules.apply(state, move, setup.layout).state
        moves.append(move.as_list())
    record = setup.as_record() | {"moves": moves}
    if record["options"] and chance.random() < 0.3:
        record["options"][chance.choice(list(record["options"]))] = chance.choice(VALUES)
    return record


@fuzzed
def test_replay(chance):
    lines = [json.dumps(spoil_json(chance, played(chance))).encode() for _ in range(3)]
    lines[1] = spoil_bytes(chance, lines[1])

    result = run("replay", "-", input=b"\n".join(lines))

    results = [json.loads(line) for line in result.stdout.splitlines()]
    causes = [each.get("error") or each["reason"] for each in results]
    assert len(results) >= 2
    assert result.exit_code == any(causes)


@fuzzed
def test_analyse(tmp_path, chance):
    report = ["--report", tmp_path / "report.html"] if chance.random() < 0.2 else []

    result = run("analyse", "-", *report, input=spoil_table(chance, ANSWERS))

    if result.exit_code:
        assert (result.exit_code, result.stdout, result.stderr[:7]) == (1, "", "Error: ")
    else:
        assert all(0 < each < 1 for each in json.loads(result.stdout)["predictions"])


def write_roster(chance, folder):
    texts = chance.choice([*EXPORTS.values(), *({"oak.csv": text} for text in LISTS * 2)])
    files = {name: text.encode() if isinstance(text, str) else text for name, text in texts.items()}
    name = chance.choice([name for name in texts if isinstance(texts[name], str)])
    files[name] = spoil_table(chance, texts[name])
    if chance.random() < 0.1:
        del files[chance.choice(list(files))]
    if files and chance.random() < 0.3:
        files = {"export.zip": spoil_zip(chance, zipped(files))}
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder / next(iter(files)) if len(files) == 1 else folder


@fuzzed
def test_roster(school, tmp_path, monkeypatch, chance):
    monkeypatch.setattr(roster, "open_database", lambda: None)
    path = write_roster(chance, tmp_path / "roster")
    options = chance.sample(["--skip-problems", "--day-first", "--same-children"], 2)

    with transaction.atomic():
        result = run("roster", path, "--json", *options)
        stored = User.objects.count(), SchoolClass.objects.count()
        transaction.set_rollback(True)

    told = json.loads(result.stdout)
    if result.exit_code:
        assert told["problems"][0]["cause"]
        assert stored == (0, 0)
    else:
        assert stored[0] <= told["students"] + told["teachers"]


def test_a_workbook_with_a_lost_style_adds_nothing_to_the_output(db, tmp_path, monkeypatch):
    monkeypatch.setattr(roster, "open_database", lambda: None)
    path = tmp_path / "oak.xlsx"
    path.write_bytes(altered("xl/styles.xml", b'name="Normal" xfId="0"', b'name="Normal" xfId="9"'))

    assert "damaged" in json.loads(run("roster", path, "--json").stdout)["problems"][0]["cause"]
    assert run("analyse", path).stdout == ""


@pytest.mark.parametrize("command", ["replay", "analyse"])
def test_a_file_that_fails_part_way_is_one_line(command):
    class Failing(io.BytesIO):
        def read(self, size=-1):
            if size == 0:  # Click's test of whether it is binary.
                return b""
            raise OSError(errno.EIO, "Input/output error")

        readinto = read

    result = run(command, "-", input=Failing())

    assert (result.exit_code, result.stderr) == (1, "Error: [Errno 5] Input/output error\n")
