"""Large lists on the import page. The long worker runs only when a test lets it."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from kombu.exceptions import OperationalError
from openpyxl import Workbook

from benchmarks.servers import free_port
from school import tasks
from school.models import RosterImport, User
from school.rosters import services, uploads
from school.rosters.reading import size
from tests.school.rosters.making import as_files, workbook, zipped

NAMES = "Name,Age\n" + "".join(f"Child {number},6\n" for number in range(30))


def with_cell(tmp_path, place):
    book = Workbook()
    book.active["A1"], book.active[place] = "Ana", "Bo"
    book.save(tmp_path / "book.xlsx")
    return (tmp_path / "book.xlsx").read_bytes()


def test_what_counts_as_large(tmp_path):
    wide = workbook(Oak=[["x" * 30_000 + str(number)] for number in range(10)])
    large = [
        "Ana\n" * 2001,
        "Ana " * 70_000,
        {"a.csv": "Ana\n" * 1001, "b.csv": "Bo\n" * 1001},
        zipped("Ana " * 70_000),
        zipped("A\n" * 2001),
        wide,
        zipped({"oak.xlsx": wide}),
        with_cell(tmp_path, "A1000000"),
        with_cell(tmp_path, "XFD2"),
    ]
    small = ["Ana\n" * 500, zipped(NAMES), workbook(Oak=[["Ana Lee", 6, "Oak"]] * 300)]

    assert [size.is_large(as_files(each)) for each in large] == [True] * len(large)
    assert [size.is_large(as_files(each)) for each in small] == [False] * len(small)


@pytest.fixture
def worker(monkeypatch):
    """Holds tasks until `run`, and fails the test if a roster is parsed outside it."""
    state = SimpleNamespace(queue=[], is_running=False, reads=0, meanwhile=lambda: None)
    read_roster = services.read_roster

    def read(*arguments):
        assert state.is_running
        state.reads += 1
        state.is_running = False
        state.meanwhile()
        state.is_running, state.meanwhile = True, lambda: None
        return read_roster(*arguments)

    def run(*others):
        state.is_running = True
        for task in others:
            task()
        while state.queue:
            task, job_id = state.queue.pop(0)
            task(job_id)
        state.is_running = False

    monkeypatch.setattr(size, "SMALL_LINES", 10)
    monkeypatch.setattr(services, "read_roster", read)
    for task in tasks.read_upload, tasks.import_roster:
        monkeypatch.setattr(task, "delay", lambda pk, task=task: state.queue.append((task, pk)))
    state.run = run
    return state


@pytest.fixture
def upload(client, administrator, worker):
    client.force_login(administrator)

    def send(text=NAMES):
        return client.post("/import/", {"upload": SimpleUploadedFile("all.csv", text.encode())}).url

    return send


def in_ash():
    return User.objects.filter(classes__name="Ash").count()


def is_kept():
    job = RosterImport.objects.earliest("created_at")
    try:
        return bool(uploads.load(job.pk))
    except FileNotFoundError:
        return uploads.load_preview(job.pk) is not None


def test_the_worker_does_all_the_parsing_from_upload_to_import(client, upload, worker):
    url = upload()
    assert "Reading your list" in client.get(url).text
    assert "<progress" in client.get(f"{url}progress/").text
    worker.run()
    assert client.get(f"{url}progress/")["HX-Refresh"] == "true"
    assert "Child 0 has no class" in client.get(url).text
    as_shown = {field.name: field.value() or "" for field in client.get(url).context["form"]}
    assert "Answer the questions first" in client.post(url, as_shown | {"import": ""}).text

    assert "Reading your list" in client.post(url, {"class_name": "Ash"}, follow=True).text
    worker.run()
    assert "30 new children, 1 new class" in client.get(url).text

    for _ in range(2):
        client.post(url, {"class_name": "Ash", "import": ""})
    worker.run()
    assert "Imported" in client.get(url).text
    assert (in_ash(), worker.reads, is_kept()) == (30, 3, False)


@pytest.mark.parametrize("is_previewed", [True, False])
def test_answers_can_come_with_the_confirmation(client, upload, worker, is_previewed):
    url = upload(NAMES + ",6\n")
    if is_previewed:
        worker.run()
    client.post(url, {"class_name": "Ash", "import": ""})
    worker.run()
    assert "row 32: The name is missing" in client.get(url).text
    assert in_ash() == 0

    client.post(url, {"class_name": "Ash", "skip_problems": "on", "import": ""})
    worker.run()
    assert in_ash() == 30


def test_an_answer_given_while_it_is_being_read_is_not_lost(client, upload, worker):
    url = upload()
    worker.run()
    client.post(url, {"class_name": "Elm"})
    worker.meanwhile = lambda: client.post(url, {"class_name": "Ash"})
    worker.run()

    page = client.get(url).text
    assert "<bdi>Ash</bdi>" in page
    assert "Elm" not in page


def test_a_list_cancelled_while_it_is_being_read_leaves_nothing(client, upload, worker):
    url = upload()
    worker.meanwhile = lambda: client.post(f"{url}cancel/")
    worker.run()

    assert not is_kept()
    assert client.post(f"{url}cancel/").url == client.get(url).url == "/import/"


def test_the_first_of_two_uploads_leads_to_the_second(client, upload, worker):
    first, second = upload(), upload()
    worker.run()

    assert client.get(first).url == second
    assert (worker.reads, is_kept()) == (1, False)


def test_a_list_that_cannot_be_read_is_deleted_and_its_cause_stays(client, upload, worker):
    url = upload(NAMES + '"Ana,6\nBo,7')
    worker.run()

    for _ in range(2):
        assert "all.csv, row 32: a quotation mark" in client.get(url).text
    with pytest.raises(FileNotFoundError):
        uploads.load(RosterImport.objects.get().pk)


def test_the_page_says_when_no_worker_comes_and_a_sweep_makes_up_for_a_lost_task(
    client, upload, worker, time_machine, monkeypatch
):
    def fail(job_id):
        raise OperationalError

    time_machine.move_to(RosterImport().created_at, tick=False)
    monkeypatch.setattr(tasks.read_upload, "delay", fail)
    url = upload()
    assert "not running" not in client.get(url).text
    time_machine.shift(timedelta(seconds=11))
    assert "not running" in client.get(f"{url}progress/").text

    worker.run(tasks.sweep_imports)
    assert "Check before you import" in client.get(url).text


def test_a_preview_is_kept_no_longer_than_its_upload(client, upload, worker, time_machine):
    time_machine.move_to(RosterImport().created_at)
    url = upload()
    time_machine.shift(timedelta(minutes=50))
    worker.run()
    time_machine.shift(timedelta(minutes=11))
    worker.run(tasks.sweep_imports)

    assert not is_kept()
    assert "has been deleted" in client.get(url, follow=True).text


def test_a_reading_whose_worker_was_killed_ends(client, upload, worker, time_machine):
    time_machine.move_to(RosterImport().created_at)
    url = upload()
    RosterImport.objects.update(state="reading")
    time_machine.shift(timedelta(minutes=6))
    assert "seems to have stopped" in client.get(url).text
    worker.run(tasks.sweep_imports)

    assert "was interrupted" in client.get(url).text
    assert not is_kept()


def test_an_unreachable_redis_is_named_and_loses_no_list(client, upload, worker, settings):
    url, working = upload(), settings.CACHES
    worker.run()
    backend = "flipsum.backends.cache.PooledRedisCache"
    dead = {"BACKEND": backend, "LOCATION": f"redis://127.0.0.1:{free_port()}/0"}
    settings.CACHES = working | {"uploads": dead}

    assert "cannot be reached" in client.get(url).text
    assert "cannot be reached" in client.post("/import/", {"names": NAMES}).text
    settings.CACHES = working
    assert "Check before you import" in client.get(url).text
