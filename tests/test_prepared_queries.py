"""A prepared query gives what the ORM gives."""

from datetime import timedelta

import pytest
from django.db.models import Count
from django.forms import model_to_dict
from django.utils import timezone

from common.prepared import insert, prepared, update
from school.models import Action, AuditEntry, User


def people(pks):
    return User.objects.filter(pk__in=pks).select_related("school").annotate(n=Count("classes"))


@pytest.mark.parametrize("count", [0, 1, 2, 3, 5, 9])
def test_a_list_of_any_length(count, make_child, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr("common.prepared.reading.LONGEST_LIST", 8)
    pks = {make_child().pk for _ in range(count)}
    make_child()

    def whole(rows):
        return {row.pk: (vars(row) | {"_state": 0}, row.school.name, row.n) for row in rows}

    expected = whole(people(pks))
    with django_assert_max_num_queries(1):
        assert whole(prepared(people)(pks)) == expected
    assert len(expected) == count


def test_each_call_has_its_own_values_and_text_stays_text(make_child):
    named = prepared(
        lambda name, uid, day: User.objects.filter(
            name=name, uid=uid, recorded_on__lte=day, role="student"
        ).values_list("uid", "recorded_on")
    )
    for name in ("Ana", "%s'); --", "é"):
        child = make_child(name=name)
        assert named(name, child.uid, child.recorded_on) == [(child.uid, child.recorded_on)]
        assert named(name, child.uid, child.recorded_on - timedelta(days=1)) == []


def test_rows_are_written_as_the_orm_writes_them(school, child):
    fields = {"school": school, "at": timezone.now(), "action": Action.IMPORT, "person": child}
    AuditEntry.objects.create(**fields, counts={"é": [1]})
    insert([AuditEntry(**fields, counts={"é": [1]})])
    ours, theirs = AuditEntry.objects.all()
    assert model_to_dict(ours, exclude=["id"]) == model_to_dict(theirs, exclude=["id"])

    assert not update(AuditEntry, {"id": ours.pk, "kind": "other"}, counts={})
    assert update(AuditEntry, {"id": ours.pk, "at": ours.at}, counts={"n": 2}, person=None)
    rows = AuditEntry.objects.values_list("counts", "person")
    assert list(rows) == [({"n": 2}, None), ({"é": [1]}, child.pk)]
