"""An administrator makes a sequence on its pages."""

from django.urls import reverse

from tutoring.models import Sequence
from tutoring.starting import play


def test_a_new_sequences_first_step_is_what_play_starts(client, administrator, school_class, child):
    client.force_login(administrator)
    client.post(reverse("dashboards:new-sequence"), {"name": "Autumn"}, follow=True)
    sequence = Sequence.objects.get(name="Autumn")
    step = {"game": "making-nines", "setting": "making-nines:2", "matches": 2}
    page = client.post(reverse("dashboards:add-step", args=[sequence.pk]), step, follow=True)
    assert "Target 10" in page.text

    assignment = {"sequence": sequence.pk, "to": school_class.pk}
    page = client.post(reverse("dashboards:assign"), assignment, follow=True)
    assert "Autumn is assigned to Oak." in page.text
    match = play(student=child)
    assert (match.game, match.options) == ("making-nines", {"target": 10})
