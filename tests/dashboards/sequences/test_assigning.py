"""Assigning on the pages, and seeing which sequence applies to whom."""

import re
from datetime import date

import pytest
from django.urls import reverse

from school.models import SchoolClass
from tests.tutoring.sequences.playing import (
    BIGGER,
    GUESSING,
    PUSHING,
    assigned,
    make_sequence,
    next_up,
    tap_play,
)
from tutoring.controls import pin_game
from tutoring.models import Assignment

ASSIGN = reverse("dashboards:assign")


@pytest.mark.parametrize(("answer", "game"), [("skip", GUESSING.game), ("allow", PUSHING.game)])
def test_a_step_above_a_childs_age_is_warned_of_first(
    client, teacher, school, school_class, make_child, answer, game
):
    young, _ = make_child(age=5, name="Ivy"), make_child(name="Max")
    client.force_login(teacher)
    sent = {"sequence": make_sequence(school, PUSHING, GUESSING).pk, "to": school_class.pk}
    page = client.post(ASSIGN, sent)
    assert page.context["too_young"] == [young]
    assert "Step 1, Fifty or Under, is for age 7 and over." in page.text
    assert "Step 2" not in page.text
    assert not Assignment.objects.exists()

    page = client.post(ASSIGN, {**sent, "too_young": answer}, follow=True)
    assert next_up(young) == game
    assert ("1 skips steps above their age" in page.text) == (answer == "skip")


def test_a_teacher_assigns_only_within_their_own_classes(
    client, teacher, school, school_class, child, make_child, other_administrator
):
    elm = SchoolClass.objects.create(school=school, name="Elm")
    stranger, sequence = make_child(classes=[elm]), make_sequence(school, BIGGER)
    client.force_login(teacher)
    for wrong in (
        {"to": "school"},
        {"to": elm.pk},
        {"child": stranger.username},
        {"sequence": make_sequence(other_administrator.school, BIGGER).pk},
    ):
        page = client.post(ASSIGN, {"sequence": sequence.pk, "to": school_class.pk, **wrong})
        assert page.context["form"].errors.keys() == wrong.keys()
    client.post(ASSIGN, {"sequence": sequence.pk, "to": school_class.pk, "child": child.username})
    assert Assignment.objects.get().target == child


def test_a_teacher_changes_only_their_own_classes_assignments(
    client, teacher, school, school_class
):
    elm = SchoolClass.objects.create(school=school, name="Elm")
    client.force_login(teacher)
    for target in (school, elm):
        pk = assigned(target, BIGGER).assignments.get().pk
        for name in ("dashboards:assignment", "dashboards:unassign"):
            assert client.post(reverse(name, args=[pk])).status_code == 404
    assert "Elm" not in client.get(reverse("dashboards:assignments")).text

    own = assigned(school_class, BIGGER).assignments
    client.post(reverse("dashboards:assignment", args=[own.get().pk]), {"starts_on": "2099-01-05"})
    assert own.get().starts_on == date(2099, 1, 5)
    assert "Not started yet" in client.get(reverse("dashboards:assignments")).text
    client.post(reverse("dashboards:unassign", args=[own.get().pk]))
    assert not own.exists()


@pytest.mark.parametrize(
    ("first", "last", "words"),
    [
        ("2099-03-02", "2099-03-01", "before the first day"),
        ("2001-03-01", "2001-03-02", "already passed"),
        ("2099-03-01", "soon", "valid date"),
    ],
)
def test_wrong_dates_are_kept_and_marked(client, administrator, school, first, last, words):
    client.force_login(administrator)
    sent = {"sequence": make_sequence(school, BIGGER).pk, "to": "school"}
    page = client.post(ASSIGN, {**sent, "starts_on": first, "ends_on": last})
    assert words in page.text
    assert re.search(rf'name="ends_on" value="{last}"[^>]* aria-invalid="true"', page.text)
    assert f'value="{first}"' in page.text
    assert '<option value="school" selected>' in page.text


def test_the_pages_show_which_applies_to_whom(
    client, administrator, school, school_class, make_child
):
    own, pinned, done, _ = (make_child(name=name) for name in "ABCD")
    assigned(school, BIGGER, name="For all")
    assigned(school_class, PUSHING, name="For Oak")
    assigned(own, GUESSING, name="For one")
    pin_game(target=pinned, game="matching")
    tap_play(done)
    next_up(done)
    client.force_login(administrator)

    rows = client.get(reverse("dashboards:assignments")).context["rows"]
    assert [
        (r.assignment.sequence.name, r.playing, r.pinned, r.waiting, r.finished) for r in rows
    ] == [
        ("For one", 1, 0, 0, 0),
        ("For Oak", 1, 1, 1, 1),
        ("For all", 1, 0, 3, 0),
    ]
    page = client.get(reverse("dashboards:class-sequences", args=[school_class.pk]))
    playing = [row.playing.sequence.name for row in page.context["rows"]]
    assert playing == ["For one", "For Oak", "For all", "For Oak"]
    assert "Finished For Oak" in page.text
    assert "pinned" in page.text
