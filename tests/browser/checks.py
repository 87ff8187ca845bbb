"""Checks that any page can be put through."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

MISFITS = Path(__file__).with_name("misfits.js").read_text()
SIDEWAYS_PHONE = (844, 390)
# The least size of a card and of a key, on each screen.
SCREENS = {
    (1024, 768): (76, 64),
    (768, 1024): (76, 64),
    (390, 844): (56, 42),
    SIDEWAYS_PHONE: (44, 42),
}


def serious_access_faults(page):
    """What axe-core calls serious or critical. Wait for something on the right page first."""
    page.wait_for_load_state()
    return [
        (fault["id"], [node["html"] for node in fault["nodes"]])
        for fault in Axe().run(page).response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]


def misfits(page, scenes):
    """What does not fit when each of `scenes`, as HTML, is put on the table of each screen."""
    faults = []
    for (width, height), (card, key) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        found = page.evaluate(MISFITS, {"scenes": scenes, "cardSize": card, "keySize": key})
        faults += [f"{width}×{height} {fault}" for fault in found]
    return faults
