"""Python files in the folder where the user stands are never run."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.site import Site, eventually

MODULES = ["__init__", "games", "school", "click", "celery", "granian", "django", "kombu", "csv"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in MODULES:
        (tmp_path / f"{name}.py").write_text(f"open({str(tmp_path / name)!r} + '.ran', 'w')")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_no_part_of_the_site_imports_from_it_and_relative_settings_start_there(folder):
    site = Site(folder)
    site.env["FLIPSUM_DATA_DIR"] = "records"
    # Django's own shell would import from the folder.
    count = "import django; django.setup(); from flipsum.models import JobRun as J; "
    count += "print(J.objects.filter(job__endswith='worker').count())"
    root = Path(__file__).parents[2]
    env = site.env | {"FLIPSUM_DATA_DIR": str(folder / "records")}
    with site:
        command = [sys.executable, "-c", count]
        eventually(lambda: subprocess.check_output(command, cwd=root, env=env) == b"2\n")

    assert list(folder.glob("*.ran")) == []
    assert (folder / "records" / "secret-key").exists()


def test_nor_does_the_command_whose_relative_arguments_start_there(folder):
    (folder / "flipsum.py").write_text("raise SystemExit('The wrong one')")
    (folder / "oak.txt").write_text("Ana Lee\n")
    command = [Path(sys.executable).with_name("flipsum"), "roster", "oak.txt", "--json"]

    printed = subprocess.check_output(command, env=Site(folder).env, text=True)

    assert '"students": 1' in printed
    assert list(folder.glob("*.ran")) == []
