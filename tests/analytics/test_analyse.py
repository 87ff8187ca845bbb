import io
import json
import os
import subprocess
import sys
import zipfile
from datetime import date, datetime

import pytest
from click.testing import CliRunner
from openpyxl import Workbook

from analytics.files import sheets, table
from analytics.files.table import read_table
from analytics.model import Answer, Learner, predict, update
from common.spreadsheets import archives
from flipsum.cli import main

CLEAN = "learner,a,op,b,given\nZoë,5,+,7,11\nana,9,-,4,5\nZoë,3,+,2,5\n"
MEANING = {
    "Zoë": [Answer("7+5", False, 11), Answer("3+2", True, 5)],
    "ana": [Answer("9-4", True, 5)],
}
MISSES = "".join(f"<b>ana</b>,{a},+,{b},{a + b}\n" for a in range(4) for b in range(5, 10))
MISSES = "learner,a,op,b,given\n" + MISSES + "<b>ana</b>,5,+,7,11\n" * 5


@pytest.fixture
def analyse(tmp_path):
    def run(contents, *options):
        path = tmp_path / "answers"
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return CliRunner().invoke(main, ["analyse", str(path), *options], catch_exceptions=False)

    return run


def read(contents, **options):
    data = contents.encode() if isinstance(contents, str) else contents
    return {name: h.answers for name, h in read_table(io.BytesIO(data), **options).items()}


def workbook(**tables):
    book, file = Workbook(), io.BytesIO()
    for title, rows in tables.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_each_row_is_predicted_from_that_learners_earlier_rows(analyse):
    new = Learner()
    assert json.loads(analyse(CLEAN).stdout)["predictions"] == pytest.approx(
        [predict(new, "7+5"), predict(new, "9-4"), predict(update(new, MEANING["Zoë"][0]), "3+2")]
    )


def test_findings_are_listed_for_each_learner(analyse):
    assert json.loads(analyse(MISSES + "bo,1,+,1,2").stdout)["learners"] == {
        "<b>ana</b>": {"often_missed": ["7+5"], "patterns": []},
        "bo": {"often_missed": [], "patterns": []},
    }


@pytest.mark.parametrize(
    "contents",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("learner,a,op,b,given", " Learner ,A,Op,B,GIVEN"),
        "Oak class; a test, week 2\n\n" + CLEAN.replace("\nana", "\n,,,,\n\nana"),
        CLEAN.replace("7,11", "7.0,11.00").replace("-", "−").replace("+", "'+"),
        CLEAN.replace("ë,3", "e\u0308 ,3"),
        CLEAN.replace("Zoë", "\x1b[32mZoë\x1b[0m", 1),
        CLEAN.replace("\nana", "\nlearner,a,op,b,given\nana"),
        workbook(
            Notes=[["Nothing here"]],
            Monday=[["Title"], [], ["Learner", "A", "Op", "B", "Given"], ["Zoë", 5, "+", 7.0, 11]],
            Friday=[line.split(",") for line in CLEAN.splitlines() if ",11" not in line],
        ),
    ],
    ids=lambda contents: repr(contents[:4]),
)
def test_a_table_reads_the_same_however_it_was_saved(contents):
    assert read(contents) == MEANING


def test_correct_can_stand_for_given():
    rows = "".join(f"ana,7,+,5,{cell}\n" for cell in ("TRUE", "false", "1.0", "0"))
    answers = read("learner,a,op,b,correct\n" + rows)["ana"]
    assert [answer.right for answer in answers] == [True, False, True, False]


@pytest.mark.parametrize(
    "at",
    [
        "2025-03-31T09:05:00+01:00",
        "31/03/2025 09:05",
        "3/31/25 9:05 AM",
        "31.3.2025",
        "31 March 2025",
        "45747.38",
        "1743411900",
        datetime.fromisoformat("2025-03-31 09:05"),
    ],
)
def test_dates_are_read_in_the_usual_spellings(at):
    rows = [["learner", "a", "op", "b", "given", "at"], ["ana", 1, "+", 1, 2, at]]
    assert read(workbook(Sums=rows))["ana"][0].day == date(2025, 3, 31).toordinal()


