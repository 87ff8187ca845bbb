from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from privacy.erasure import erase
from privacy.tasks import purge
from school.models import ImportedChange, ImportRecord, RosterId, School, SchoolClass, User
from school.people import RefusedError, edit_child
from school.rosters import undoing
from school.rosters.services import sweep_imports
from school.rosters.undoing import undo_import
from tests.analytics.playing import KNOWN, answer
from tests.school.rosters.test_correcting_old_imports import case, register
from tests.school.rosters.test_deltas import MANIFEST
from tests.school.rosters.test_import_page import confirm, paste
from tests.school.rosters.test_importing_again import WITH_IDS

CHANGED = "ID,Name,Class,Age\n101,Ana Roe,Elm,7\n102,Bo Ng,Oak,6\n104,Di Poe,Oak,5\n105,Ed,Fir,5"


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def undo(administrator):
    return lambda: undo_import(
        record=ImportRecord.objects.filter(undone_at=None)[0], by=administrator
    )


def everything():
    members = (SchoolClass.students, SchoolClass.teachers, SchoolClass.former_members)
    return (
        [list(model.objects.order_by("pk").values()) for model in (School, User, SchoolClass)],
        set(RosterId.objects.values_list("key", "person", "school_class")),
        [set(each.through.objects.values_list("user", "schoolclass")) for each in members],
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ana", WITH_IDS),
        (WITH_IDS, CHANGED),
        (WITH_IDS, "UPN,Name,Class,Status\nA801001,Ana Lee,Oak,\n,Bo Ng,Oak,Left"),
        (case("oneroster-bulk"), case("oneroster-delta")),
        (
            case("oneroster-bulk"),
            MANIFEST | {"classes.csv": "sourcedId,status,title\noak,tobedeleted,"},
        ),
        (WITH_IDS, case("apple-school-manager")),
    ],
)
def test_undoing_leaves_the_school_as_it_was(bring, undo, first, second):
    bring(first)
    before = everything()
    bring(second)
    assert everything() != before
    undo()
    assert everything() == before


def test_a_new_child_who_has_played_is_kept_with_their_class(bring, undo):
    bring(WITH_IDS)
    answer(User.objects.get(name="Cy Ott"), *KNOWN)
    assert [each.name for each in undo()] == ["Cy Ott"]
    assert (register(), SchoolClass.objects.count()) == ("Cy Ott/Ash", 1)


def test_what_was_edited_by_hand_since_stays(bring, undo):
    bring(WITH_IDS)
    bring(CHANGED)
    ana, ash = User.objects.get(name="Ana Roe"), SchoolClass.objects.get(name="Ash")
    edit_child(child=ana, name="Anna Roe", age=7, animal=ana.animal, classes=[ash])
    undo()
    ana.refresh_from_db()
    assert (ana.name, ana.age, list(ana.classes.all())) == ("Anna Roe", 6, [ash])


def test_imports_of_the_same_children_are_undone_newest_first(bring, undo, administrator):
    bring(WITH_IDS)
    bring(CHANGED)
    bring("Name,Class,Age\nZed,Yew,6")
    _last, second, first = ImportRecord.objects.all()
    with pytest.raises(RefusedError, match="Undo that one first"):
        undo_import(record=first, by=administrator)
    for record in second, first:
        undo_import(record=record, by=administrator)
    assert register() == "Zed/Yew"


def test_many_are_hidden_at_once_and_deleted_by_the_sweep(bring, undo, school, monkeypatch):
    monkeypatch.setattr(undoing, "BATCH", 1)
    bring(WITH_IDS)
    undo()
    assert not school.people.filter(role="student").exists()
    sweep_imports()
    assert (register(), School.objects.count()) == ("", 1)


def test_a_teacher_undoes_their_own_on_the_page_once(client, teacher, school_class):
    client.force_login(teacher)
    outcome = confirm(client, paste(client, "Name,Class,Age\nAna,Oak,6\nBo,Oak,6"))
    url = reverse("school:undo-import", args=[ImportRecord.objects.get().pk])
    assert url in outcome
    assert url in client.get(reverse("school:import")).text
    assert "Deleted, with their sign-in cards" in client.get(url).text
    assert "The import is undone" in client.post(url, follow=True).text
    assert "has been undone" in client.post(url, follow=True).text
    assert not school_class.students.exists()


def test_a_teacher_cannot_undo_once_the_children_are_a_colleagues(client, teacher, school_class):
    client.force_login(teacher)
    confirm(client, paste(client, "Name,Class,Age\nAna,Oak,6"))
    school_class.teachers.clear()
    with pytest.raises(RefusedError, match="no longer yours"):
        undo_import(record=ImportRecord.objects.get(), by=teacher)


def test_a_teacher_cannot_restore_a_child_to_a_colleagues_class(bring, teacher, school_class):
    bring("Name,Class,Age\nAna,Oak,6")
    bring("Name,Class,Status\nAna,Oak,Left", by=teacher)
    pending = undoing.Undoing(ImportRecord.objects.latest("pk"), teacher)
    assert not pending.obstacle()
    school_class.teachers.clear()
    assert "no longer yours" in pending.obstacle()


def test_a_teacher_cannot_reopen_a_class_whose_children_moved_on(bring, teacher):
    bring(case("oneroster-bulk"))
    closed = SchoolClass.objects.filter(students__isnull=False)[0]
    child, id = closed.students.all()[0], RosterId.objects.get(school_class=closed).key
    closed.teachers.add(teacher)
    classes = f"sourcedId,status,title\n{id.partition(':')[2]},tobedeleted,"
    manifest = "propertyName,value\nfile.classes,delta"
    bring({"manifest.csv": manifest, "classes.csv": classes}, by=teacher)
    SchoolClass.objects.create(school=teacher.school, name="Fir").students.add(child)
    with pytest.raises(RefusedError, match="no longer yours"):
        undo_import(record=ImportRecord.objects.latest("pk"), by=teacher)


def test_old_names_go_with_an_erased_child_and_after_thirty_days(bring, time_machine):
    bring(WITH_IDS)
    bring(CHANGED)
    assert ImportedChange.objects.filter(data__contains="Ana Lee").exists()
    erase(person=User.objects.get(name="Ana Roe"), by=None)
    assert not ImportedChange.objects.filter(data__contains="Ana").exists()
    time_machine.move_to(timezone.now() + timedelta(days=31))
    purge()
    assert not ImportRecord.objects.exists()
