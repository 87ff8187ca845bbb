"""Each kind of access stays revoked when older rows come back. test_backups.py runs the command."""

import pytest
from django.apps import apps
from django.core import serializers
from django.db import transaction

from privacy import ledger, revocations
from privacy.grants import GrantKind, current_access, record_all_grants
from school import archive, classes, people, tokens
from school.models import ApiToken, Role, School, SchoolClass, User
from school.sign_in import links, pictures

pytestmark = pytest.mark.django_db(transaction=True)


def back_up():
    record_all_grants()
    models = [*apps.get_app_config("school").get_models(), apps.get_model("privacy.Grant")]
    return serializers.serialize("json", [row for each in models for row in each.objects.all()])


@transaction.atomic
def restore(backup, *, is_readable=True):
    replaced = revocations.read_replaced() if is_readable else None
    School.objects.all().delete()
    apps.get_model("privacy.Grant").objects.all().delete()
    for row in serializers.deserialize("json", backup):
        row.save()
    revocations.mark_revoked("default")
    return revocations.enforce(replaced)


def set_password(person, password):
    person.set_password(password)
    links.save_password(person=person)


def edit(person, **changes):
    fields = {"name": "T", "email": person.email, "role": person.role}
    fields["classes"] = person.classes_taught.all()
    people.edit_staff(person=person, by=person, **fields | changes)


@pytest.fixture
def revoke(teacher, administrator, child, school_class, make_person):
    set_password(teacher, "first")
    edit(teacher, email="t@school.test")
    tokens.issue_token(user=teacher)
    links.make_link(person=administrator, by=None)
    deputy = make_person(Role.ADMINISTRATOR)
    return {
        GrantKind.CARD: lambda: pictures.replace_card(child=child),
        GrantKind.PICTURES: lambda: pictures.reset_pictures(child=child),
        GrantKind.PASSWORD: lambda: set_password(teacher, "second"),
        GrantKind.EMAIL: lambda: edit(teacher, email="new@school.test"),
        GrantKind.TOKEN: lambda: tokens.revoke_token(token=ApiToken.objects.get(), by=None),
        GrantKind.LINK: lambda: set_password(administrator, "first"),
        GrantKind.TEACHING: lambda: edit(teacher, classes=[]),
        GrantKind.ADMINISTRATOR: lambda: edit(deputy, role=Role.TEACHER),
        GrantKind.ACCOUNT: lambda: archive.archive_person(person=teacher, by=None),
        GrantKind.CLASS_CODE: lambda: classes.change_code(school_class=school_class),
        GrantKind.OPEN_CLASS: lambda: archive.archive_class(school_class=school_class, by=None),
    }


@pytest.mark.parametrize("is_readable", [True, False], ids=["database", "ledger alone"])
@pytest.mark.parametrize("kind", GrantKind)
def test_what_was_revoked_stays_revoked_and_nothing_else_is(revoke, kind, is_readable):
    backup, before = back_up(), current_access()
    revoke[kind]()
    after = current_access()
    assert kind in {before[digest].kind for digest in before.keys() - after.keys()}

    done = restore(backup, is_readable=is_readable)

    assert kind in {each.kind for each in done}
    assert current_access().keys() & before.keys() == after.keys() & before.keys()
    if is_readable and kind != GrantKind.LINK:
        assert current_access() == after


def test_access_that_was_given_back_is_not_taken_again(teacher, school_class):
    backup = back_up()
    archive.archive_person(person=teacher, by=None)
    archive.restore_person(person=teacher, by=None)

    assert restore(backup, is_readable=False) == []
    assert school_class.teachers.get().is_active


def test_undoing_a_restore_brings_back_what_it_lost(teacher, school_class):
    archive.archive_person(person=teacher, by=None)
    backup = back_up()
    archive.restore_person(person=teacher, by=None)
    tokens.issue_token(user=teacher)
    undo, later = back_up(), current_access()

    restore(backup)
    assert not User.objects.get().is_active
    record_all_grants()

    assert restore(undo) == []
    assert current_access() == later


def test_children_who_moved_on_from_an_archived_class_are_not_archived(school, school_class, child):
    backup = back_up()
    child.classes.add(SchoolClass.objects.create(school=school, name="Elm"))
    archive.archive_class(school_class=school_class, by=None)

    restore(backup)

    assert SchoolClass.objects.get(students__is_active=True).code != school_class.code


def test_the_ledger_holds_no_secret_and_survives_a_line_cut_short(child, tmp_path):
    back_up()
    old = child.card_secret
    (tmp_path / ledger.LEDGER).write_text("grant:1:abc")

    pictures.replace_card(child=child)

    assert list(ledger.read_versions().values()) == [1, 1]
    assert old not in (tmp_path / ledger.LEDGER).read_text()
    assert ledger.read_erasures() == set()
