import json

import pytest
from click.testing import CliRunner

from flipsum.cli import main, roster
from school.first_run import create_first_school, setup_code
from school.models import School, User

LIST = "Name,Class,Age\nAna,Oak,6\nBo,Ash,\n"
COUNTS = {"students": 2, "teachers": 0, "classes": 2, "enrolments": 2, "problems": [], "new": 2}
COUNTS["people"] = [
    {"name": "Ana", "role": "student", "classes": ["Oak"]},
    {"name": "Bo", "role": "student", "classes": ["Ash"]},
]


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    monkeypatch.setattr(roster, "open_database", lambda: None)

    def run_(contents, *options):
        data = contents.encode() if isinstance(contents, str) else contents
        (tmp_path / "list.csv").write_bytes(data)
        arguments = ["roster", str(tmp_path), *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run_


def test_a_dry_run_prints_the_counts_and_changes_nothing(run):
    result = run(LIST, "--dry-run", "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, COUNTS)
    assert "list.csv, row 3: Bo has no age or school year" in result.stderr
    assert not School.objects.exists()


def test_the_first_import_makes_the_school_that_the_set_up_link_takes_over(run):
    School.objects.create(name="Demo", is_simulated=True)
    assert json.loads(run(LIST, "--json", "--year", "Year 3").stdout) == COUNTS
    head = User(username="head")
    create_first_school(code=setup_code(), name="Hill", time_zone="UTC", administrator=head)
    assert [(c.name, c.age) for c in head.school.people.exclude(pk=head.pk)] == [
        ("Ana", 6),
        ("Bo", 7),
    ]


def test_one_of_several_schools_must_be_named(run, school, other_administrator):
    assert json.loads(run(LIST, "--dry-run", "--json").stdout) == COUNTS
    refused = run(LIST)
    assert (refused.exit_code, "(Other School)" in refused.stderr) == (1, True)
    assert (
        "Imported into Test School: 2 new children" in run(LIST, "--school", "test school").stdout
    )
    assert school.people.count() == 2


def test_a_problem_stops_everything_unless_it_is_skipped(run):
    result = run(LIST + ",Oak,6", "--json")
    problem = {"file": "list.csv", "row": 4, "cause": "The name is missing."}
    assert (result.exit_code, json.loads(result.stdout)) == (1, COUNTS | {"problems": [problem]})
    assert not User.objects.exists()
    assert run(LIST + ",Oak,6", "--skip-problems").exit_code == 0
    assert User.objects.count() == 2


def test_an_ambiguous_date_says_why_and_what_to_do(run, time_machine):
    time_machine.move_to("2026-06-01")
    born = "Name,DOB\nAna,03/09/2019"
    assert "6 or 7. Say which with --day-first" in run(born, "--skip-problems").stderr
    run(born, "--month-first", "--class", "Oak")
    assert User.objects.get(classes__name="Oak").age == 7


def test_a_file_that_cannot_be_read_is_a_problem_in_the_json_too(run):
    result = run("", "--json")
    assert (result.exit_code, json.loads(result.stdout)["problems"]) == (
        1,
        [{"file": "list.csv", "row": None, "cause": "It lists nobody."}],
    )


def test_a_class_named_in_another_locale_is_stored_as_text(run):
    assert run("Name,Age\nAna,6", "--class", "Ch\udcc3\udcaane \udcff").exit_code == 0
    assert User.objects.get().classes.get().name == "Chêne \ufffd"


def test_what_the_page_would_ask_is_assumed_and_noted(run):
    run("Name,Class,Age\nSam Lee,Oak,7\nBo Ng,Oak,7")
    result = run("Name,Class,Age\nSam Lee,Oak,4", "--json")
    assert json.loads(result.stdout)["new"] == 1
    assert "of another age. [Sam Lee · Oak · Age 7] Assumed: A new child." in result.stderr
    assert "Bo Ng is no longer listed in Oak. Assumed: They stay." in result.stderr


@pytest.mark.parametrize(("options", "classes"), [([], ["Ash", "Oak"]), (["--move"], ["Ash"])])
def test_a_child_in_a_class_that_is_not_listed_leaves_it_only_when_told_to(run, options, classes):
    run("ID,Name,Class,Age\n4511,Ana,Oak,6")
    result = run("ID,Name,Class,Age\n4511,Ana,Ash,6", *options)
    assert [each.name for each in User.objects.get().classes.all()] == classes
    assert ("--move" in result.stderr) == (not options)


def test_another_code_page_can_be_named(run):
    run("Name;Age\nŁukasz Dąbrowski;6".encode("cp1250"), "--encoding", "cp1250")
    assert User.objects.get().name == "Łukasz Dąbrowski"
