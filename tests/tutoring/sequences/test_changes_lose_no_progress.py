"""Editing a sequence that is in use, or moving a child, loses no progress."""

from dataclasses import replace

import pytest

from school.models import SchoolClass
from tests.tutoring.sequences.playing import (
    BIGGER,
    GUESSING,
    PUSHING,
    assigned,
    next_up,
    play_out,
    tap_play,
)
from tutoring.sequences import services
from tutoring.starting import play

TWICE = replace(GUESSING, matches=2)


@pytest.fixture
def sequence(school_class, child):
    """The child has completed the first step, and played one of the second's two matches."""
    sequence = assigned(school_class, PUSHING, TWICE, BIGGER)
    tap_play(child)
    tap_play(child)
    assert next_up(child) == GUESSING.game
    return sequence


def rest_of(child):
    games = []
    while next_up(child) != "recommendation":
        games.append(tap_play(child).game)
    return games


def test_reordering(sequence, child):
    first, _, third = sequence.steps.all()
    services.move_step(step=first, by=1)
    services.move_step(step=third, by=-9)
    assert rest_of(child) == [BIGGER.game, GUESSING.game]


def test_asking_for_more_matches_does_not_reopen_a_completed_step(sequence, child):
    services.change_step(step=sequence.steps.first(), plan=replace(PUSHING, matches=5))
    assert rest_of(child) == [GUESSING.game, BIGGER.game]


def test_asking_for_fewer_matches_completes_the_step_for_good(sequence, child):
    step = sequence.steps.all()[1]
    services.change_step(step=step, plan=GUESSING)
    services.change_step(step=step, plan=TWICE)
    assert next_up(child) == BIGGER.game


def test_changing_the_game_keeps_the_count_and_the_match_in_hand(sequence, child):
    match = play(student=child)
    services.change_step(step=sequence.steps.all()[1], plan=replace(PUSHING, matches=3))
    assert play(student=child) == match
    play_out(match)
    assert rest_of(child) == [PUSHING.game, BIGGER.game]


def test_removing_the_step_that_a_child_is_playing(sequence, child):
    match = play(student=child)
    services.remove_step(step=sequence.steps.all()[1])
    play_out(match)
    assert rest_of(child) == [BIGGER.game]


def test_moving_to_another_class(sequence, school, child):
    elm = SchoolClass.objects.create(school=school, name="Elm")
    child.classes.set([elm])
    assert next_up(child) == "recommendation"
    services.assign(sequence=sequence, target=elm)
    assert rest_of(child) == [GUESSING.game, BIGGER.game]


def test_archiving_and_unassigning(sequence, child):
    services.set_archived(sequence=sequence, is_archived=True)
    assert next_up(child) == "recommendation"
    services.set_archived(sequence=sequence, is_archived=False)
    services.unassign(assignment=sequence.assignments.get())
    services.assign(sequence=sequence, target=child)
    assert rest_of(child) == [GUESSING.game, BIGGER.game]


def test_a_copy_starts_afresh(sequence, child):
    services.assign(sequence=services.copy_sequence(sequence=sequence), target=child)
    assert next_up(child) == PUSHING.game