def test_an_ambiguous_date_is_settled_by_another_date_or_by_the_user(analyse):
    contents = "learner,a,op,b,given,at\nana,1,+,1,2,03/04/2025\n"
    assert "--day-first or --month-first" in analyse(contents).stderr
    assert read(contents, day_first=True)["ana"][0].day == date(2025, 4, 3).toordinal()
    assert read(contents + "ana,1,+,1,2,03/20/2025")["ana"][0].day == date(2025, 3, 4).toordinal()


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "No header"),
        ("learner,a,b\n", "Line 1: the header has no column 'op' and no 'given' or 'correct'"),
        ("learner,a,op,b,given,A\n", "column 'a' twice"),
        (CLEAN + "\nbo,seven,+,5,12", "Line 6, column 'a': 'seven' is not a number"),
        (CLEAN + "bo,7,x,5,35", "Line 5, column 'op': 'x' is not + or -"),
        (CLEAN + "bo,7.5,+,5,12", "Line 5, column 'a': '7.5' is not a whole number"),
        (CLEAN + "bo,7,+,1000,12", "Line 5, column 'b': '1000' is not a number from 0 to 999"),
        (CLEAN + "bo,5,-,7,2", "Line 5, column 'b': 5 - 7 is below zero"),
        (CLEAN + "bo,7,+,5", "Line 5, column 'given': there is no answer"),
        (CLEAN + ",7,+,5,12", "Line 5, column 'learner'"),
        (CLEAN + "bo,7,+,5,12,0", "Line 5, column 6: the header has only 5"),
        (CLEAN + '"bo,7,+,5,12\nbo,1,+,1,2', "Line 5: a quotation mark"),
        ("learner,a,op,b,given,correct\nbo,7,+,5,11,1", "'1' does not fit 11 for 7+5"),
        ("learner,a,op,b,given,at\nbo,7,+,5,12,2025-02-30", "Line 2, column 'at'"),
        (workbook(Oak=[["learner", "a", "op", "b", "correct"], ["bo", 7, "+", 5, 2]]), "', row 2"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        (b"\x81\x8d\xff", "not text"),
    ],
)
def test_bad_input_is_named_with_its_cause(analyse, contents, message):
    result = analyse(contents)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_input_past_a_limit_is_refused(analyse, monkeypatch):
    monkeypatch.setattr(table, "MAX_ROWS", 2)
    monkeypatch.setattr(sheets, "MAX_BYTES", 1000)
    monkeypatch.setattr(archives, "MAX_UNPACKED", 1000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 2000)
    assert "over 2 answers" in analyse(CLEAN).stderr
    assert "over the limit" in analyse(" " * 2000).stderr
    assert "unpacks to over" in analyse(packed.getvalue()).stderr


def test_the_report_needs_no_site_and_keeps_names_as_text(tmp_path):
    (tmp_path / "answers.csv").write_text(MISSES)
    subprocess.run(
        [sys.executable, "-m", "flipsum", "analyse", "answers.csv", "--report", "report.html"],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], "FLIPSUM_DATA_DIR": str(tmp_path / "data")},
        capture_output=True,
        check=True,
    )
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;ana&lt;/b&gt;</a> often misses 7+5" in page
    assert "Said 11 for 7+5, 5 times of 5" in page
    assert '<td class="needs-help" title="Needs help">7+5</td>' in page
    assert not (tmp_path / "data").exists()


def test_the_report_never_overwrites_the_table(analyse, tmp_path):
    assert analyse(CLEAN, "--report", str(tmp_path / "answers")).exit_code == 1
    assert (tmp_path / "answers").read_bytes() == CLEAN.encode()


def test_the_report_replaces_an_earlier_one_and_no_other_file(analyse, tmp_path):
    report, letter = tmp_path / "report.html", tmp_path / "letter.html"
    letter.write_text("<!doctype html><title>Dear parents</title>")

    assert [analyse(CLEAN, "--report", str(report)).exit_code for _ in range(2)] == [0, 0]
    assert "is not a report" in analyse(CLEAN, "--report", str(letter)).stderr
    assert "Dear parents" in letter.read_text()


def test_a_table_with_seconds_gives_fluency(analyse, tmp_path):
    rows = "ana,7,+,5,12,2\nana,8,+,6,14,9\n" * 4 + "ana,4,+,3,7,2\nbo,1,+,1,2,\n"
    report = tmp_path / "report.html"
    result = analyse("learner,a,op,b,given,seconds\n" + rows, "--report", str(report))
    found = {name: each["fluency"] for name, each in json.loads(result.stdout)["learners"].items()}
    assert found == {"ana": {"7+5": "recalled", "8+6": "worked-out"}, "bo": {}}
    assert 'title="Practising · Worked out">8+6<' in report.read_text()


def test_times_that_an_export_marks_as_the_servers_give_no_fluency(analyse):
    rows = "ana,7,+,5,12,2,device\nana,4,+,3,7,2,\nana,8,+,6,14,9,server\n" * 4
    result = analyse("learner,a,op,b,given,seconds,timed_by\n" + rows)
    assert set(json.loads(result.stdout)["learners"]["ana"]["fluency"]) == {"7+5", "4+3"}


TIMED = "learner,a,op,b,given,at\n"


