import csv
import io
import json
from datetime import date

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook
from ralph.models.xapi.base.statements import BaseXapiStatement

from analytics.services import analyse_now
from dashboards.exports import spreadsheets
from flipsum.cli import main
from games.services import create_match, stop_match
from school import audit
from school.archive import archive_person
from school.models import Action, School
from tests.analytics.playing import KNOWN, MISSES, answer, move, play


@pytest.fixture
def download(client, teacher, school_class, child):
    answer(child, *KNOWN, *MISSES)
    client.force_login(teacher)

    def get(name, **dates):
        analyse_now()
        reply = client.get(f"/classes/{school_class.pk}/exports/{name}", dates)
        assert reply.streaming
        return b"".join(reply.streaming_content)

    return get


def rows_of(content, ending="csv"):
    if ending == "csv":
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    header, *rows = load_workbook(io.BytesIO(content)).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_analyse_reads_the_answers_and_finds_the_same_fact(download, child, tmp_path, ending):
    for game in "subtracting", "bigger-one-place":
        play(child, game, moves=12)
    path = tmp_path / f"answers.{ending}"
    path.write_bytes(download(path.name))

    printed = json.loads(CliRunner().invoke(main, ["analyse", str(path)]).stdout)

    others = rows_of(download(f"other-answers.{ending}"), ending)
    assert printed["learners"]["ana"]["often_missed"] == ["7+5"]
    assert len(printed["predictions"]) + len(others) == child.answers.count()
    assert {row["skill"] for row in others} == {"naming-numbers", "comparing"}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-cmd|x", "@SUM(A1)", " =1", "\t1", "\uff1d1"])
def test_a_name_that_is_a_formula_stays_text(name):
    (row,) = rows_of(b"".join(spreadsheets.as_csv(["name"], [[name]])))
    book = load_workbook(io.BytesIO(b"".join(spreadsheets.as_xlsx(["name"], [[name]]))))

    assert row["name"] == f"'{name}"
    assert (book.active["A2"].value, book.active["A2"].data_type) == (name, "s")


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_summary_has_each_child_as_typed(download, make_child, ending):
    make_child(name='<b>Zoë</b>, "مريم"')

    rows = {row["name"]: row for row in rows_of(download(f"summary.{ending}"), ending)}

    assert rows.keys() == {"Ana", '<b>Zoë</b>, "مريم"'}
    assert (int(rows["Ana"]["answers"]), int(rows["Ana"]["right"])) == (25, 20)
    assert "often misses 7+5" in rows["Ana"]["findings"]


def test_rows_past_a_sheets_limit_go_on_to_another(monkeypatch):
    monkeypatch.setattr(spreadsheets, "ROWS_TO_A_SHEET", 2)

    content = b"".join(spreadsheets.as_xlsx(["n"], [[n] for n in range(4)]))

    sheets = [list(sheet.values) for sheet in load_workbook(io.BytesIO(content))]
    assert sheets == [[("n",), (0,), (1,)], [("n",), (2,), (3,)]]


def test_moves_name_no_child_from_another_class(download, child, make_child):
    match = create_match(game="adding", options={}, players=[child, make_child(classes=[])])
    move(match, 0, "goal", 3)
    move(match, 1, "goal", 4)

    rows = [row for row in rows_of(download("moves.csv")) if row["match"] == str(match.pk)]

    assert [(row["learner"], row["verb"], row["value"]) for row in rows] == [
        ("ana", "goal", "3"),
        ("", "goal", "4"),
    ]


def test_dates_narrow_an_export_and_each_is_in_the_audit_log(download, school, teacher):
    assert rows_of(download("answers.csv", since=date(2001, 1, 1), until=date(2001, 2, 1))) == []

    entry = school.audit_entries.get(action=Action.EXPORT)
    assert (entry.by, entry.kind, entry.counts) == (teacher, "answers-csv", {"students": 1})


def test_xapi_statements_pass_an_independent_validator(download, child):
    stop_match(match=play(child, moves=10))
    play(child, "bigger-one-place", moves=99)

    content = download("xapi.json")

    statements = [BaseXapiStatement.model_validate(each) for each in json.loads(content)]
    verbs = [str(statement.verb.id).rpartition("/")[2].strip("'") for statement in statements]
    assert verbs.count("answered") == child.answers.count()
    assert verbs[-2:] == ["terminated", "completed"]
    assert len({statement.id for statement in statements}) == len(statements)
    assert b'"ana"' not in content.lower()
    assert download("xapi.json") == content


@pytest.fixture
def xapi_at(download, client, settings):
    settings.ALLOWED_HOSTS = ["*"]

    def get(host):
        client.defaults["HTTP_HOST"] = host
        return json.loads(download("xapi.json"))

    return get


def home_pages(statements):
    return {each["actor"]["account"]["homePage"] for each in statements}


@pytest.mark.parametrize("url", ["", "https://hill.test"])
def test_xapi_statements_stay_the_same_wherever_they_are_fetched(xapi_at, settings, url):
    settings.SITE_URL = url
    first = xapi_at("10.0.0.2:8000")
    assert home_pages(first) == {url or "https://flipsum.invalid"}
    assert {each["version"] for each in first} == {"1.0.0"}

    assert xapi_at("flipsum.test") == first
    settings.SITE_URL = "https://moved.test"
    assert xapi_at("moved.test") == first


def test_and_after_a_return_to_data_from_before_the_first_export(xapi_at, school):
    first = xapi_at("10.0.0.2:8000")
    School.objects.update(xapi_address="")
    school.audit_entries.all()._raw_delete("default")

    assert xapi_at("10.0.0.9:8000") == first


def test_a_school_that_exported_with_0_1_0_keeps_its_actors(xapi_at, school, settings):
    audit.record(school=school, action=Action.EXPORT, by=None, kind="xapi-json")

    assert home_pages(xapi_at("10.0.0.2:8000")) == {"http://10.0.0.2:8000"}
    assert home_pages(xapi_at("flipsum.test")) == {"http://10.0.0.2:8000"}
    settings.XAPI_URL = "http://10.0.0.1:8000"
    assert home_pages(xapi_at("flipsum.test")) == {"http://10.0.0.1:8000"}


@pytest.mark.parametrize("table", ["summary", "answers", "facts"])
def test_rows_give_the_class_the_schools_id_and_whether_the_child_has_left(
    download, client, administrator, child, table
):
    def about(content):
        return {(row["class"], row["school_id"], row["has_left"]) for row in rows_of(content)}

    child.roster_ids.create(school=child.school, key="student:004511")
    assert about(download(f"{table}.csv")) == {("Oak", "004511", "0")}
    archive_person(person=child, by=None)
    client.force_login(administrator)
    reply = client.get(f"/school/exports/{table}.csv")
    assert about(b"".join(reply.streaming_content)) == {("Oak", "004511", "1")}
