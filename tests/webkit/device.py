"""WebKitGTK as a stand-in for an iPad: autoplay is denied, and the site is on plain HTTP."""

import json
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.tapping import HURRY, LOOK, Tapper
from tests.site import HOST

DRIVER = Path("/usr/bin/WebKitWebDriver")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
HERE = Path(__file__).parent
WAIT_SECONDS = 60
MIDDLE_OF = """
const name = (each) => each.ariaLabel ?? (each.innerText.trim() || each.querySelector("img")?.alt);
const controls = [...document.querySelectorAll("a, button")].filter((each) => each.offsetParent);
const found = controls.find((each) => name(each)?.split("\\n").includes(arguments[0]));
found?.scrollIntoView({ block: "nearest" });
const box = found?.getBoundingClientRect();
return box && [box.x + box.width / 2, box.y + box.height / 2];
"""


class Device:
    def __init__(self, site, env):
        self.env, options = env, Options()
        options.binary_location = str(BROWSER)
        for argument in "--automation", "--autoplay-policy=deny":
            options.add_argument(argument)
        # The site is its own proxy, so that it has a name which is not localhost.
        options.proxy = Proxy({"proxyType": "MANUAL", "httpProxy": f"127.0.0.1:{site.port}"})
        self.driver = webdriver.WebKitGTK(options=options, service=Service(str(DRIVER), env=env))
        self.driver.set_script_timeout(2 * WAIT_SECONDS)
        self.driver.set_window_size(1024, 810)

    def open(self, path):
        """Load a document, and note from then on what it asks and says."""
        self.driver.get(f"http://{HOST}{path}")
        for script in HURRY, (HERE.parent / "browser/listen.js").read_text():
            self.run(script)
        self.run((HERE / "note_questions.js").read_text())

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def call(self, function, argument=None):
        """The result of a JavaScript function, which may be a promise."""
        return self.run(f"return (\n{function}\n)({json.dumps(argument)})")

    def wait_for(self, script, *arguments):
        wait = WebDriverWait(self.driver, WAIT_SECONDS, poll_frequency=0.1)
        return wait.until(lambda _: self.run(script, *arguments), f"{script} {arguments}")

    def wait_for_text(self, text):
        self.wait_for("return document.body.innerText.includes(arguments[0])", text)

    def tap_at(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def tap(self, name):
        self.tap_at(*self.wait_for(MIDDLE_OF, name))

    def zoom_in(self):
        """By the browser's own keys, which WebDriver cannot press."""
        width = self.run("return innerWidth")
        keys = ["xdotool", "mousemove", "300", "300", "key", "ctrl+plus"]
        subprocess.run(keys, env=self.env, check=True)
        self.wait_for("return innerWidth < arguments[0]", width / 1.15)

    def questions(self):
        """Each question that was left on the screen to be answered, and whether it was spoken."""
        return self.run("return questions")


class WebKitTapper(Tapper):
    """Its `page` is a `Device`."""

    def look(self):
        self.page.wait_for("return !!document.getElementById('table')")
        self.screen = self.page.call(LOOK)
        self.page.wait_for("return clipsLoading === 0")
        self.page.run("noteQuestion()")
        return self.screen

    def tap(self, name):
        self.page.tap_at(*self.screen["controls"][name])