@pytest.mark.parametrize(
    "times",
    [
        ["2026-01-05", "2026-01-06", "2026-01-07"],
        ["2026-01-05 09:00:00", "2026-01-05 09:00:00.5", "2026-01-05 10:00"],
        ["2026-01-05T10:00+02:00", "2026-01-05T09:00Z", "2026-01-05T05:00-05:00"],
        ["1/15/26 9:05 AM", "1/15/26 12:05 PM", "1/15/26 1:05 PM"],
        ["31.12.2025 09:00", "01.01.2026 08:00", "1 Jan 2026 08:01"],
        ["45747.38", "45747.39", "45748"],
        ["2", "9", "10"],
    ],
)
@pytest.mark.parametrize("order", [(2, 1, 0), (1, 2, 0)])
def test_answers_are_taken_in_time_order_and_predictions_stay_with_their_rows(
    analyse, times, order
):
    rows = [f"ana,7,+,5,{given},{at}\n" for given, at in zip((10, 11, 12), times, strict=True)]
    shuffled = TIMED + "".join(rows[each] for each in order)
    assert [answer.given for answer in read(shuffled)["ana"]] == [10, 11, 12]
    in_order = json.loads(analyse(TIMED + "".join(rows)).stdout)["predictions"]
    assert json.loads(analyse(shuffled).stdout)["predictions"] == [in_order[i] for i in order]


def test_one_days_rows_run_the_way_that_the_file_does():
    rows = ["ana,7,+,5,10,2026-01-05", "ana,7,+,5,11,2026-01-05", "ana,7,+,5,12,2026-01-06"]
    for each in rows, rows[::-1], [rows[0], "ana,7,+,5,11,", rows[2]]:
        assert [answer.given for answer in read(TIMED + "\n".join(each))["ana"]] == [10, 11, 12]


def test_a_repeated_timed_row_counts_once_and_keeps_its_prediction(analyse):
    row = "ana,7,+,5,11,2026-01-05 09:00\n"
    contents = TIMED + row + "ana,1,+,1,2,2026-01-05 09:01\n" + row
    result = analyse(contents)
    first, _, again = json.loads(result.stdout)["predictions"]
    assert (first, len(read(contents)["ana"])) == (again, 2)
    assert "counted once" in result.stderr


@pytest.mark.parametrize(
    "rows",
    [
        "ana,7,+,5,11,2026-01-05\n" * 2,
        "ana,7,+,5,11,2026-01-05 00:00:00\n" * 2,
        "ana,7,+,5,11,\n" * 2,
        "ana,7,+,5,11,2026-01-05 09:00\nana,5,+,7,11,2026-01-05 09:00",
        "ana,7,+,5,11,2026-01-05 09:00\nana,7,+,5,12,2026-01-05 09:00",
    ],
)
def test_rows_that_may_be_two_answers_stay_two(rows):
    assert len(read(TIMED + rows)["ana"]) == 2


@pytest.mark.parametrize(
    "units", ["name,number,+ or -,number,number", ",(0-999),,(0-999),", "-,-,-,-,-"]
)
@pytest.mark.parametrize("total", ["Total,17,,13,21", "Average:,5.7,,4.3,7", ",Summe,,,21"])
def test_rows_of_units_and_totals_are_passed_over(units, total):
    assert read(CLEAN.replace("\n", f"\n{units}\n", 1) + total) == MEANING


def test_right_and_wrong_can_be_words():
    words = ("CORRECT", "Right", "vrai", "INCORRECT", "wrong", "HINT")
    answers = read("learner,a,op,b,correct\n" + "".join(f"ana,7,+,5,{w}\n" for w in words))["ana"]
    assert [answer.right for answer in answers] == [True] * 3 + [False] * 3


@pytest.mark.parametrize("total", [",,,,1", "ana total,,,,1", "Class mean,,,,1", "1 rows,,,,"])
def test_a_total_needs_no_usual_label(total):
    answers = read(f"learner,a,op,b,correct\nana,7,+,5,fail\n{total}\n")["ana"]
    assert [answer.right for answer in answers] == [False]


def test_a_file_with_no_answers_says_so(analyse):
    result = analyse("learner,a,op,b,given\n")
    assert json.loads(result.stdout) == {"predictions": [], "learners": {}}
    assert "holds no answers" in result.stderr


def test_another_code_page_can_be_named(analyse):
    contents = CLEAN.replace("Zoë", "Łucja").encode("cp1250")
    assert "Łucja" in json.loads(analyse(contents, "--encoding", "windows-1250").stdout)["learners"]
    assert "not an encoding" in analyse(contents, "--encoding", "hex").stderr


def test_two_spellings_of_a_learner_are_pointed_out(analyse):
    assert "'ana' and 'Ana.' count as two learners" in analyse(CLEAN + "Ana.,1,+,1,2").stderr
