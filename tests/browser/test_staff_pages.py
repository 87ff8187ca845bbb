"""Staff pages fit the screen, agree with themselves and keep what was chosen."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.forms import choose
from tests.site import eventually

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
# On a phone, only the tables with many columns of figures.
MAY_SCROLL = {
    (390, 844): ".by-skills, .by-step, .rows:not(.stacks)",
    (1280, 800): ".by-skills",
}
OWN_PATHS = "links => links.filter(a => a.origin === origin).map(a => a.pathname)"
FILL_THE_SCHOOL = """
from datetime import date
from games.engine import Kind, Question
from games.services import Computer, create_match, log_second_look, stop_match
from school.models import SchoolClass
from school.tokens import issue_token
from tutoring.sequences.plans import StepPlan
from tutoring.sequences.services import assign, create_sequence

room = SchoolClass.objects.get(pk={pk})
for child in room.students.all():
    match = create_match(game="adding", options={{}}, players=[child, Computer()])
    stop_match(match=match)
    sums = [(a, b, a + b) for a in range(4) for b in range(5, 10)] + [(7, 5, 11)] * 5
    for key, (a, b, given) in enumerate(sums):
        question = Question(Kind.SUM, (a, b))
        log_second_look(match=match, seat=0, question=question, given=given, key=str(key))
plans = [StepPlan(game=game) for game in ("adding", "subtracting", "making-nines")]
assign(sequence=create_sequence(school=room.school, name="Autumn", plans=plans), target=room)
issue_token(user=room.teachers.get())
room.school.people.create(
    username="left{pk}", name="Bartholomew Left", role="student", recorded_age=7,
    is_active=False, archived_on=date.today(),
)
"""


@pytest.fixture(scope="module")
def room(demo_site):
    room = demo_site.add_class("Maximiliana Featherstonehaugh", "Bo")
    demo_site.shell(FILL_THE_SCHOOL.format(pk=room.pk))
    analysed = (
        "from analytics.selectors import insights_of; from school.models import User;"
        f"children = insights_of(User.objects.filter(classes={room.pk})).values();"
        "print(all(each.answers == 25 for each in children))"
    )
    eventually(lambda: "True" in demo_site.shell(analysed))
    return room


@pytest.fixture
def page(demo_site, open_tablet, room):
    page = open_tablet(demo_site, room.administrator)
    page.goto(f"/classes/{room.pk}/")
    return page


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_every_page_fits_a_phone_and_a_laptop(page, room):
    waiting, seen, faults = [urlsplit(page.url).path], set(), []
    while waiting:
        path = waiting.pop(0)
        route = resolve(path.replace("%2B", "+"))
        kind = route.view_name, route.kwargs.get("kind")
        if kind in seen or re.search(r"\.\w+$|^/api/|^/c/", path):
            continue
        seen.add(kind)
        page.goto(path)
        page.evaluate("document.fonts.ready")
        for (width, height), may_scroll in MAY_SCROLL.items():
            page.set_viewport_size({"width": width, "height": height})
            # A still table measures itself in the next frame.
            page.evaluate("new Promise((done) => requestAnimationFrame(done))")
            faults += [(path, width, each) for each in page.evaluate(LAYOUT_FAULTS, may_scroll)]
        waiting += page.locator("a[href]:not(svg a)").evaluate_all(OWN_PATHS)
    assert faults == []
    assert {"school:staff", "school:archive", "dashboards:match", "dashboards:live-seats"} <= {
        name for name, _kind in seen
    }


def test_a_figure_opens_its_own_answers_in_the_dates_chosen(page):
    page.locator("summary").click()
    follow(page, "Today")
    dates = page.locator(".dates summary").inner_text()
    for link in ("Bo", "Facts and skills"):
        follow(page, link)
        expect(page.locator(".dates summary")).to_have_text(dates)
    follow(page, "7+5. Needs help. Too few timed answers. 0 right of 5")
    expect(page.get_by_role("heading", name="5 answers, 0 right")).to_be_visible()
    expect(page.locator("tbody tr")).to_have_count(5)


def test_a_pin_keeps_a_changed_switch_and_an_older_tab_undoes_neither(page):
    def switch(tab, name):
        return tab.get_by_role("group", name=name).get_by_label("Off", exact=True)

    follow(page, "Controls")
    older = page.context.new_page()
    older.goto(page.url)
    switch(page, "Sound").check()
    choose(page, "Game", "Making Nines")
    press(page, "Pin this game")
    switch(older, "Hints").check()
    press(older, "Save")
    expect(older.get_by_text("Pinned: Making Nines")).to_be_visible()
    for name in ("Sound", "Hints"):
        expect(switch(older, name)).to_be_checked()


def test_the_live_lessons_choices_survive_choosing_seats(page):
    follow(page, "Live lesson")
    page.get_by_label("Game").select_option("adding")
    page.get_by_label("Settings").select_option("adding:1")
    page.get_by_label("Time limit").select_option("10")
    for go_on in (lambda: follow(page, "Choose seats…"), page.go_back, page.reload):
        go_on()
        for label, value in (("Game", "adding"), ("Settings", "adding:1"), ("Time limit", "10")):
            expect(page.get_by_label(label)).to_have_value(value)
