from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from school.rosters.reading.roster import RosterError, RosterQuestion
from tests.school.rosters.making import causes, listing, read, workbook, zipped

HEADER = "First name,Last name,Class,Date of birth\n"
ROWS = "Zoë,O’Neil,Oak,2019-03-31\nAna,Lee,Ash,2020-11-02\n"
CLEAN = HEADER + ROWS
MEANING = [("Zoë O’Neil", 7, None, ["Oak"]), ("Ana Lee", 5, None, ["Ash"])]
CELLS = [line.split(",") for line in CLEAN.splitlines()]

SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "loose accents": CLEAN.replace("ë", "e\u0308 "),
    "title and totals": f"Class:,Oak\n\n{HEADER},,,\n \n{ROWS}Total,,,2\n",
    "instructions": f"{HEADER}Required,Required,Optional,YYYY-MM-DD\n{ROWS}",
    "units": f"{HEADER},,,(date)\n{ROWS}",
    "a column of our own": CLEAN.replace("\n", ",x\n") + ",,,,x\n",
    "a dash for units": f"{HEADER},,-,\n{ROWS}",
    "copied from a terminal": f"```csv\n{CLEAN}```".replace("Ana", "\x1b[32mAna\x1b[0m\0"),
    "header twice": CLEAN.replace("\nAna", f"\n{HEADER}Ana"),
    "other wording": f"LEGAL_FORENAME,Pupil’s Surname,Reg Group,D.O.B. (y-m-d)\n{ROWS}",
    "German": f"Vorname,Name,Klasse,Geburtsdatum\n{ROWS}",
    "parents": "Parent first name,Mother,Name,Child name,Form,DOB\n"
    "Pat,Sue,Pat Roe,Zoë O’Neil,Oak,2019-03-31\nAl,Jo,Al Poe,Ana Lee,Ash,2020-11-02",
    "last, first": 'Name,Class,DOB\n"O’Neil, Zoë",Oak,2019-03-31\n"Lee,Ana",Ash,2020-11-02',
    "a leaver": "Name,Class,DOB,Status\nZoë O’Neil,Oak,2019-03-31,\nBo,Elm,,Left\n"
    "Ana Lee,Ash,2020-11-02,Active",
    "workbook": workbook(Notes=[["Ask the office"]], List=[["Our school"], [], *CELLS]),
    "a sheet a class": workbook(
        Oak=[["Name", "DOB"], ["Zoë O’Neil", date(2019, 3, 31)]],
        Ash=[["Name", "DOB"], ["Ana Lee", date(2020, 11, 2)]],
    ),
    "zip": zipped({"a/list.CSV": CLEAN, "__MACOSX/a/._list.CSV": b"\0\5", "a/README.txt": "Hi"}),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(way):
    roster = read(SAVED[way])
    assert (listing(roster), roster.problems, roster.questions) == (MEANING, [], {})


@pytest.mark.parametrize(
    "pasted",
    [
        "Ana Lee\nJulia Child\n",
        "Lee, Ana\nChild, Julia",
        "Lee, Ana\n\nJulia Child",
        "Name\nLee, Ana\nChild, Julia",
        "Oak class:\n1. Ana Lee\n2) Julia Child",
        "• Ana Lee\n- Julia Child",
        "1\tLee, Ana\n2\tChild, Julia",
        "Lee, Ana, 6\nJulia Child, 7",
    ],
)
def test_a_typed_list_needs_no_header(pasted):
    roster = read(pasted)
    assert [child.name for child in roster.people] == ["Ana Lee", "Julia Child"]
    assert (roster.problems, roster.questions) == ([], {})


def test_a_typed_list_may_give_ages_and_classes_or_be_one_line():
    assert listing(read("Ana, 6, Oak\nBo, 7, Oak\nCy, 5, Oak"))[1] == ("Bo", 7, None, ["Oak"])
    assert [child.name for child in read("Ana, Bo, Cy").people] == ["Ana", "Bo", "Cy"]


@pytest.mark.parametrize(
    "contents",
    ["Ana\tLee\nBo\tNg", "Ana,Lee\nBo,Ng", "First name,Last name,First name\nAna,Lee,Pat"],
)
def test_columns_that_could_be_either_are_asked_about(contents):
    assert list(read(contents).questions) == [RosterQuestion.COLUMNS]


@pytest.mark.parametrize("name", ["李小龙", "محمد علي", "Nguyễn Thị Ánh", "=Ana", "Count Ng"])
def test_a_name_is_kept_as_it_is_written(name):
    assert read(f"Name,Age\n{name},6").people[0].name == name


@pytest.mark.parametrize(
    ("heading", "cell", "grade"),
    [
        ("Year group", "1", 0),
        ("Grade", "1.0", 1),
        ("Grade", "Year 1", 0),
        ("Year", "Grade 1", 1),
        ("Year", "R", -1),
        ("NC Year", "Year R", -1),
        ("Year", "Y2", 1),
        ("Year", "N2", -2),
        ("Grade", "KG", 0),
        ("Grade", "Pre-K", -1),
        ("Grade level", "2nd", 2),
        ("Grade", "First grade", 1),
        ("School year", "2025/26", None),
    ],
)
def test_school_years_are_understood_both_ways(heading, cell, grade):
    roster = read(f"Name,{heading}\nAna,{cell}")
    assert (roster.people[0].grade, roster.problems) == (grade, [])


