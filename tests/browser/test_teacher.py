"""The teacher's pages, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_access_faults
from tests.browser.forms import choose
from tests.site import eventually

# A class of its own, which leaves the demo's classes as the other tests expect them.
ADD_ROWAN = """
from django.contrib.auth.hashers import make_password
from games.engine import Kind, Question
from games.services import Computer, create_match, log_second_look
from school.models import User

demo = User.objects.get(username="teacher")
people, password = demo.school.people, make_password("rowan-tree")
room = demo.school.classes.create(name="Rowan")
room.teachers.add(people.create(username="rowan", name="Rowan", role="teacher", password=password))
for username, name, said in (("zoe", "<b>Zoë</b>", 11), ("maryam", "مريم", 12)):
    child = people.create(
        username=username, name=name, role="student", recorded_age=7, password=password
    )
    room.students.add(child)
    match = create_match(game="adding", options={}, players=[child, Computer()])
    sums = [(a, b, a + b) for a in range(4) for b in range(5, 10)] + [(7, 5, said)] * 5
    for key, (a, b, given) in enumerate(sums):
        question = Question(Kind.SUM, (a, b))
        log_second_look(match=match, seat=0, question=question, given=given, key=str(key))
"""


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


@pytest.fixture
def oak(demo_site, open_tablet):
    page = open_tablet(demo_site, "teacher")
    follow(page, "Oak")
    return page


def test_a_teacher_finds_who_misses_a_fact_and_pins_the_game_they_then_get(demo_site, open_tablet):
    demo_site.shell(ADD_ROWAN)
    page = open_tablet(demo_site, "rowan", password="rowan-tree")
    needs_help = page.locator("#needs-help")
    eventually(lambda: page.reload() and "often misses 7+5" in needs_help.inner_text())
    expect(needs_help.get_by_role("heading", level=3)).to_have_text(["<b>Zoë</b>"])
    expect(page.get_by_role("rowheader", name="مريم")).to_be_visible()

    follow(page, "often misses 7+5")
    expect(page.get_by_role("row").filter(has_text="said 11 for 7+5")).to_have_count(5)
    assert serious_access_faults(page) == []
    page.get_by_role("button", name="Pin Adding, goals 10–14").click()
    expect(page.get_by_text("Pinned: Adding, goals 10–14")).to_be_visible()

    # Another game shows that the pin decides, and not the recommendation.
    follow(page, "Controls")
    expect(page.get_by_label("Game", exact=True)).to_have_value("adding")
    choose(page, "Game", "Making Nines")
    choose(page, "Settings", "Target 10")
    page.get_by_role("button", name="Pin this game").click()
    expect(page.get_by_text("Pinned: Making Nines, target 10")).to_be_visible()

    tablet = open_tablet(demo_site, "zoe", password="rowan-tree")
    tablet.get_by_role("button", name="Play", exact=True).click()
    tablet.wait_for_url(re.compile("/matches/"))
    match = demo_site.api("zoe").get(f"matches/{tablet.url.split('/')[-2]}/").json()
    assert (match["game"], match["options"]["target"]) == ("making-nines", 10)


@pytest.mark.parametrize(
    ("start", "tabs"),
    [
        (
            "Overview",
            ("Check-ups", "Facts and skills", "Skills", "Groups", "Controls", "Print and export"),
        ),
        ("Ben", ("Facts and skills", "Matches", "Answers", "Controls", "Paper")),
    ],
)
def test_each_page_is_accessible_and_fits_an_upright_tablet(oak, start, tabs):
    oak.set_viewport_size({"width": 768, "height": 1024})
    for tab in (start, *tabs):
        follow(oak, tab)
        assert serious_access_faults(oak) == [], tab
        assert oak.evaluate("document.documentElement.scrollWidth") == 768, tab


def test_dates_are_changed_and_follow_the_teacher_between_tabs(oak):
    oak.locator("summary").click()
    oak.get_by_label("From").fill("2024-03-01")
    oak.get_by_label("To:").fill("2024-03-08")
    assert serious_access_faults(oak) == []
    oak.get_by_role("button", name="Show these dates").click()
    expect(oak.locator("#not-played")).to_contain_text("Ben")
    follow(oak, "Facts and skills")
    expect(oak.locator("summary")).to_contain_text("1 Mar to 8 Mar 2024")


def test_a_match_is_stepped_through_by_keyboard(oak):
    for link in ("Ben", "Answers"):
        follow(oak, link)
    oak.get_by_label("Wrong answers only").check()
    oak.get_by_role("button", name="Show", exact=True).click()
    oak.wait_for_url(re.compile("wrong=on"))
    oak.locator("tr.wrong", has_text="Own turn").get_by_role("link").first.click()
    expect(oak.locator("#told")).to_contain_text("Mistake: Ben")
    assert serious_access_faults(oak) == []
    move = int(oak.get_by_role("slider").input_value())
    oak.get_by_role("link", name="Back").focus()
    for back in (1, 2):
        oak.keyboard.press("Enter")
        expect(oak.get_by_text(f"Move {move - back} of")).to_be_visible()
    oak.get_by_role("slider").press("Home")
    expect(oak.locator("#told")).to_have_text("The cards as they were dealt")


def test_the_demo_shows_a_mended_finding_and_its_round_is_stepped_through(oak):
    expect(oak.locator("#needs-help")).to_contain_text("Practised")
    oak.get_by_role("link", name="7+5: mended").click()
    oak.wait_for_url(re.compile("/findings/"))
    assert serious_access_faults(oak) == []
    oak.locator("#before tr.wrong").get_by_role("link", name="Practice round").first.click()
    expect(oak.locator("#told")).to_contain_text("Mistake: Said")
    oak.get_by_role("link", name="Next").click()
    expect(oak.locator("#told")).to_contain_text("Step: going through ten")
    assert serious_access_faults(oak) == []


def test_the_demo_has_recalled_and_worked_out_facts_and_minutes(demo_site):
    api = demo_site.api("teacher")
    (oak,) = [each for each in api.get("classes/").json()["results"] if each["name"] == "Oak"]
    children = api.get(f"classes/{oak['id']}/insights/").json()["results"]
    levels = {level for child in children for level in child["fluency"].values()}
    assert levels == {"recalled", "worked-out"}
    assert sum(min(child["minutes"].values()) > 1 for child in children) >= 10


@pytest.mark.parametrize(
    "sheet",
    ["Report for parents", "Family letter", "Practice sheet", "Certificate", "Cards and rules"],
)
def test_each_sheet_prints_on_one_page_of_a4_or_letter(oak, sheet):
    follow(oak, "Print and export")
    oak.get_by_role("link", name=re.compile(f"^{sheet}")).click()
    expect(oak.get_by_role("button", name="Print")).to_be_visible()
    oak.wait_for_load_state()
    sheets = oak.get_by_role("article").count()
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", oak.pdf(format=size))) == sheets


def test_the_schemas_reading_page_lists_the_api(demo_site, open_tablet):
    page = open_tablet(demo_site, "teacher")
    page.goto("/api/v1/docs/")
    page.get_by_text("/api/v1/classes/", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"Oak"')
