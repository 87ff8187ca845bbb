import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from school.audit import record
from school.models import Action


def test_an_entry_outlives_its_child_without_their_name(client, school, administrator, make_child):
    child = make_child(name="Wilhelmina")
    record(
        school=school, action=Action.EXPORT, by=administrator, person=child, counts={"moves": 41}
    )
    client.force_login(administrator)
    assert "Wilhelmina" in client.get(reverse("school:audit-log")).text
    child.delete()
    page = client.get(reverse("school:audit-log")).text
    assert "moves: 41" in page
    assert "Wilhelmina" not in page + str(school.audit_entries.values())


def test_a_files_name_cannot_be_recorded(school):
    with pytest.raises(ValidationError):
        record(school=school, action=Action.IMPORT, by=None, kind="Wilhelmina.csv")
