import os
import shutil
import subprocess

import pytest

from tests.site import Site
from tests.webkit.device import BROWSER, DRIVER, Device


@pytest.fixture(scope="module")
def display():
    if not (BROWSER and DRIVER.exists() and shutil.which("Xvfb") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("See .ci/run for what WebKit needs.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(scope="module")
def site(display, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("webkit"), "--only", "web") as site:
        yield site


@pytest.fixture
def ipad(site, display):
    device = Device(
        site, {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    )
    yield device
    device.driver.quit()
