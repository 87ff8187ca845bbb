"""A school's first ten minutes, by its pages alone."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.checks import serious_access_faults
from tests.browser.tables import log_of
from tests.browser.tapping import Tapper, hurry
from tests.site import StockSite

PASSWORD = "plum jam on toast"
SEATED = """
from school.models import User
child = User.objects.get(seats__isnull=False)
print(child.name, child.get_animal_display())
"""


def found_the_school(page, site):
    page.goto(re.search(r"/set-up/\w+/", site.output)[0])
    expect(page.get_by_label("Time zone")).to_have_value("Pacific/Auckland")
    assert serious_access_faults(page) == []
    page.get_by_label("School’s name").fill("Hill School")
    page.get_by_label("Your name").fill("Jo Head")
    page.get_by_label("Username").fill("head")
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create the school").click()


def paste_a_class_list(page):
    page.get_by_role("link", name="Import class lists").click()
    page.get_by_label("Names").fill("Zoë Adams\nSam Lee\nSam Lee\n李明")
    page.get_by_label("Class").fill("Oak")
    page.get_by_label("School year").select_option(label="Year 3 / Grade 2")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Continue").click()
    expect(page.get_by_text("4 children so far.")).to_be_visible()


def invite_a_teacher(page):
    page.get_by_role("link", name="Invite a teacher").click()
    page.get_by_label("Name").fill("María López")
    page.get_by_label("Oak").check()
    page.get_by_role("button", name="Make their link").click()
    return page.get_by_label("Password link").input_value()


def accept_and_print_cards(page, invitation):
    page.goto(invitation)
    for field in page.get_by_label("New password").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Save and sign in").click()
    page.get_by_role("link", name="School", exact=True).click()
    page.get_by_role("link", name="Cards").click()


def test_from_an_empty_folder_to_a_child_playing(open_tablet, tmp_path):
    with StockSite(tmp_path) as site:
        office = open_tablet(site, timezone_id="Pacific/Auckland")
        found_the_school(office, site)
        paste_a_class_list(office)
        classroom = open_tablet(site)
        accept_and_print_cards(classroom, invite_a_teacher(office))

        card = classroom.get_by_role("listitem").filter(has_text="Sam Lee").last
        expect(card).to_be_visible()
        animal, *pictures = (each.get_attribute("alt") for each in card.locator("img").all())
        tablet = hurry(open_tablet(site))
        tablet.goto(classroom.get_by_text("/c/").inner_text())
        tablet.get_by_role("link", name=f"{animal} Sam Lee").tap()
        tablet.wait_for_url(re.compile(r"/c/\w+/\d+/"))
        for picture in pictures:
            tablet.get_by_role("button", name=picture, exact=True).tap()
        tablet.get_by_role("button", name="Play", exact=True).tap()

        child = Tapper(tablet)
        child.play_until("Done")
        child.move()
        child.look()
        log = log_of(site, urlsplit(tablet.url).path)
        assert {"flip", "announce"} <= {verb for _, actor, _, verb, _ in log if actor == "child"}
        assert site.shell(SEATED) == f"Sam Lee {animal}"
