"""An administrator makes a sequence on its pages."""

import re

import pytest
from django.urls import reverse

from analytics.models import Answer
from analytics.services import analyse_now
from games.models import Match
from tests.tutoring.sequences.playing import (
    BIGGER,
    GUESSING,
    PUSHING,
    assigned,
    make_sequence,
    play_out,
)
from tutoring.models import Progress, Recommendation, Sequence, StepSeat
from tutoring.sequences.plans import StepPlan
from tutoring.starting import play


def test_a_new_sequences_first_step_is_what_play_starts(client, administrator, school_class, child):
    client.force_login(administrator)
    client.post(reverse("dashboards:new-sequence"), {"name": "Autumn"}, follow=True)
    sequence = Sequence.objects.get(name="Autumn")
    step = {"game": "making-nines", "setting": "making-nines:2", "match-count": 2}
    page = client.post(reverse("dashboards:add-step", args=[sequence.pk]), step, follow=True)
    assert "Target 10" in page.text

    assignment = {"sequence": sequence.pk, "to": school_class.pk}
    page = client.post(reverse("dashboards:assign"), assignment, follow=True)
    assert "Autumn is assigned to Oak." in page.text
    match = play(student=child)
    assert (match.game, match.options) == ("making-nines", {"target": 10})


def test_a_wrong_step_keeps_what_was_entered_and_marks_the_field(client, administrator, school):
    client.force_login(administrator)
    sequence = make_sequence(school)
    step = {"game": "adding", "setting": "custom", "low": 12, "high": 3, "match-count": 7}
    page = client.post(reverse("dashboards:add-step", args=[sequence.pk]), step)
    assert re.search(r'name="high" value="3"[^>]* aria-invalid="true"', page.text)
    assert 'name="low" value="12"' in page.text
    assert 'name="match-count" value="7"' in page.text
    assert not sequence.steps.exists()


@pytest.mark.parametrize(
    "step",
    [
        {"game": "counting-race", "setting": "counting-race:0", "skill": "counting-down"},
        {"game": "matching", "faces": "letters", "skill": "matching-numerals"},
        {"game": "adding", "skill": "place-value"},
    ],
)
def test_a_step_cannot_wait_for_a_skill_that_it_never_brings_up(client, administrator, step):
    client.force_login(administrator)
    url = reverse("dashboards:add-step", args=[make_sequence(administrator.school).pk])
    assert list(client.post(url, {**step, "match-count": 3}).context["form"].errors) == ["skill"]


def test_a_fifty_first_step_is_refused(client, administrator, school):
    client.force_login(administrator)
    url = reverse("dashboards:add-step", args=[make_sequence(school, *[BIGGER] * 50).pk])
    assert "at most 50 steps" in client.post(url, {"game": "adding", "match-count": 1}).text


def test_steps_are_changed_moved_and_removed(client, administrator, school):
    client.force_login(administrator)
    sequence = make_sequence(school, BIGGER, GUESSING, PUSHING)
    first, second, third = sequence.steps.all()
    form = client.get(reverse("dashboards:step", args=[third.pk])).context["form"]
    sent = {field.html_name: field.value() or "" for field in form} | {"target": 15}
    client.post(reverse("dashboards:step", args=[third.pk]), sent)
    client.post(reverse("dashboards:move-step", args=[third.pk]), {"up": ""})
    client.post(reverse("dashboards:remove-step", args=[first.pk]))
    assert list(sequence.steps.all()) == [third, second]
    assert sequence.steps.first().options == {"target": 15}


def test_sequences_are_copied_renamed_reordered_and_archived(client, administrator, school):
    client.force_login(administrator)
    autumn = make_sequence(school, BIGGER)
    copied = client.post(reverse("dashboards:copy-sequence", args=[autumn.pk]), follow=True)
    copy = copied.context["sequence"]
    client.post(reverse("dashboards:rename-sequence", args=[copy.pk]), {"name": "Spring"})
    page = client.post(reverse("dashboards:move-sequence", args=[copy.pk]), {"up": ""}, follow=True)
    assert [each.title for each in page.context["own"]] == ["Spring", "Autumn"]

    archive = reverse("dashboards:archive-sequence", args=[autumn.pk])
    client.post(archive)
    assert client.get(reverse("dashboards:sequences")).context["archived"] == [autumn]
    assert "Autumn" not in client.get(reverse("dashboards:assign")).text
    client.post(archive, {"restore": ""})
    assert "Autumn" in client.get(reverse("dashboards:assign")).text


@pytest.mark.parametrize("plan", [PUSHING, StepPlan("bigger-one-place", None, faces="dots")])
def test_trying_a_step_touches_no_record(client, teacher, school, child, plan):
    client.force_login(teacher)
    step = assigned(school, plan).steps.get()
    answer = client.post(reverse("dashboards:try-step", args=[step.pk]))
    match = play_out(Match.objects.get())
    analyse_now()
    assert answer.url == reverse("games:table", args=[match.pk])
    assert (match.is_try_out, match.game, match.faces) == (True, plan.game, plan.faces)
    assert not any(model.objects.exists() for model in (Answer, Progress, StepSeat, Recommendation))
