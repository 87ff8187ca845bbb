import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site import HOST, Site

TABLET = {"width": 1024, "height": 768}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def demo_site(tmp_path_factory):
    """One demo site for the tests that can share it. Leave `newcomer` and the classes alone.

    `demo_site.add_class("Ana", "Ben")` gives a test people of its own, and `tables.deal` a match.
    """
    with Site(tmp_path_factory.mktemp("demo"), "--demo") as site:
        yield site


# Not for the whole session: Django refuses database calls while Playwright's event loop runs.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        arguments = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=chromium, args=arguments)


@pytest.fixture
def open_tablet(browser):
    """Open a new device, signed in if a username is given.

    The test fails if a page's script raises, or a page breaks the content security policy or
    calls another host.
    """
    contexts, faults = [], []

    def open_(site, username=None, *, password=None, **device):
        context = browser.new_context(
            **{"base_url": site.url, "viewport": TABLET, "has_touch": True, **device}
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(site.url) or faults.append(sent.url))
        if username:
            page.goto("/sign-in/")
            page.get_by_label("Username").fill(username)
            page.get_by_label("Password").fill(password or site.password(username))
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url(lambda url: "/sign-in/" not in url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
