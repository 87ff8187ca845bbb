"""What can be checked of the image without building it."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
(LOCK,) = re.findall(r"pip install .* -r (\S+)", (ROOT / "Dockerfile").read_text())


def pins(path):
    return dict(re.findall(r"^([\w.-]+)==(\S+)", (ROOT / path).read_text(), re.MULTILINE))


def test_it_installs_every_dependency_and_extra_at_the_tested_versions():
    project, installed = PROJECT["project"], pins(LOCK)
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]

    for wanted in map(Requirement, project["dependencies"] + extras):
        assert installed[canonicalize_name(wanted.name)] in wanted.specifier
    assert installed.items() <= pins("requirements/dev.txt").items()


def test_all_that_the_build_needs_is_let_into_it():
    let_in = re.findall(r"^!(\S+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]

    assert {LOCK, *wheel["packages"], *wheel["force-include"]} <= set(let_in)
