import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from kombu.exceptions import OperationalError

from school import tasks
from school.models import RosterImport, SchoolClass, User
from school.rosters import views
from school.rosters.reading import files

START = reverse("school:import")
BORN = "Name,Class,Born,Parent\nAna Lee,Ash,2019-03-31,Pat Lee\n"


@pytest.fixture(autouse=True)
def kept(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    return lambda: list(tmp_path.glob("uploads/*"))


@pytest.fixture
def admin(client, administrator):
    client.force_login(administrator)
    return client


def paste(client, names, **fields):
    return client.post(START, {"names": names, **fields}).url


def upload(client, **contents):
    sent = [SimpleUploadedFile(f"{name}.csv", text.encode()) for name, text in contents.items()]
    return client.post(START, {"upload": sent})


def confirm(client, url, **answers):
    return client.post(url, {"import": "", **answers}, follow=True).text


def children(class_name):
    return [(each.name, each.age) for each in User.objects.filter(classes__name=class_name)]


def test_a_pasted_list_is_previewed_and_then_imported(admin):
    url = paste(admin, "Lee, Ana\n<b>Bo</b>\n", class_name="Ash", grade=1)
    preview = admin.get(url).text
    assert "2 new children, 1 new class" in preview
    assert "&lt;b&gt;Bo&lt;/b&gt;" in preview
    assert children("Ash") == []

    assert "Imported" in confirm(admin, url, class_name="Ash", grade=1)
    assert children("Ash") == [("<b>Bo</b>", 6), ("Ana Lee", 6)]
    assert SchoolClass.objects.get(name="Ash").grade == 1


def test_a_second_tap_imports_nothing_more(admin):
    url = paste(admin, BORN)
    confirm(admin, url)
    assert "1 new child" in confirm(admin, url)
    assert len(children("Ash")) == 1


def test_a_missing_class_and_age_are_asked_for(admin):
    url = paste(admin, "<i>Ana\nBo")
    page = confirm(admin, url)
    assert "&lt;i&gt;Ana has no class" in page
    assert "&lt;i&gt;Ana has no age or school year" in page
    assert "Answer the questions first" in confirm(admin, url, class_name="Ash")

    confirm(admin, url, class_name="Ash", grade=0)
    assert children("Ash") == [("<i>Ana", 5), ("Bo", 5)]


def test_the_order_of_day_and_month_is_asked_for(admin, time_machine, administrator):
    time_machine.move_to("2026-06-01")
    admin.force_login(administrator)
    url = paste(admin, "Name,Class,DOB\nAna,Ash,03/09/2019")
    assert "makes the child 6 or 7" in confirm(admin, url)
    confirm(admin, url, day_first="False")
    assert children("Ash") == [("Ana", 7)]


def test_columns_with_unknown_headings_can_be_mapped(admin):
    url = upload(admin, lista="Sukunimi;Etunimi;Luokka;Ikä\nAho;Eino;Ash;6\n").url
    mapping = {"column--1": "family", "column--2": "given", "column--3": "class"}
    twice = {**mapping, "column--4": "class"}
    assert "cannot hold the same thing" in confirm(admin, url, **twice)
    confirm(admin, url, first_row_is_header="on", **mapping, **{"column--4": "age"})
    assert children("Ash") == [("Eino Aho", 6)]


def test_a_problem_stops_the_import_until_its_row_is_left_out(admin):
    url = upload(admin, ash="Name,Class,Age\nAna,Ash,6\n,Ash,7\n").url
    assert "ash.csv, row 3: The name is missing." in confirm(admin, url)
    assert children("Ash") == []
    confirm(admin, url, skip_problems="on")
    assert children("Ash") == [("Ana", 6)]


def test_the_files_of_a_folder_can_be_sent_together(admin):
    url = upload(
        admin,
        students="School_id,Student_id,First_name,Last_name,Grade\n1,s,Ana,Lee,1",
        sections="School_id,Section_id,Name\n1,c,Ash",
        enrollments="School_id,Section_id,Student_id\n1,c,s",
    ).url
    confirm(admin, url)
    assert children("Ash") == [("Ana Lee", 6)]


@pytest.mark.parametrize("ending", ["import", "cancel", "start again", "walk away"])
def test_an_upload_is_kept_no_longer_than_it_is_needed(admin, kept, ending, time_machine):
    url = paste(admin, BORN)
    (first,) = kept()
    if ending == "import":
        confirm(admin, url)
    elif ending == "cancel":
        admin.post(f"{url}cancel/")
    elif ending == "start again":
        paste(admin, "Bo")
    else:
        tasks.sweep_imports()
        assert first.exists()
        time_machine.move_to(timezone.now() + timedelta(minutes=61))
        tasks.sweep_imports()
        assert not RosterImport.objects.exists()
    assert not first.exists()


def test_a_file_that_cannot_be_read_is_never_kept(admin, kept):
    assert "ash.csv, row 2: a quotation mark" in upload(admin, ash='Name,Age\n"Ana,6\nBo,7').text
    assert "Either paste a list or choose a file" in admin.post(START).text
    assert kept() == []


def test_an_upload_past_the_limit_is_refused(admin, monkeypatch, kept):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    assert "the limit" in upload(admin, ash="Ana\n" * 300).text
    assert upload(admin, ash="Ana\n" * 300_000).status_code == 413
    assert kept() == []


def test_a_large_import_waits_for_the_worker_and_shows_its_progress(admin, monkeypatch):
    queued = []
    monkeypatch.setattr(views, "LARGE", 0)
    monkeypatch.setattr(tasks.import_roster, "delay", queued.append)
    url = paste(admin, BORN)
    assert "<progress" in confirm(admin, url)
    assert "<progress" in admin.get(f"{url}progress/").text

    tasks.import_roster(*queued)
    tasks.import_roster(*queued)
    assert admin.get(f"{url}progress/")["HX-Refresh"] == "true"
    assert len(children("Ash")) == 1


def test_an_import_can_be_tried_again_once_the_broker_is_back(admin, monkeypatch):
    def fail(job_id):
        raise OperationalError

    monkeypatch.setattr(views, "LARGE", 0)
    url = paste(admin, BORN)
    with monkeypatch.context() as patch:
        patch.setattr(tasks.import_roster, "delay", fail)
        assert "cannot be reached" in confirm(admin, url)
    assert "Imported" in confirm(admin, url)


def test_an_import_is_its_starters_alone(admin, other_administrator, teacher, child):
    url = paste(admin, BORN)
    for person in (other_administrator, teacher, child):
        admin.force_login(person)
        answers = [admin.get(url), admin.get(f"{url}progress/"), admin.post(f"{url}cancel/")]
        assert [answer.status_code for answer in answers] == [404] * 3
    assert admin.get(START).status_code == 404


def test_starting_needs_the_forms_token(administrator):
    client = Client(enforce_csrf_checks=True)
    client.force_login(administrator)
    client.post(START, {"names": BORN})
    assert not RosterImport.objects.exists()


def answers_in(page):
    return re.findall(r'name="(answer-\w+)" value="([\w-]+)"', page)


def test_each_doubtful_child_is_shown_beside_their_record_and_must_be_answered(admin):
    confirm(admin, paste(admin, "Name,Class,Age\nSam Lee,Oak,6\nBo Ng,Elm,7"))
    url = paste(admin, "Name,Class,Age\nSam Lee,Ash,6\nBo Ng,Ash,4")
    page = confirm(admin, url)
    assert "Answer the questions first" in page
    for record in ("Sam Lee · Ash · Age 6", "Sam Lee · Oak · Age 6", "Bo Ng · Elm · Age 7"):
        assert record in page
    sam_is_same, _, _, bo_is_new = answers_in(page)
    assert "Have they moved?" in confirm(admin, url, **dict([sam_is_same, bo_is_new]))
    page = admin.post(url, {"all": "move:moves"}).text
    assert "Leaves Oak. Joins Ash." in page
    assert "1 new child, 1 new class, 1 child moved" in confirm(admin, url)
    assert (children("Oak"), children("Elm")) == ([], [("Bo Ng", 7)])


def test_a_program_can_still_answer_for_all_namesakes_at_once(admin):
    confirm(admin, paste(admin, "Name,Class,Age\nSam Lee,Oak,6"))
    confirm(admin, paste(admin, "Name,Class,Age\nSam Lee,Ash,6"), same_children="True")
    assert User.objects.get(name="Sam Lee").classes.count() == 2


def test_the_preview_offers_another_code_page_and_survives_a_wrong_one(admin):
    sent = SimpleUploadedFile("1a.csv", "Name;Class;Age\nŁukasz Dąbrowski;Ash;6".encode("cp1250"))
    url = admin.post(START, {"upload": sent}).url
    assert "Central European" in admin.get(url).text
    admin.post(url, {"encoding": "cp949"})
    confirm(admin, url, encoding="cp1250")
    assert children("Ash") == [("Łukasz Dąbrowski", 6)]
