"""Old browsers, and a sitting as one document. tests/webkit has the rest."""

from playwright.sync_api import expect

from tests.browser.checks import MISFITS
from tests.browser.tables import deal, log_of, table
from tests.browser.tapping import Tapper, hurry

NO_HAS = """
const supports = CSS.supports;
CSS.supports = (...test) => !test[0].includes(":has") && supports(...test);
"""
MATCHES = """
from games.models import Seat
print(Seat.objects.filter(player__username={username!r}).count())
"""
# Safari 15 drops whatever uses container units or queries.
AS_SAFARI_15 = (("1cqw", "1unknown"), ("1cqh", "1unknown"), ("container-type", "unknown"))


def test_a_browser_that_is_too_old_gets_a_page_for_the_adult(demo_site, open_tablet):
    oak = demo_site.add_class("Ana")
    page = open_tablet(demo_site)
    page.add_init_script(NO_HAS)
    page.goto(oak.link)
    expect(page.get_by_text("This browser is too old to play")).to_be_visible()
    expect(page.get_by_text("15.4 or later")).to_be_visible()
    page.goto("/sign-in/")
    expect(page.get_by_label("Username")).to_be_visible()


def test_the_table_fits_with_no_container_units(demo_site, open_tablet):
    def without_them(route):
        css = route.fetch(url=route.request.url.replace(demo_site.url, demo_site.local_url)).text()
        assert "@container" not in css
        for known, unknown in AS_SAFARI_15:
            css = css.replace(known, unknown)
        route.fulfill(body=css, content_type="text/css")

    [username] = demo_site.add_class("Ana").children
    page = hurry(open_tablet(demo_site, username))
    page.route("**/*.css", without_them)
    page.goto(*deal(demo_site, table("adding", [username, 1])))
    Tapper(page).play_until("Done")
    scene = page.locator("#scene").evaluate("scene => scene.outerHTML")
    assert page.evaluate(MISFITS, {"scenes": [scene], "cardSize": 76, "keySize": 64}) == []


def test_a_sitting_keeps_its_document_through_a_lost_network_and_a_double_tap(
    demo_site, open_tablet
):
    [username] = demo_site.add_class("Ana").children
    page = open_tablet(demo_site, username)
    page.evaluate("window.isSameDocument = true")
    page.context.set_offline(True)
    page.get_by_role("link", name="Making Nines").tap()
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Making Nines")).to_be_visible()

    page.get_by_role("button", name="Play", exact=True).dblclick()
    child = Tapper(page)
    child.play_until("Go on")
    assert demo_site.shell(MATCHES.format(username=username)).strip() == "1"
    page.go_back()
    expect(page.locator(".choose")).to_be_visible()
    page.go_forward()
    expect(page.locator("#table")).to_be_visible()
    assert page.evaluate("isSameDocument")


def test_the_example_turn_takes_no_taps_and_can_be_skipped(demo_site, open_tablet):
    [username] = demo_site.add_class("Ana").children
    [address] = deal(demo_site, table("matching", [username, 1]))
    page = open_tablet(demo_site, username)
    page.goto(address)
    child = Tapper(page)
    child.play_until("Go on")
    child.tap("Go on")
    box = page.locator(".example .card.pointed-at").bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    page.locator(".example-sign").get_by_role("button", name="Play").tap()
    assert child.look()["up"] == []
    assert child.screen["line"] == "Flip a card."
    assert log_of(demo_site, address) == []