def test_rows_are_one_child_only_if_their_id_is():
    rows = "Sam Lee,Oak,{}\nSam Lee,Ash,{}"
    assert read("Name,Class,ID\n" + rows.format(7, "7.0")).counts()["students"] == 1
    assert read("Name,Class,ID\n" + rows.format("", "")).counts()["students"] == 2


def test_every_problem_names_its_file_row_and_cause():
    rows = [",6,,,", "Bo,old,,,", "Cy,,Blue,,", "Di,,,2019-02-30,", "Ed,6,,,1", "Fi,6,,,1"]
    rows += ["Lee, Gus,6,,,2", "12,6,,,", "H" * 151]
    assert causes(read("\n".join(["Name,Age,Grade,DOB,ID", *rows])).problems) == [
        ("list.csv", 2, "The name is missing."),
        ("list.csv", 3, "“old” is not an age in years."),
        ("list.csv", 4, "“Blue” is not a school year."),
        ("list.csv", 5, "“2019-02-30” is not a birth date such as 2019-03-31."),
        ("list.csv", 7, "The id “1” is already that of Ed."),
        ("list.csv", 8, "The row has more cells than the header. Is a comma unquoted?"),
        ("list.csv", 9, "“12” is not a name."),
        ("list.csv", 10, f"“{'H' * 20}…” is longer than 150 characters, the limit."),
    ]


@pytest.mark.parametrize("contents", ["", " \n,,\n", HEADER])
def test_a_list_of_nobody_is_refused(contents):
    with pytest.raises(RosterError, match="lists nobody"):
        read(contents)


_PIECES = ["Name", "Age", "DOB", "Year", "ID", "Ana", "6", "1e99", "0000", "99999", "2/3/19", "-"]
_PIECES += [",", ",", ";", "\t", "\n", "\n", '"', " ", "\0", "٣", "²", "y", "%s", "may"]


@given(st.lists(st.sampled_from(_PIECES), max_size=30).map("".join) | st.binary(max_size=40))
def test_anything_is_either_read_or_refused_with_a_cause(contents):
    try:
        roster = read(contents)
    except RosterError as error:
        remarks = [error.remark]
    else:
        remarks = roster.problems
        assert all(0 < len(person.name) <= 150 for person in roster.people)
    assert all(each.place.file and each.cause() for each in remarks)


@pytest.mark.parametrize("cell", ["1/2", "Year 1-2", "1 & 2", "1.2"])
def test_a_mixed_school_year_is_not_year_twelve(cell):
    assert causes(read(f"Name,Year\nAna,{cell}").problems) == [
        ("list.csv", 2, f"“{cell}” is not a school year.")
    ]


@pytest.mark.parametrize("heading", ["Age (months)", "Age [mths]"])
def test_an_age_in_months_is_not_taken_for_years(heading):
    assert listing(read(f"Name,{heading}\nAna,72")) == [("Ana", None, None, [])]


def test_a_first_child_with_a_cell_in_brackets_is_not_a_row_of_instructions():
    roster = read("Name,Class\n(in full),(if any)\nAna,(new)\nBo,Oak")
    assert [child.name for child in roster.people] == ["Ana", "Bo"]


@pytest.mark.parametrize(
    "caption",
    [
        "Year 2 Oak",
        "Class list 2026/27",
        "Page 1 of 1",
        "Printed on 3 May",
        "28 pupils",
        "Total: 2 boys",
    ],
)
@pytest.mark.parametrize("layout", ["{}\nAna List\nBo Page", "Name,Age\nAna List,6\nBo Page,\n{},"])
def test_a_title_or_a_footer_is_no_child(layout, caption):
    roster = read(layout.format(caption))
    assert [child.name for child in roster.people] == ["Ana List", "Bo Page"]
    assert caption in roster.notes[0].cause()


@pytest.mark.parametrize(
    "contents",
    [
        "Name,Surname\nLiam,Li\nBo,Ng",
        "Name,First name\nLi,Liam\nNg,Bo",
        "1.Liam Li\n2)Bo Ng",
        "Name,Surname\nLiam Li,\nBo Ng,Ng",
    ],
)
def test_both_parts_of_a_name_are_read_and_nothing_else(contents):
    assert [child.name for child in read(contents).people] == ["Liam Li", "Bo Ng"]


def test_names_above_what_looks_like_a_heading_are_not_lost_in_silence():
    assert [child.name for child in read("Ana\nGiven\nBo").people] == ["Ana", "Given", "Bo"]
    assert causes(read("Ana\nName\nBo").notes) == [
        ("list.csv", 2, "This is taken for the heading, so the rows above it are left out.")
    ]


def test_a_column_of_boys_and_girls_is_not_taken_for_classes_unasked():
    assert list(read("Ana\tF\nBo\tM\n" * 3).questions) == [RosterQuestion.COLUMNS]


def test_a_dash_is_no_class():
    assert listing(read("Name,Reg Grp,Yr Grp\nAna,-,1\nBo,N/A,1\nCy,Oak,1")) == [
        ("Ana", None, 0, []),
        ("Bo", None, 0, []),
        ("Cy", None, 0, ["Oak"]),
    ]
