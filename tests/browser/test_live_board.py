"""The live board on a bad day. Each test has a class and a teacher of its own."""

import pytest
from playwright.sync_api import expect

SIT_DOWN = """
from games.services import Computer, create_match
match = create_match(game="adding", options={}, players=[room.students.get(), Computer()])
match.seats.exclude(player=None).update(seen_at="2200-01-01T00:00Z")
"""


@pytest.fixture
def board(demo_site, open_tablet):
    """The page, and the start of a script in which `room` is its class."""
    made = demo_site.add_class("Kit")
    room = f"from school.models import *; room = SchoolClass.objects.get(pk={made.pk}); "
    demo_site.shell(room + SIT_DOWN)
    page = open_tablet(demo_site, made.teacher)
    page.goto(f"/classes/{made.pk}/live/")
    return page, room


def test_the_board_keeps_a_half_made_tap_and_warns_while_requests_hang(demo_site, board):
    page, room = board
    warning = page.get_by_role("alert")
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Stop", exact=True).hover()
    page.mouse.down()
    demo_site.shell(room + "room.students.update(name='Kitty')")
    expect(page.locator("#board")).to_contain_text("Kitty")
    page.mouse.up()
    expect(page.get_by_role("button", name="Stop", exact=True)).to_be_focused()
    assert questions == ["End this match now? The scores so far stand."]

    hung = []
    page.route("**/live/*/**", lambda route: hung.append(route))
    page.get_by_role("button", name="Pause every screen").click()
    expect(page.locator("#unreachable")).to_be_in_viewport()
    expect(warning).to_contain_text("not confirmed “Pause every screen”", use_inner_text=True)
    hung[-1].abort()
    page.unroute("**/live/*/**")
    expect(page.locator("#unreachable")).to_be_hidden()
    expect(page.locator("#unconfirmed")).to_be_visible()
    page.get_by_role("button", name="Pause every screen").dblclick(delay=150)
    expect(page.locator("#unconfirmed")).to_be_hidden()
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_role("button", name="Pause every screen")).to_be_visible()


def test_the_board_says_when_the_class_is_lost_or_the_teacher_signed_out(demo_site, board):
    page, room = board
    demo_site.shell(room + "room.teachers.clear()")
    expect(page.get_by_text("no longer one of yours")).to_be_visible()
    expect(page.get_by_text("Kit")).to_be_hidden()
    demo_site.shell(room + "room.teachers.add(room.school.people.get(role='teacher'))")
    expect(page.get_by_text("Kit")).to_be_visible()
    expect(page.get_by_text("no longer one of yours")).to_be_hidden()

    page.context.clear_cookies(name="sessionid")
    expect(page.get_by_text("You have been signed out.")).to_be_visible()
    expect(page.get_by_text("Kit")).to_be_hidden()
