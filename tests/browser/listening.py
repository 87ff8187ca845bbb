"""What a page has said aloud."""

from pathlib import Path


def listen(page):
    """Call this before going to the page."""
    page.add_init_script(path=Path(__file__).with_name("listen.js"))
    return page


def heard(page, seat=None):
    """The clips played so far, or only while a seat was asked, once all have been loaded."""
    page.wait_for_function("() => clipsLoading === 0")
    return [each["clip"] for each in page.evaluate("heard") if seat in (None, each.get("seat"))]
