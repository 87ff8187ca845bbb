"""Checks that any page can be put through."""

from axe_playwright_python.sync_playwright import Axe


def serious_access_faults(page):
    """What axe-core calls serious or critical. Wait for something on the right page first."""
    page.wait_for_load_state()
    return [
        (fault["id"], [node["html"] for node in fault["nodes"]])
        for fault in Axe().run(page).response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]
