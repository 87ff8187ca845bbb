"""A prepared query gives what the ORM gives."""

from datetime import timedelta

import pytest
from django.db.models import Count, Exists, F, IntegerField, Q, Value
from django.forms import model_to_dict
from django.utils import timezone

from common.prepared import UnsupportedQueryError, insert, prepared, update
from school.models import Action, AuditEntry, SchoolClass, User


def people(pks):
    return User.objects.filter(pk__in=pks).select_related("school").annotate(n=Count("classes"))


@pytest.mark.parametrize("count", [0, 1, 2, 3, 5, 9])
def test_a_list_of_any_length(count, make_child, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr("common.prepared.reading.MAX_LIST_LENGTH", 8)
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


PEOPLE = User.objects.all()
REFUSED = {
    "exclude": (lambda pks: PEOPLE.exclude(pk__in=pks), [1, 2, 3]),
    "not": (lambda pk: PEOPLE.filter(Q(name="Ana") | ~Q(pk=pk)), 1),
    "exclude across a relation": (lambda pks: PEOPLE.exclude(classes__in=pks), [1]),
    "a pattern": (lambda text: PEOPLE.filter(name__contains=text), "%"),
    "any case": (lambda text: PEOPLE.filter(name__iexact=text), "ana"),
    "a list for one value": (lambda pks: PEOPLE.filter(pk=pks), [1, 2]),
    "text for a list": (lambda text: PEOPLE.filter(name__in=text), "ab"),
    "a transform": (lambda year: PEOPLE.filter(recorded_on__year=year), 2026),
    "JSON": (lambda text: AuditEntry.objects.filter(counts=text), "a"),
    "a subquery": (lambda pk: PEOPLE.filter(classes__in=SchoolClass.objects.filter(pk=pk)), 1),
    "not Exists": (lambda pk: PEOPLE.filter(~Exists(SchoolClass.objects.filter(pk=pk))), 1),
    "an annotation": (lambda pk: PEOPLE.annotate(n=pk).values_list("n"), 1),
    "a wrapped argument": (lambda pk: PEOPLE.annotate(n=Value(pk, IntegerField())), 1),
    "a branch": (lambda pk: PEOPLE.filter(pk=pk) if pk else PEOPLE, 0),
    "formatting": (lambda pk: PEOPLE.filter(name=f"child {pk}"), 1),
    "the clock": (lambda pk: PEOPLE.filter(pk=pk, recorded_on__lt=timezone.localdate()), 1),
    "dictionaries": (lambda pk: PEOPLE.filter(pk=pk).values("name"), 1),
    "named rows": (lambda pk: PEOPLE.filter(pk=pk).values_list("name", named=True), 1),
    "prefetching": (lambda pk: PEOPLE.filter(pk=pk).prefetch_related("classes"), 1),
    "a lock": (lambda pk: PEOPLE.filter(pk=pk).select_for_update(), 1),
}


@pytest.mark.parametrize("form", REFUSED)
def test_a_form_that_could_give_other_rows_is_refused(form, db):
    build, argument = REFUSED[form]
    with pytest.raises(UnsupportedQueryError):
        prepared(build)(argument)


def test_none_means_what_it_means_to_the_orm(child, teacher):
    assert prepared(lambda age: PEOPLE.filter(recorded_age=age))(None) == [teacher]


@pytest.mark.parametrize(
    ("where", "changes"), [({"person": None}, {"kind": "a"}), ({"id": 1}, {"kind": F("action")})]
)
def test_an_update_that_needs_the_orm_is_refused(where, changes):
    with pytest.raises(UnsupportedQueryError):
        update(AuditEntry, where, **changes)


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
