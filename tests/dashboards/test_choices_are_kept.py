"""No staff form drops a choice, or undoes one that was made after its page was opened."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.dashboards.pages import form_data, tree
from tests.dashboards.teaching import url, words
from tutoring.controls import pin_game, settings_for
from tutoring.sequences.plans import StepPlan
from tutoring.sequences.selectors import assignments_of
from tutoring.sequences.services import assign, create_sequence

TEN = "a, b, c, d, e, f, g, h, i, j"


@pytest.fixture
def open_tab(client, administrator):
    """Open a page now. The result presses its button later, with some fields changed."""
    client.force_login(administrator)

    def open_(address, button="Save"):
        data = form_data(tree(client.get(address)), button)
        return lambda **changes: client.post(address, data | changes, follow=True)

    return open_


@pytest.fixture(params=["class", "student"])
def controls(request, school_class, child):
    return url(f"{request.param}-controls", school_class.pk if request.param == "class" else "ana")


@pytest.fixture
def sequence(school):
    return create_sequence(school=school, name="Autumn", plans=[StepPlan(game="adding")])


def day(offset):
    return timezone.localdate() + timedelta(days=offset)


def test_pinning_and_unpinning_save_a_changed_switch(open_tab, controls, child):
    open_tab(controls, "Pin this game")(game="adding", sound="False")
    assert (settings_for(child).pin.game, settings_for(child).sound) == ("adding", False)
    page = words(open_tab(controls, "Unpin")(hints="False"))
    assert (settings_for(child).pin, settings_for(child).hints) == (None, False)
    assert "not pinned yet" not in page


def test_saving_the_switches_keeps_a_chosen_game_on_the_page(open_tab, controls, child):
    page = open_tab(controls)(game="adding", setting="adding:1", sound="False")
    assert "not pinned yet" in words(page)
    assert form_data(tree(page), "Pin this game")["setting"] == ["adding:1"]
    assert settings_for(child).pin is None


def test_a_refused_pin_keeps_the_switches_on_the_page(open_tab, controls, child):
    page = open_tab(controls, "Pin this game")(sound="False")
    assert form_data(tree(page), "Save")["sound"] == ["False"]
    assert settings_for(child).sound


def test_an_older_controls_tab_changes_only_what_was_changed_in_it(open_tab, controls, child):
    open_tab(controls)(referee="False")
    older = open_tab(controls)
    open_tab(controls, "Pin this game")(game="adding", sound="False", referee="", words=TEN)
    older(hints="False")
    now = settings_for(child)
    assert (now.sound, now.hints, now.referee, len(now.words)) == (False, False, True, 10)
    assert now.pin.game == "adding"


def test_an_older_tab_does_not_unpin_a_newer_pin(client, open_tab, child):
    pin_game(target=child, game="adding")
    from_controls = open_tab(url("student-controls", "ana"), "Unpin")
    from_overview = form_data(tree(client.get(url("student", "ana"))), "Unpin")
    pin_game(target=child, game="matching")
    for page in (from_controls(), client.post(url("unpin", "ana"), from_overview, follow=True)):
        assert "Nothing was unpinned" in words(page)
        assert "not pinned yet" not in words(page)
    assert settings_for(child).pin.game == "matching"


def test_the_teachers_words_are_pinned_only_with_words(open_tab, controls, child):
    pin = open_tab(controls, "Pin this game")
    assert "Give the ten words first" in words(pin(game="matching", faces="words"))
    assert settings_for(child).pin is None
    pin(game="matching", faces="words", words=TEN)
    assert settings_for(child).pin.faces == "words"
    assert "The pinned game uses these words" in words(open_tab(controls)(words=""))
    assert len(settings_for(child).words) == 10


def test_older_tabs_of_the_schools_forms_undo_nothing(
    client, open_tab, school, school_class, child, teacher, other_teacher, sequence
):
    elm = school.classes.create(name="Elm")
    assignment = assign(sequence=sequence, target=school_class)
    both = [str(each.pk) for each in (school_class, elm)]
    cases = {
        reverse("school:edit-class", args=[school_class.pk]): (
            {"teachers": [str(teacher.pk), str(other_teacher.pk)]},
            {"name": ["Old Oak"]},
        ),
        reverse("school:child", args=["ana"]): ({"classes": both}, {"age": ["5"]}),
        reverse("school:edit-staff", args=[teacher.pk]): (
            {"role": ["administrator"]},
            {"name": ["Mo"]},
        ),
        reverse("school:details"): ({"time_zone": ["Asia/Tokyo"]}, {"name": ["Hill"]}),
        url("rename-sequence", sequence.pk): ({"purpose": ["Sums"]}, {"name": ["Fall"]}),
        url("assignment", assignment.pk): ({"above_age": ["on"]}, {"ends_on": [str(day(9))]}),
    }
    for address, (newer, own) in cases.items():
        older = open_tab(address)
        open_tab(address)(**newer)
        older(**own)
        stored = form_data(tree(client.get(address)), "Save")
        for name, values in (newer | own).items():
            assert sorted(stored[name]) == sorted(values), (address, name)


@pytest.mark.parametrize("shown", ["{", "[]", '{"sound": 1}', '{"other": []}', "[" * 5000])
def test_damaged_shown_values_are_ignored(open_tab, child, shown):
    open_tab(url("student-controls", "ana"))(shown_values=shown, sound="False")
    assert not settings_for(child).sound


def test_an_older_tab_of_a_step_asks_before_replacing_a_newer_change(client, open_tab, sequence):
    address = url("step", sequence.steps.get().pk)
    older = open_tab(address)
    open_tab(address)(game="subtracting")
    page = older(**{"match-count": "9"})
    assert "is now Subtracting" in words(page)
    assert sequence.steps.get().game == "subtracting"
    client.post(address, form_data(tree(page), "Save"))
    assert (sequence.steps.get().game, sequence.steps.get().matches) == ("adding", 9)


@pytest.mark.parametrize(
    ("earlier", "new", "after"),
    [
        ((None, None), (7, None), {(None, 6), (7, None)}),
        ((None, 2), (7, None), {(None, 2), (7, None)}),
        ((7, None), (None, 2), {(None, 2), (7, None)}),
        ((7, None), (3, None), {(3, None)}),
        ((None, None), (0, 5), {(0, 5)}),
    ],
)
def test_assigning_again_leaves_the_earlier_assignment_its_own_days(
    open_tab, sequence, school_class, child, earlier, new, after
):
    def days(offsets):
        return tuple(None if offset is None else day(offset) for offset in offsets)

    starts_on, ends_on = days(earlier)
    assign(sequence=sequence, target=school_class, starts_on=starts_on, ends_on=ends_on)
    starts_on, ends_on = (each or "" for each in days(new))
    page = open_tab(url("assign"), "Assign")(
        sequence=sequence.pk, to=school_class.pk, starts_on=starts_on, ends_on=ends_on
    )
    assert set(sequence.assignments.values_list("starts_on", "ends_on")) == set(map(days, after))
    if new == (7, None):
        assert "already running there" in words(page)
        assert assignments_of([child])[child.pk]
