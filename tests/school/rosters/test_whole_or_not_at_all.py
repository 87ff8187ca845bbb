from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from school import audit, tasks
from school.models import RosterImport, School, User
from school.people import add_child
from school.rosters import applying
from school.rosters.applying import ImportConflictError
from school.rosters.services import import_now

FIRST = "ID,Name,Class,Age\n101,Ana,Oak,6\n102,Bo,Oak,6\n"
SECOND = "ID,Name,Class,Age\n101,Anna,Ash,7\n103,Cy,Oak,6\n104,Di,Ash,6\n"


def everything():
    models = apps.get_app_config("school").get_models(include_auto_created=True)
    return {model: list(model.objects.values()) for model in models if model is not RosterImport}


@pytest.fixture
def fails_at_the_end(bring, monkeypatch):
    def fail(**entry):
        raise OSError("The disk is full.")

    bring(FIRST)
    monkeypatch.setattr(applying, "BATCH", 1)
    monkeypatch.setattr(audit, "record", fail)


def test_a_failure_at_the_last_step_leaves_no_trace(bring, fails_at_the_end):
    before = everything()
    with pytest.raises(OSError, match="full"):
        bring(SECOND)
    assert everything() == before


def test_what_a_killed_import_staged_is_unseen_and_then_swept(
    bring, fails_at_the_end, school, monkeypatch, time_machine
):
    before = everything()
    monkeypatch.setattr(applying, "discard_staging", lambda job: None)
    with pytest.raises(OSError, match="full"):
        bring(SECOND)
    assert [each.name for each in school.classes.get().students.all()] == ["Ana", "Bo"]
    assert school.people.count() == 2

    tasks.sweep_imports()
    assert User.objects.count() == 4
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    tasks.sweep_imports()
    assert everything() == before


def test_of_two_imports_at_once_the_later_applies_nothing(plan_for, school):
    first, second = plan_for(SECOND.replace("ID", "x")), plan_for(SECOND.replace("ID", "x"))
    import_now(plan=first, school=school)
    with pytest.raises(ImportConflictError):
        import_now(plan=second, school=school)
    assert (User.objects.count(), School.objects.count()) == (3, 1)


def test_no_birth_date_or_parent_is_stored_and_the_import_is_logged(bring, school):
    bring("Name,Class,DOB,Parent\nAna,Oak,1999-03-31,Patricia")
    assert not any(kept in str(everything()) for kept in ("date(1999", "1999-", "Patricia"))
    assert school.audit_entries.get().counts["children"] == 1
    assert len(User.objects.get().pictures) == 3


def test_a_namesake_added_by_hand_during_an_import_has_another_animal(plan_for, school_class):
    plan = plan_for("Name,Class,Age\nAna,Oak,6")
    add_child(school_class=school_class, name="Ana", age=6)

    import_now(plan=plan, school=school_class.school)

    assert len({child.animal for child in school_class.students.all()}) == 2
