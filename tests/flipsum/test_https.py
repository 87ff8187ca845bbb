"""The settings that FLIPSUM_URL brings, each in a process of its own."""

import os
import subprocess
import sys

import httpx
import pytest

from tests.site import Site

URL = "https://flipsum.test"


def check_deploy(tmp_path, url):
    env = {
        **os.environ,
        "FLIPSUM_DATA_DIR": str(tmp_path),
        "FLIPSUM_URL": url,
        "DJANGO_SETTINGS_MODULE": "flipsum.settings",
    }
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    done = check_deploy(tmp_path, f"{URL}/")
    assert "no issues (0 silenced)" in done.stdout, done.stderr


@pytest.mark.parametrize("url", ["flipsum.test", f"{URL}/maths"])
def test_an_address_that_cannot_work_is_refused(tmp_path, url):
    assert "FLIPSUM_URL must be like" in check_deploy(tmp_path, url).stderr


def test_behind_a_proxy_cookies_are_secure_and_plain_http_is_sent_on(tmp_path):
    site = Site(tmp_path)
    site.env["FLIPSUM_URL"] = URL
    with site, httpx.Client(base_url=site.local_url, timeout=60, trust_env=False) as proxy:
        assert f"{URL}/set-up/" in site.output
        assert proxy.get("/health/").status_code == 200
        assert proxy.get("/sign-in/").headers["Location"] == f"{URL}/sign-in/"
        page = proxy.get(
            "/sign-in/", headers={"Host": "flipsum.test", "X-Forwarded-Proto": "https"}
        )
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]
