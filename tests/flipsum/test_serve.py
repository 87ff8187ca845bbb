import re
import socket

import httpx
import psutil
import pytest

from tests.site import Site, StockSite, eventually

HEARTBEATS = "print(JobRun.objects.filter(job__endswith='worker').count())"


def command_of(process):
    """Empty once it has ended, which it may do between any two questions about it."""
    try:
        return process.cmdline() if process.is_running() else []
    except psutil.NoSuchProcess:  # ZombieProcess is one.
        return []


def running(processes):
    return [each for each in processes if command_of(each)]


def workers(site):
    children = psutil.Process(site.process.pid).children()
    return [child for child in children if command_of(child)[-1:] == ["celery"]]


def test_a_first_start_and_a_later_one(tmp_path):
    site = Site(tmp_path)
    site.templates = None
    with site:
        link = re.search(r"http://\S+/set-up/\S+", site.output)[0]
        key = (tmp_path / "data" / "secret-key").read_text()
        assert httpx.get(link, timeout=60, trust_env=False).status_code == 200
        assert (
            "DEBUG" not in httpx.get(f"{site.local_url}/nowhere/", timeout=60, trust_env=False).text
        )

        eventually(lambda: site.shell(HEARTBEATS) == "2")

        assert "Warning" not in site.output

        (worker,) = workers(site)
        worker.kill()
        eventually(lambda: [other for other in workers(site) if other != worker])

        family = psutil.Process(site.process.pid).children(recursive=True)
        assert len(family) >= 3
        assert site.stop() == 0
        eventually(lambda: not running(family))

        site.start()
        assert (
            httpx.get(f"{site.local_url}/health/", timeout=60, trust_env=False).status_code == 200
        )
        assert (tmp_path / "data" / "secret-key").read_text() == key


def test_a_port_in_use_gets_one_line(tmp_path):
    site = StockSite(tmp_path)
    with socket.create_server(("127.0.0.1", site.port), reuse_port=True):
        done = site.run("serve", "--port", str(site.port))

    assert done.returncode == 1
    assert re.fullmatch(rf"Error: Port {site.port} is in use.*\n", done.stderr)


@pytest.mark.parametrize("blocker", ["data", "data/flipsum.sqlite3"])
def test_a_data_folder_that_cannot_be_used_gets_one_line(tmp_path, blocker):
    (tmp_path / blocker).parent.mkdir(exist_ok=True)
    (tmp_path / blocker).write_text("Something else is here. " * 100)
    site = StockSite(tmp_path)
    site.env.pop("DATABASE_URL", None)

    done = site.run("serve", "--port", str(site.port))

    assert done.returncode == 1
    assert re.fullmatch(r"Error: Cannot \w+ (to )?the data folder .*\n", done.stderr)


def test_the_parts_run_apart_and_the_analysis_catches_up_when_the_worker_returns(tmp_path):
    with Site(tmp_path, "--only", "web", "--web-processes", "2") as site:
        site.shell(
            "school = School.objects.create(name='Test');"
            "User.objects.create(school=school, username='ana', role='student', recorded_age=7)"
        )
        api = site.api("ana")
        view = api.post("matches/", json={"game": "bigger-one-place"}).json()
        for verb in "flip", "announce":
            move = [verb, (view["legal"][verb] or [3])[0]]
            body = {"move": move, "version": view["version"], "key": verb}
            view = api.post(f"matches/{view['id']}/moves/", json=body).raise_for_status().json()

        def answers():
            return api.get("students/ana/insights/").json()["answers"]

        assert (answers(), workers(site)) == (0, [])
        (tmp_path / "elsewhere").mkdir()
        # With beat, whose sweep takes over from a task that has expired in the queue.
        worker = StockSite(tmp_path / "elsewhere", "--only", "worker", "--only", "beat")
        worker.env = site.env
        with worker:
            assert eventually(answers) == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:secret@db/x"),
        ("REDIS_URL", "secret"),
        ("FLIPSUM_KEEP_BACKUPS", "-"),
    ],
)
def test_a_bad_setting_gets_one_line_with_no_secret(tmp_path, name, value):
    site = StockSite(tmp_path)
    site.env[name] = value

    done = site.run("serve", "--port", str(site.port))

    assert re.fullmatch(rf"Error: {name} must be .*\n", done.stderr)
    assert "secret" not in done.stderr
