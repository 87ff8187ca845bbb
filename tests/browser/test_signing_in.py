import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_access_faults
from tests.browser.waiting import wait_until
from tests.site import Site

PASSWORD = "plum jam on toast"
SCHOOL = f"""
import json
from school.models import Role, School, SchoolClass
from school.people import add_child, add_staff
school = School.objects.create(name="Hill School")
oak = SchoolClass.objects.create(school=school, name="Oak", grade=1)
head = add_staff(school=school, name="Head", role=Role.ADMINISTRATOR, by=None, classes=[oak])
head.set_password({PASSWORD!r})
head.save()
names = ["Ana", "Ben", "Cy", "Dot", "Maximiliana Featherstonehaugh-Okonkwo", "Дарья Иванова"]
names += [f"Alexandra Number {{n}}" for n in range(29)]
children = [add_child(school_class=oak, name=name) for name in names]
print(json.dumps({{"link": f"/c/{{oak.code}}/", "children": {{
    child.name: {{"pk": child.pk, "username": child.username, "card": child.card_secret,
                 "pictures": [str(each.label) for each in child.pictures]}}
    for child in children
}}}}))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("sign-in"), "--only", "web", "--web-processes", "2") as site:
        made = json.loads(site.shell(SCHOOL))
        site.link, site.children = made["link"], made["children"]
        yield site


def tap_name(page, name):
    page.get_by_role("link").filter(has=page.get_by_text(name, exact=True)).tap()


def tap_pictures(page, pictures):
    page.wait_for_url(re.compile(r"/c/\w+/\d+/"))
    for picture in pictures:
        page.get_by_role("button", name=picture, exact=True).tap()


def sign_in(page, site, name):
    tap_name(page, name)
    tap_pictures(page, site.children[name]["pictures"])
    expect_home_of(page, name)


def expect_home_of(page, name):
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    expect(page.locator(".me")).to_have_text(name)
    page.wait_for_load_state()


def expect_names(page):
    expect(page.get_by_text("Tap your name and animal.")).to_be_visible()


def assert_fits(page, targets):
    page.wait_for_load_state()
    size = page.viewport_size
    for box in page.locator(targets).evaluate_all("all => all.map(e => e.getBoundingClientRect())"):
        assert min(box["width"], box["height"]) >= 76
        assert box["bottom"] <= size["height"]
        assert box["right"] <= size["width"]


# The middle one is what a browser's own bars leave of the first.
@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1024, 660), (768, 1024)])
def test_35_names_and_the_pictures_fit_a_tablet(open_tablet, site, width, height):
    page = open_tablet(site, viewport={"width": width, "height": height})
    page.goto(site.link)
    expect(page.get_by_role("listitem")).to_have_count(35)
    assert_fits(page, ".names a")
    tap_name(page, "Ana")
    expect(page.locator("[data-picture]")).to_have_count(12)
    assert_fits(page, "[data-picture]")


def test_four_taps_sign_in_one_changes_child_and_back_brings_nobody_back(open_tablet, site):
    page = open_tablet(site)
    page.goto(site.link)
    sign_in(page, site, "Ana")
    page.get_by_role("button", name="Sign out").tap()
    expect_names(page)
    for _ in range(3):
        page.go_back()
        expect(page.get_by_role("button", name="Sign out")).to_have_count(0)
        expect(page.locator(".slot img")).to_have_count(0)
    page.goto("/")
    sign_in(page, site, "Ben")


def test_a_page_from_the_back_forward_cache_is_blank_until_the_server_is_asked(open_tablet, site):
    """Chromium keeps no such page here, so the test sends the events that Safari would."""
    page = open_tablet(site)
    page.goto(site.link)
    sign_in(page, site, "Ana")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    expect(page.get_by_text("Ana")).to_be_hidden()
    page.context.clear_cookies(name="sessionid")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect_names(page)


def test_a_slip_can_be_taken_back_and_wrong_pictures_tried_again(open_tablet, site):
    first, second, third = site.children["Ben"]["pictures"]
    page = open_tablet(site)
    page.goto("/")
    page.get_by_label("Class code").fill(site.link.split("/")[2].lower())
    assert serious_access_faults(page) == []
    page.get_by_role("button", name="Open the class").tap()
    expect_names(page)
    assert serious_access_faults(page) == []
    tap_name(page, "Ben")
    tap_pictures(page, [third, second, first])
    expect(page.get_by_role("alert")).to_contain_text("Not quite")
    assert serious_access_faults(page) == []
    tap_pictures(page, [first, first, third, "Take one back", second, third])
    expect_home_of(page, "Ben")


def test_a_card_signs_in_with_no_tap_and_stays_out_of_the_history(open_tablet, site):
    page = open_tablet(site)
    page.goto("/sign-in/")
    page.goto(f"/card/#{site.children['Ana']['card']}", wait_until="commit")
    expect_home_of(page, "Ana")
    page.get_by_role("button", name="Sign out").tap()
    page.wait_for_url("**/sign-in/")
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    assert not [entry for entry in history["entries"] if "#" in entry["url"]]


@pytest.mark.parametrize("event", ["online", "lobby-changed"])
def test_a_reply_that_says_signed_out_does_not_overtake_signing_out(open_tablet, site, event):
    """The first event makes the page check in, and the second makes htmx fetch the open tables."""
    page, held, ended = open_tablet(site), [], []
    for outcome in "requestfinished", "requestfailed":
        page.on(outcome, lambda request: ended.append(request))
    page.clock.install()
    with page.expect_response(lambda reply: reply.request.resource_type == "eventsource"):
        page.goto(f"/card/#{site.children['Ana']['card']}", wait_until="commit")
    expect_home_of(page, "Ana")
    page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=5))
    page.route(re.compile("/(live|tables|sign-out)/$"), lambda route: held.append(route))
    page.evaluate("name => document.body.dispatchEvent(new Event(name, {bubbles: true}))", event)
    page.get_by_role("button", name="Sign out").tap(no_wait_after=True)
    wait_until(page, lambda: any("/sign-out/" in route.request.url for route in held))

    # The session has ended, and the replies that say so arrive before the next page.
    site.shell("Session.objects.all().delete()")
    *others, signing_out = held
    for route in others:
        route.continue_()
    wait_until(page, lambda: all(route.request in ended for route in others))
    signing_out.continue_()

    assert others
    expect(page).to_have_url(f"{site.url}/sign-in/")


def test_staff_sign_in_with_a_password(open_tablet, site):
    page = open_tablet(site)
    page.goto("/school/classes/")
    page.get_by_label("Username").fill("head")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page).to_have_url(f"{site.url}/school/classes/")


def test_a_teachers_tab_is_cleared_when_a_card_is_scanned_into_another(open_tablet, site):
    page = open_tablet(site, "head", password=PASSWORD)
    page.goto("/school/classes/1/")
    page.context.new_page().goto(f"/card/#{site.children['Ana']['card']}", wait_until="commit")
    expect_home_of(page, "Ana")


def test_a_tablet_signs_out_when_idle_but_not_while_it_is_tapped(open_tablet, site):
    page = open_tablet(site)
    page.clock.install()
    page.goto(site.link)
    sign_in(page, site, "Ana")
    for _ in range(2):
        page.locator(".me").tap()
        with page.expect_response("**/still-here/") as report:
            page.clock.fast_forward("10:00")
        assert report.value.status == 204
    page.clock.fast_forward("06:00")
    expect_names(page)
    page.goto("/")
    expect_names(page)


def test_a_teacher_lifts_a_lock_and_hands_the_device_over(open_tablet, site):
    tablet = open_tablet(site)
    tablet.goto(site.link)
    tap_name(tablet, "Cy")
    for _ in range(5):
        tap_pictures(tablet, [])
        with tablet.expect_navigation():
            tap_pictures(tablet, site.children["Cy"]["pictures"][::-1])
    expect(tablet.get_by_role("alert")).to_have_text("Ask your teacher for help.")

    page = open_tablet(site, "head", password=PASSWORD)
    page.goto("/school/classes/")
    page.get_by_role("link", name="Oak").click()
    page.get_by_role("button", name="Unlock").click()
    expect(tablet.get_by_text("Tap your three pictures.")).to_be_visible()
    page.get_by_role("button", name="Hand this device over").click()
    expect_names(page)
    page.go_back()
    expect(page.get_by_label("Password")).to_be_visible()
    page.goto("/")
    sign_in(page, site, "Cy")


def test_guesses_spread_over_two_web_processes_share_one_count(site):
    def guess(_):
        with httpx.Client(base_url=site.local_url, trust_env=False, timeout=60) as device:
            token = device.get("/sign-in/").cookies["csrftoken"]
            form = {"username": site.children["Dot"]["username"], "password": "a guess"}
            return device.post("/sign-in/", data=form, headers={"X-CSRFToken": token}).status_code

    with ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(guess, range(12))) == [200] * 5 + [429] * 7


def test_the_schools_pages_pass_axe(open_tablet, site):
    page = open_tablet(site, "head", password=PASSWORD)
    paths = ["", "classes/", "classes/1/", "classes/1/edit/", "staff/", "staff/new/", "year-end/"]
    child = f"children/{site.children['Ana']['username']}/"
    for path in [*paths, "audit-log/", "archive/", child, f"{child}card/", "../account/"]:
        assert page.goto(f"/school/{path}").ok
        assert serious_access_faults(page) == [], path
