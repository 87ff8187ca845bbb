"""Importing again a file that 0.1.0 misread corrects those children, and creates none."""

import pytest

from school import audit
from school.archive import archive_people, archive_person
from school.models import Action, User
from school.rosters.reading.files import files_at
from tests.school.rosters.test_vocabulary import CASES

# What 0.1.0 stored from each file, as a list that reads the same today, and then who is who.
MISREAD = {
    "french-headings.csv": (
        "Name,DOB\nROUX,2020-03-14\nFAURE,2020-07-21\nBLANC,2019-05-30",
        "Inès ROUX/CP A, Noé FAURE/CP A, Lou BLANC/CE1 B",
    ),
    "german-headings.csv": (
        "Name,Class\nvon Berg,1a\nAl Amin,1a\nKoch,1a",
        "Mia von Berg/1a, Ben Al Amin/1a, Ida Koch/1a",
    ),
    "windows-1250.csv": (
        "Name,Class\nMa³gorzata Wójcik,1a\n£ukasz D¹browski,1a\nZofia Król,1a",
        "Małgorzata Wójcik/1a, Łukasz Dąbrowski/1a, Zofia Król/1a",
    ),
    "class-and-section.csv": (
        "Name,Class\nAsha Rao,1\nDev Nair,1\nIra Shah,1\nOm Jain,2\nRia Das,2",
        "Asha Rao/1 A, Dev Nair/1 A, Ira Shah/1 B, Om Jain/2 A, Ria Das/2 B",
    ),
    "status-codes.tsv": (
        "ID,Name,Class\n40011,Nora Hale,Rm 4\n40012,Eli Voss,Rm 2\n40013,Ada Kemp,Rm 7",
        "Nora Hale/Rm 4, Eli Voss/Rm 2, Ada Kemp archived",
    ),
    "label-rows.csv": (
        "Name,ID,Class\nPoints Pozzible,,\nNora Hale,5011,Room 4\nEli Voss,5012,Room 4",
        "Points Possible archived, Nora Hale/Room 4, Eli Voss/Room 4",
    ),
    "merged-cells.xlsx": (
        "Name,Class,Age\nNora Hale,Oak,6\nEli Voss,,6\nAda Kemp,,6\nMax Orr,Ash,5\nIda Bly,,5",
        "Nora Hale/Oak, Eli Voss/Oak, Ada Kemp/Oak, Max Orr/Ash, Ida Bly/Ash",
    ),
    "preferred-names.csv": (
        "Name,Class\nEleanor Hale,Oak\nOluwaseun Ade,Oak\nMax Orr,Oak",
        "Nora Hale/Oak, Seun Ade/Oak, Max Dean/Oak",
    ),
    "apple-school-manager": (
        "Name,Class,Grade\nNora Hale,students,1\nEli Voss,students,K",
        "Nora Hale/Oak, Eli Voss/Ash",
    ),
}


def case(name):
    return dict(files_at(CASES / name))


def register(role="student"):
    return ", ".join(
        f"{each.name}/{'+'.join(at.name for at in each.classes.all() or each.classes_taught.all())}"
        if each.is_active
        else f"{each.name} archived"
        for each in User.objects.filter(role=role).order_by("pk")
    )


@pytest.mark.parametrize("name", MISREAD)
def test_the_same_children_are_corrected(bring, name):
    stored, right = MISREAD[name]
    bring(stored)
    User.objects.filter(name="Points Pozzible").update(name="Points Possible")
    encoding = "cp1250" if "1250" in name else ""
    assert bring(case(name), encoding=encoding).undecided() == []
    assert register() == right
    assert bring(case(name), encoding=encoding).is_empty


def test_also_when_they_were_given_a_class_by_hand(bring):
    bring(MISREAD["french-headings.csv"][0], class_name="Mme Roy")
    assert bring(case("french-headings.csv")).changes()["children"] == 0


def test_twins_who_were_known_by_their_surname_keep_their_order(bring):
    bring("Name,Class\nKoch,1a\nBerg,1a\nKoch,1a")
    plan = bring("Name;Vorname;Klasse\nKoch;Ida;1a\nBerg;Mia;1a\nKoch;Lea;1a")
    assert register() == "Ida Koch/1a, Mia Berg/1a, Lea Koch/1a"
    assert len(plan.undecided()) == 2


def test_an_age_of_fifty_five_is_taken_back(bring):
    bring("Name,Class,Age\nAna,Year 2,55", answers={"age": "right"})
    bring("Name,Class,Age\nAna,Year 2,55")
    assert User.objects.get().age == 6


def test_a_class_made_from_a_slip_is_emptied(bring):
    contents = "Name,Class\nAna,Oak\nBo,Oak."
    bring(contents, answers={"class": "new"})
    bring(contents)
    assert register() == "Ana/Oak, Bo/Oak"


@pytest.mark.parametrize("is_by_hand", [False, True])
def test_a_child_who_was_archived_for_being_disabled_comes_back(bring, school, is_by_hand):
    bring(case("oneroster-bulk"))
    cy = User.objects.get(name="Cy Day")
    audit.record(school=school, action=Action.IMPORT, by=None)
    if is_by_hand:
        archive_person(person=cy, by=None)
    else:
        archive_people(people=[cy])
    bring(case("oneroster-bulk"))
    assert register().endswith("Cy Day archived" if is_by_hand else "Cy Day/Oak")
