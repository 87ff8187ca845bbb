"""A child opens a present and places it, on a bad day."""

from playwright.sync_api import expect

from tests.browser.checks import SCREENS, SIDEWAYS_PHONE, serious_access_faults

GROW = """
from datetime import date
from analytics.model.skills import SUMS
child, day = User.objects.get(username={username!r}), date(2026, 9, 1)
for fact in SUMS[:30]:
    child.plants.create(subject=fact, sprouted_on=day, flowered_on=day)
"""
SCROLLS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""


def test_a_present_is_chosen_and_placed_through_a_network_cut(demo_site, open_tablet):
    (ana,) = demo_site.add_class("Ana").children
    demo_site.shell(GROW.format(username=ana))
    page = open_tablet(demo_site, ana)
    page.get_by_role("link", name="My garden").tap()
    expect(page.get_by_role("button", name="It has flowered!")).to_have_count(6)
    page.get_by_role("link", name="The garden to the left").tap()
    expect(page.get_by_role("button", name="It has flowered!")).to_have_count(24)
    assert serious_access_faults(page) == []

    page.get_by_role("link", name="Open your present").tap()
    page.locator(".offer-of-three button").first.dblclick()
    spot = page.get_by_role("button", name="Put it on spot 10")
    spot.wait_for()
    page.route("**/garden/move/", lambda route: route.abort())
    spot.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Your garden is safe")
    page.unroute("**/garden/move/")
    spot.press("Enter")
    expect(page.locator("a#spot-9")).to_be_visible()
    expect(page.locator(".spot")).to_have_count(1)
    expect(page.get_by_role("alert")).to_be_hidden()

    for width, height in SCREENS.keys() - {SIDEWAYS_PHONE}:
        page.set_viewport_size({"width": width, "height": height})
        assert not page.evaluate(SCROLLS)
    page.go_back()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert not page.evaluate(SCROLLS)
