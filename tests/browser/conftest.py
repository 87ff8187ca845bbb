import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site import HOST, Site, sign_in

TABLET = {"width": 1024, "height": 768}

# No test measures speed, so every wait is long enough for a busy machine.
WAIT_MS = 60_000
# Chromium heeds only the last --disable-features, so this repeats those of Playwright's that
# affect a page. The others cost a second for each new device, and no page can tell.
DISABLED_FEATURES = [
    *("AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("PaintHolding", "ThirdPartyStoragePartitioning"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch", "SpareRendererForSitePerProcess"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup"),
]
ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    f"--disable-features={','.join(DISABLED_FEATURES)}",
]

expect.set_options(timeout=WAIT_MS)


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
        yield playwright.chromium.launch(executable_path=chromium, args=ARGUMENTS)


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
        context.set_default_timeout(WAIT_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(site.url) or faults.append(sent.url))
        if username:
            # Outside the browser, where the form takes a tenth of the time.
            with sign_in(site.local_url, username, password or site.password(username)) as client:
                cookies = client.cookies.items()
            context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies])
            page.goto("/")
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
