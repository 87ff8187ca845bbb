import re

import pytest

from school.models import SchoolClass
from school.people import add_child

URL = "/school/year-end/"


@pytest.fixture
def classes(school, client, administrator):
    """Reception, Year 1 and Year 2, each with one child named after the class."""
    client.force_login(administrator)
    made = [
        SchoolClass.objects.create(school=school, name=name, grade=grade)
        for grade, name in enumerate(["Acorn", "Birch", "Cedar"], start=-1)
    ]
    for each in made:
        add_child(school_class=each, name=f"Of {each.name}")
    return made


def form_as_shown(client):
    """As the summary sends it on."""
    form = client.get(URL).context["form"]
    return {field.name: field.value() or 0 for field in form if field.name != "review"}


def register(school):
    return {
        (each.name, each.grade): [(child.name, child.age) for child in each.students.all()]
        for each in school.classes.filter(archived_on=None)
    }


def test_as_offered_classes_go_up_and_the_oldest_leave(client, school, classes):
    client.post(URL, form_as_shown(client) | {f"name-{classes[0].pk}": "Alder"})
    assert register(school) == {("Alder", 0): [("Of Acorn", 5)], ("Birch", 1): [("Of Birch", 6)]}
    assert school.people.exclude(archived_on=None).get().name == "Of Cedar"


def test_children_can_move_on_while_the_classes_stay(client, school, classes):
    acorn, birch, cedar = classes
    moves = {f"fate-{acorn.pk}": birch.pk, f"fate-{birch.pk}": cedar.pk}
    client.post(URL, form_as_shown(client) | moves)
    assert register(school) == {
        ("Acorn", -1): [],
        ("Birch", 0): [("Of Acorn", 5)],
        ("Cedar", 1): [("Of Birch", 6)],
    }


def test_merged_classes_get_distinct_animals(client, classes):
    acorn, birch, _cedar = classes
    client.post(
        URL, form_as_shown(client) | {f"fate-{acorn.pk}": birch.pk, f"fate-{birch.pk}": "stay"}
    )
    assert len({child.animal for child in birch.students.all()}) == 2


def test_sending_the_form_twice_ends_one_year(client, school, classes):
    form = form_as_shown(client) | {"again": "on"}
    client.post(URL, form)
    once = register(school)
    assert "already been ended" in client.post(URL, form, follow=True).text
    assert register(school) == once


def test_a_fresh_form_soon_after_must_be_confirmed(client, school, classes):
    client.post(URL, form_as_shown(client))
    form = form_as_shown(client)
    del form["again"]
    assert client.post(URL, form).context["form"].has_error("again")


def test_a_childs_matches_follow_them_to_their_next_teacher(classes, client, teacher, api_as):
    acorn, birch, _cedar = classes
    birch.teachers.add(teacher)
    child = acorn.students.get()
    match = api_as(child).post("/api/v1/matches/", {"game": "matching"}).json()
    record = f"/api/v1/matches/{match['id']}/record/"
    assert api_as(teacher).get(record).status_code == 404
    client.post(URL, form_as_shown(client) | {f"fate-{acorn.pk}": birch.pk})
    assert api_as(teacher).get(record).status_code == 200


def test_a_summary_comes_first_and_says_who_is_archived_and_later_erased(client, school, classes):
    before = register(school)
    page = client.post(URL, form_as_shown(client) | {"review": "True"})
    assert "1 child will be archived" in page.text
    assert "Of Cedar" in page.text
    assert "erased for good after 12 months" in page.text
    sent_on = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page.text))
    assert "See a summary" in client.post(URL, sent_on | {"change": ""}).text
    assert register(school) == before
    client.post(URL, sent_on)
    assert [name for name, _ in register(school)] == ["Acorn", "Birch"]


def test_two_classes_that_stay_open_cannot_have_one_name(client, school, classes):
    acorn, birch, _cedar = classes
    form = form_as_shown(client)
    assert "Two classes would have" in client.post(URL, form | {f"name-{acorn.pk}": "birch"}).text
    client.post(URL, form | {f"name-{acorn.pk}": "Birch", f"name-{birch.pk}": "Cedar"})
    assert list(register(school)) == [("Birch", 0), ("Cedar", 1)]
