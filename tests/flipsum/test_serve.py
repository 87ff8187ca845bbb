import re
import socket

import httpx
import psutil
import pytest

from tests.site import Site, eventually


def running(processes):
    return [each for each in processes if each.is_running() and each.status() != "zombie"]


def workers(site):
    children = running(psutil.Process(site.process.pid).children())
    return [child for child in children if "celery" in child.cmdline()]


def test_a_first_start_and_a_later_one(tmp_path):
    with Site(tmp_path) as site:
        link = re.search(r"http://\S+/set-up/\S+", site.output)[0]
        key = (tmp_path / "data" / "secret-key").read_text()
        assert httpx.get(link, trust_env=False).status_code == 200
        assert "DEBUG" not in httpx.get(f"{site.local_url}/nowhere/", trust_env=False).text

        (worker,) = workers(site)
        worker.kill()
        eventually(lambda: [other for other in workers(site) if other != worker])

        family = psutil.Process(site.process.pid).children(recursive=True)
        assert len(family) >= 3
        assert site.stop() == 0
        eventually(lambda: not running(family), seconds=5)

        site.start()
        assert httpx.get(f"{site.local_url}/health/", trust_env=False).status_code == 200
        assert (tmp_path / "data" / "secret-key").read_text() == key


def test_a_port_in_use_gets_one_line(tmp_path):
    site = Site(tmp_path)
    with socket.create_server(("127.0.0.1", site.port), reuse_port=True):
        done = site.run("serve", "--port", str(site.port))

    assert done.returncode == 1
    assert re.fullmatch(rf"Error: Port {site.port} is in use.*\n", done.stderr)


@pytest.mark.parametrize("blocker", ["data", "data/flipsum.sqlite3"])
def test_a_data_folder_that_cannot_be_used_gets_one_line(tmp_path, blocker):
    (tmp_path / blocker).parent.mkdir(exist_ok=True)
    (tmp_path / blocker).write_text("Something else is here. " * 100)
    site = Site(tmp_path)

    done = site.run("serve", "--port", str(site.port))

    assert done.returncode == 1
    assert re.fullmatch(r"Error: Cannot \w+ (to )?the data folder .*\n", done.stderr)
