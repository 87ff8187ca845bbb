"""Every school has a sequence for each age and each section of the booklet."""

import pytest
from django.core.exceptions import ValidationError

from games.engine import CATALOGUE
from tests.tutoring.sequences.playing import BIGGER
from tutoring.sequences import services
from tutoring.sequences.ready import READY


@pytest.mark.parametrize("age", range(4, 9))
def test_an_ages_sequence_reaches_that_age_and_no_further(age):
    assert max(CATALOGUE[plan.game].min_age for plan in READY[f"age-{age}"].plans) == age


def test_the_sections_hold_all_twenty_games():
    games = [plan.game for letter in "abcd" for plan in READY[f"section-{letter}"].plans]
    assert games == list(CATALOGUE)


def test_a_school_gets_them_once_and_may_copy_but_not_change_them(school):
    services.add_ready_sequences(school=school)
    services.add_ready_sequences(school=school)
    held = {
        each.ready_key: tuple(map(services.plan_of, each.steps.all()))
        for each in school.sequences.all()
    }
    assert held == {key: ready.plans for key, ready in READY.items()}

    ready = school.sequences.get(ready_key="age-4")
    with pytest.raises(ValidationError, match="Copy it"):
        services.add_step(sequence=ready, plan=BIGGER)
    copy = services.copy_sequence(sequence=ready)
    services.add_step(sequence=copy, plan=BIGGER)
    assert (copy.title, copy.steps.count()) == ("Copy of Age 4: first numbers", 6)
