"""Lists from other countries and other systems."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from school.rosters.reading import read_roster
from school.rosters.reading.decisions import Topic
from school.rosters.reading.files import files_at
from school.rosters.reading.roster import Choices
from tests.school.rosters.making import TODAY, listing, read

CASES = Path(__file__).parent / "cases"


def places(roster):
    return ", ".join(f"{p.name}/{'+'.join(c.name for c in p.classes)}" for p in roster.people)


def names(contents, **choices):
    return [child.name for child in read(contents, **choices).people]


@pytest.mark.parametrize(
    ("case", "people"),
    [
        ("french-headings.csv", "Inès ROUX/CP A, Noé FAURE/CP A, Lou BLANC/CE1 B"),
        ("german-headings.csv", "Mia von Berg/1a, Ben Al Amin/1a, Ida Koch/1a"),
        ("windows-1250.csv", "Małgorzata Wójcik/1a, Łukasz Dąbrowski/1a, Zofia Król/1a"),
        (
            "class-and-section.csv",
            "Asha Rao/1 A, Dev Nair/1 A, Ira Shah/1 B, Om Jain/2 A, Ria Das/2 B",
        ),
        ("status-codes.tsv", "Nora Hale/Rm 4, Eli Voss/Rm 2"),
        ("label-rows.csv", "Nora Hale/Room 4, Eli Voss/Room 4"),
        ("hidden-rows.xlsx", "Nora Hale/Oak, Ada Kemp/Oak"),
        (
            "merged-cells.xlsx",
            "Nora Hale/Oak, Eli Voss/Oak, Ada Kemp/Oak, Max Orr/Ash, Ida Bly/Ash",
        ),
        ("preferred-names.csv", "Nora Hale/Oak, Seun Ade/Oak, Max Dean/Oak"),
        ("grade-codes.csv", "Nora Hale/101, Eli Voss/102, Ada Kemp/103"),
        ("apple-school-manager", "Nora Hale/Oak, Eli Voss/Ash, Jo Bell/Oak+Ash"),
    ],
)
def test_each_case_has_its_right_result(case, people):
    choices = Choices(encoding="cp1250" if "1250" in case else "")
    roster = read_roster(files_at(CASES / case), TODAY, choices)
    assert (places(roster), roster.problems, roster.questions) == (people, [], {})


@pytest.mark.parametrize(
    ("contents", "meaning"),
    [
        (
            "Primer apellido;Segundo apellido;Nombre;Fecha de nacimiento;Curso;Grupo;Estado\n"
            "de la Cruz;Ruiz;Ana María;3 de enero de 2020;1º Primaria;A;Matriculada\n"
            "Gil;Paz;Leo;;1º Primaria;A;Baja por traslado",
            ("Ana María de la Cruz Ruiz", 6, 1, ["1º Primaria A"]),
        ),
        (
            'Alumno/a,Unidad,Edad,Estado\n"García Ruiz, José",Infantil 5 años B,5 años,Jalisco',
            ("José García Ruiz", 5, None, ["Infantil 5 años B"]),
        ),
        (
            "Nom de l’élève;Prénom de l’élève;Né(e) le;Niveau;Classe;Statut\n"
            "LE GALL;Maël;03/09/2019;CE1;Mme Roy;Inscrit\nPETIT;Zoé;;CP;Mme Roy;Radiée",
            ("Maël LE GALL", 6, 2, ["Mme Roy"]),
        ),
        (
            "Familienname;Namenszusatz;Vornamen;Rufname;Jahrgang;Klassenstufe;Klasse;Status\n"
            "Berg;von;Anna Mia;Mia;2019;2;2b;aktiv\nKoch;;Ida;;2019;2;2b;abgemeldet",
            ("Mia von Berg", None, 2, ["2b"]),
        ),
        (
            "Achternaam;Tussenvoegsel;Roepnaam;Geboortedatum;Leerjaar;Groep;Status\n"
            "Berg;van den;Daan;03-09-2019;3;De Uilen;Ingeschreven\n"
            "Vos;;Sem;;3;De Uilen;Uitgeschreven",
            ("Daan van den Berg", 6, 1, ["De Uilen"]),
        ),
        ('Naam;Voornaam;Klas\n"Vries, de";Tess;1A', ("Tess de Vries", None, None, ["1A"])),
        ('Naam\n"Berg, van den, Daan"', ("Daan van den Berg", None, None, [])),
        ("Name,Known as\nEleanor Hale,Nora", ("Nora Hale", None, None, [])),
        ('Name,Preferred name\n"Hale, Mary Ann",Nora', ("Nora Hale", None, None, [])),
        ("Forename,Surname,Preferred name\nEleanor,Hale,Nora Hale", ("Nora Hale", None, None, [])),
        ("Forename,Surname,Preferred name\nEleanor,Hale,", ("Eleanor Hale", None, None, [])),
        ("Name,Grade,Section\nOm Jain,2,B", ("Om Jain", None, 2, ["2 B"])),
        ("Name,Class,Division\nOm Jain,II,Rose", ("Om Jain", None, None, ["II Rose"])),
        ("Name,Class,Section\nOm Jain,Oak,A", ("Om Jain", None, None, ["Oak"])),
        ("Name,Class,Section\nOm Jain,2,2B", ("Om Jain", None, None, ["2B"])),
    ],
)
def test_headings_names_years_and_statuses(contents, meaning):
    roster = read(contents)
    assert (listing(roster), roster.problems) == ([meaning], [])
    assert (roster.questions, roster.decisions) == ({}, {})


@pytest.mark.parametrize(
    ("grade", "cells"),
    [
        (-2, "K3|PS|3 años|1º Infantil|1º EI|Preescolar"),
        (-1, "K4|JK|4K|MS|Groep 1|Infantil 4 años|-1"),
        (0, "KF|SK|K5|GS|Grande section|groep 2|3º de Educación Infantil|Vorschule|00"),
        (1, "CP|1º|1.º de Primaria|Primero|1. Klasse|Groep 3|1e leerjaar|I"),
    ],
)
def test_each_countrys_school_years(grade, cells):
    roster = read("Name;Grade\n" + "\n".join(f"Ana;{cell}" for cell in cells.split("|")))
    assert ({child.grade for child in roster.people}, roster.problems) == ({grade}, [])


@pytest.mark.parametrize(
    ("heading", "here", "left"),
    [
        ("Status", "On roll", "Off roll"),
        ("Status", "Transferred in", "Transferred out"),
        ("Enrollment Status", "Enrolled", "Not enrolled"),
        ("Active", "Y", "N"),
        ("Active?", "1", "0"),
        ("Withdrawn", "", "TRUE"),
        ("Enroll_Status", "0", "1"),
    ],
)
def test_a_leaver_is_told_by_a_word_or_a_code(heading, here, left):
    roster = read(f"Name,{heading}\nAna,{here}\nBo,{left}")
    assert [[each.name for each in at] for at in (roster.people, roster.leavers)] == [
        ["Ana"],
        ["Bo"],
    ]


@pytest.mark.parametrize(
    ("contents", "topic", "assumed", "answer", "answered"),
    [
        ("Name,Status\nAna,Q\nBo,Q\nCy,", Topic.STATUS, ["Ana", "Bo", "Cy"], "left", ["Cy"]),
        ("Name,Age\nAna,55\nBo,6", Topic.AGE, ["Ana", "Bo"], "adult", ["Bo"]),
        (
            "Ana Lee, Bo Ng\nCy",
            Topic.LINE,
            ["Ana Lee", "Bo Ng", "Cy"],
            "one",
            ["Bo Ng Ana Lee", "Cy"],
        ),
        (
            "Gil Paz, Ana Eva\nGil Paz, Leo",
            Topic.LINE,
            ["Ana Eva Gil Paz", "Leo Gil Paz"],
            "several",
            ["Gil Paz", "Ana Eva", "Leo Gil Paz"],
        ),
    ],
)
def test_what_could_be_either_is_asked_once(contents, topic, assumed, answer, answered):
    (decision,) = read(contents).decisions.values()
    assert (decision.topic, decision.is_open, names(contents)) == (topic, True, assumed)
    assert names(contents, answers={decision.key: answer}) == answered


def test_an_age_that_is_a_slip_is_not_kept():
    assert listing(read("Name,Age\nAna,55")) == [("Ana", None, None, [])]


@pytest.mark.parametrize(
    "row",
    [
        "Total,2 pupils,",
        ",Boys,",
        ",Class average,6",
        "Totaal,,2",
        ",Effectif : 2,",
        "Anzahl Schüler: 2,,",
        ',"Student, Test",',
        ",Teacher: Mrs Lee,",
    ],
)
def test_a_label_or_a_total_is_no_child(row):
    roster = read(f"ID,Name,Age\n1,Max Sum,6\n{row}\n2,Min Mean,6")
    assert ([child.name for child in roster.people], roster.problems) == (
        ["Max Sum", "Min Mean"],
        [],
    )


@pytest.mark.parametrize("header", ["Surname,Etunimi", "Sukunimi,First name", "Name,Etunimi"])
def test_it_says_when_only_part_of_a_name_is_recognised(header):
    (note,) = read(f"{header}\nAho,Eino\nSalo,Aino").notes
    assert "only part of one" in note.cause()


def test_a_name_merged_over_two_rows_is_one_child():
    book, file = Workbook(), io.BytesIO()
    rows = [["Our school"], ["Name", "Class", "Parent"], ["Ana", "Oak", "Pat"], [None, None, "Al"]]
    for row in [*rows, ["Bo", None, "Jo"], ["Cy", "Ash", "Di"]]:
        book.active.append(row)
    for cells in ("A1:C1", "A3:A4", "B3:B5"):
        book.active.merge_cells(cells)
    book.save(file)
    assert places(read(file.getvalue())) == "Ana/Oak, Bo/Oak, Cy/Ash"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "name", ["Noé", "Ñu", "Søren Ås", "Éloïse D’Aubigné", "Jürgen Groß", "Þóra"]
)
def test_a_very_short_western_list_is_not_guessed_to_be_something_else(name, encoding):
    assert names(f"{name}\n".encode(encoding)) == [name]


def test_unicode_is_read_as_that_whatever_code_page_is_chosen():
    name = "Иван"
    assert names(f"Name;Class\n{name};1a") == names(f"Name\n{name}", encoding="cp1250") == [name]


def test_an_id_that_a_spreadsheet_rounded_is_nobodys():
    roster = read("ID,Name\n1.23457E+11,Ana\n1.23457E+11,Bo")
    assert ([child.id for child in roster.people], roster.problems) == (["", ""], [])


def lines(text):
    return text.replace("|", "\n")


@pytest.mark.parametrize(
    ("contents", "people"),
    [
        ("Name,Year,Class|Al,1,A|Bo,2,A|Cy,2,B", "Al/1 A, Bo/2 A, Cy/2 B"),
        ("Name;Jahrgang;Klasse|Al;1;a|Bo;2;a|Cy;1;b", "Al/1 a, Bo/2 a, Cy/1 b"),
        ("Name,Year,Class|Al,1,A|Bo,2,A", "Al/A, Bo/A"),
        ("Name,Year,Class|Al,1,A|Bo,2,B", "Al/A, Bo/B"),
        ("Name,Year,Class|Al,1,Oak|Bo,2,Oak", "Al/Oak, Bo/Oak"),
        ("Name,Std,Div|Al,1,A|Bo,2,A", "Al/1 A, Bo/2 A"),
        ("Name,Class,Section|Al,1,1|Bo,1,2|Cy,2,2B", "Al/1 1, Bo/1 2, Cy/2B"),
        ("Name,Class,Section|Al,I,Iris|Bo,II,Iris", "Al/I Iris, Bo/II Iris"),
    ],
)
def test_each_year_keeps_its_own_sections(contents, people):
    assert places(read(lines(contents))) == people


@pytest.mark.parametrize(
    ("contents", "expected"),
    [
        (
            "Surname,Forename|Sum,Wing|Mean,Sok|Summe,Jan|Sum,3",
            ["Wing Sum", "Sok Mean", "Jan Summe"],
        ),
        ("Summe, Jan|Klasse, Max|Kinder, Sam", ["Jan Summe", "Max Klasse", "Sam Kinder"]),
        ("TRAN, VI|Ruiz, Segundo|Quinto, Eva", ["VI TRAN", "Segundo Ruiz", "Eva Quinto"]),
        ("Ria, 6|Suma, 6", ["Ria", "Suma"]),
        ("Name,Age|Ria Das,6|Suma,6", ["Ria Das"]),
        ("Name,Class|Al Count,Oak", ["Al Count"]),
        ("Name,Contact,Kind|Ana Lee,x,y", ["Ana Lee"]),
        ("Legal Forename,Forename,Surname|Eleanor,Nora,Hale", ["Nora Hale"]),
        ("Name,Pref. name|Bo Ng,none|Eleanor Hale,(Nora)", ["Bo Ng", "Nora Hale"]),
    ],
)
def test_a_name_is_not_taken_for_anything_else(contents, expected):
    assert names(lines(contents)) == expected


@pytest.mark.parametrize(
    "row",
    [
        *("Oak total,1", "Oak Count,1", "1,Oak Count", "Grand Count,2", "Number on roll,1"),
        *("Boys: 1,Girls: 0", "Manual Posting,", "2 records,", "Oak,", "Year One,", "Summe,1"),
    ],
)
def test_a_row_about_the_class_is_no_child(row):
    roster = read(f"Name,Class\nAna Lee,Oak\n{row}")
    assert (places(roster), roster.problems) == ("Ana Lee/Oak", [])


@pytest.mark.parametrize(
    ("cell", "is_here", "is_asked"),
    [
        ("Active - Transferred In", True, True),
        ("Transferred from Elm", True, True),
        ("Transferred to Elm", False, False),
        ("Left in 2025", False, False),
        ("entlassen", False, False),
        ("Ancien élève", False, False),
    ],
)
def test_a_status_that_says_both_is_asked_about(cell, is_here, is_asked):
    roster = read(f"Name,Status\nAna Lee,{cell}")
    assert (bool(roster.people), bool(roster.decisions)) == (is_here, is_asked)


@pytest.mark.parametrize(
    ("heading", "cell", "grade"),
    [
        ("Grade", "0K", 0),
        ("Grade", "KG1", -1),
        ("Grade", "Kindergarten (Full Day)", 0),
        ("Grade", "UG", None),
        ("Année", "1re année", 1),
        ("Niveau", "Cours élémentaire 1ère année", 2),
        ("Curso", "1º de Educ. Prima.", 1),
        ("Curso", "Cinco Años", 0),
        ("Klassenstufe", "2. Schuljahr", 2),
        ("Schuljahr", "2", 2),
        ("Schuljahr", "2025/26", None),
        ("Leerjaar", "eerste leerjaar", 1),
        ("Leerjaar", "3de kleuterklas", 0),
    ],
)
def test_school_years_as_offices_spell_them(heading, cell, grade):
    roster = read(f"Name;{heading}\nAna Lee;{cell}")
    assert (roster.people[0].grade, roster.problems) == (grade, [])


def test_a_french_nursery_class_gives_its_year():
    assert [each.grade for each in read("Nom;Classe\nAl;GS A\nBo;MS-GS").classes] == [0, -1]
