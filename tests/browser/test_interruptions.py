"""Nothing ends a match or takes a seat by surprise."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_access_faults
from tests.browser.tables import deal, log_of, table
from tests.browser.tapping import Tapper, hurry
from tests.site import eventually

AT_A_TABLE = re.compile(r"/matches/[^/]+/$")
SILENCE = """
from datetime import timedelta
from django.utils import timezone
from games.clocks import run_clocks
from games.models import Match, Seat
then = timezone.now() - timedelta(minutes=4)
Match.objects.filter(pk={pk!r}).update(active_at=then)
Seat.objects.filter(match={pk!r}).update(arrived_at=then)
run_clocks()
"""
NO_PRACTICE = """
from tutoring.models import Controls
Controls.objects.create(school_class_id={pk}, practice=False)
"""
# A notice is soon gone again, so keep what each one said.
KEEP_NOTICES = """() => {
  const list = document.getElementById("notices");
  window.notices = [];
  const keep = ({ addedNodes }) => addedNodes.forEach((node) => {
    if (node.querySelector) notices.push(node.querySelector("[data-say]").textContent);
  });
  new MutationObserver((changes) => changes.forEach(keep)).observe(list, { childList: true });
}"""


@pytest.fixture
def oak(demo_site):
    return demo_site.add_class("Ana", "Ben")


@pytest.fixture
def device(demo_site, open_tablet):
    return lambda username: hurry(open_tablet(demo_site, username))


@pytest.fixture
def pair(demo_site, oak, device):
    """A match of Adding in which Ana is to move, and her tablet and Ben's at it."""
    pages = [device(username) for username in oak.children]
    (match,) = deal(demo_site, table("adding", oak.children))
    for page in pages:
        with page.expect_response("**/live/stream/*"):
            page.goto(match)
        page.get_by_role("button", name="Go on").tap()
    return match, *pages


def address(page):
    expect(page).to_have_url(AT_A_TABLE)
    return page.evaluate("location.pathname")


def play(page):
    page.get_by_role("button", name="Play", exact=True).tap()


def choose_a_goal(page):
    child = Tapper(page)
    child.play_until(r"Goal \d+.*")
    with page.expect_response("**/moves/"):
        child.move()


def after_four_silent_minutes(site, match):
    """What the server has done to the match by then."""
    site.shell(SILENCE.format(pk=match.split("/")[-2]))
    return [row[3] for row in log_of(site, match) if row[1] == "server"]


def give_pictures(site, page, username):
    child = f"User.objects.get(username={username!r})"
    for picture in site.shell(f"print({child}.picture_password)").split():
        page.locator(f"[data-picture='{picture}']").tap()


def test_a_new_game_offers_the_unfinished_one_first(demo_site, oak, device):
    demo_site.shell(NO_PRACTICE.format(pk=oak.pk))
    ana = device(oak.children[0])
    ana.goto("/games/adding/")
    play(ana)
    match = address(ana)
    choose_a_goal(ana)

    ana.go_back()
    play(ana)
    expect(ana.locator("main [data-say]", has_text="Your game is not finished")).to_be_visible()
    assert serious_access_faults(ana) == []
    ana.get_by_role("link", name="Carry on").tap()
    assert address(ana) == match

    ana.get_by_role("link", name="Home").tap()
    ana.get_by_role("button", name="Next:").tap()
    expect(ana.get_by_role("link", name="Carry on")).to_be_visible()
    assert "stop" not in [row[3] for row in log_of(demo_site, match)]
    # By keyboard, as a tap this soon might be taken for a bounce of the last.
    ana.get_by_role("button", name="New game").press("Enter")
    assert address(ana) != match


def test_a_shared_match_waits_and_its_guest_can_resume_it(demo_site, oak, device):
    tablet = device(oak.children[0])
    tablet.goto("/games/fifty-or-under/")
    tablet.get_by_role("button", name="Share this tablet").tap()
    tablet.get_by_role("link", name="Ben").tap()
    give_pictures(demo_site, tablet, oak.children[1])
    match = address(tablet)
    Tapper(tablet).play_until(r"Push \d+")
    assert after_four_silent_minutes(demo_site, match) == []
    tablet.get_by_role("button", name="Leave the game").tap()
    tablet.get_by_role("button", name="Sign out, and finish later").tap()

    bens = device(oak.children[1])
    play(bens)
    expect(bens.locator("main [data-say]", has_text="Is your friend here?")).to_be_visible()
    assert serious_access_faults(bens) == []
    bens.get_by_role("link", name="Ana").tap()
    give_pictures(demo_site, bens, oak.children[0])
    assert address(bens) == match
    Tapper(bens).play_until("Done")
    assert {(actor, seat) for _, actor, seat, *_ in log_of(demo_site, match)} == {
        ("child", 0),
        ("child", 1),
    }


def test_a_child_who_is_cut_off_gets_their_seat_back(demo_site, pair):
    match, ana, ben = pair
    ben.evaluate(KEEP_NOTICES)
    child = Tapper(ana)
    child.play_until(r"Goal \d+.*")
    ana.context.set_offline(True)
    child.move()
    expect(ana.get_by_role("alert")).to_contain_text("The robot may play for you")

    assert eventually(lambda: after_four_silent_minutes(demo_site, match)) == ["leave"]
    expect(ben.locator("#scene").get_by_role("link", name="Let Ana play")).to_be_visible()
    assert serious_access_faults(ben) == []

    ana.context.set_offline(False)
    expect(ben.locator(".player").first).to_contain_text("Ana")
    assert ben.evaluate("notices")[-2:] == ["The robot is playing for Ana.", "Ana is back!"]
    choose_a_goal(ben)
    child.play_until("Done")
    assert [(row[1], row[3]) for row in log_of(demo_site, match) if row[2] == 0][:4] == [
        ("server", "leave"),
        ("computer", "goal"),
        ("server", "return"),
        ("child", "flip"),
    ]


def test_a_child_who_looked_away_taps_to_join_in_again(demo_site, pair):
    match, ana, ben = pair
    Tapper(ana).play_until(r"Goal \d+.*")

    assert eventually(lambda: after_four_silent_minutes(demo_site, match)) == ["leave"]
    expect(ana.locator("#scene")).to_contain_text("The robot is playing for you.")
    expect(ben.locator(".player").first).to_contain_text("Robot")
    play(ana)
    eventually(lambda: log_of(demo_site, match)[-1][3] == "return")
    expect(ben.locator(".player").first).to_contain_text("Ana")


def test_back_from_a_match_with_a_friend_stays_in_it(oak, device):
    ana, ben = map(device, oak.children)
    ana.goto("/games/fifty-or-under/")
    ana.get_by_role("button", name="With friends").tap()
    ben.get_by_role("button", name="Join Ana").tap()
    match = address(ana)

    with ana.expect_request("**/lobby/"):
        ana.go_back()

    assert address(ana) == match


def test_a_long_pause_signs_nobody_out_but_idleness_after_it_does(demo_site, oak, open_tablet):
    def teacher(service):
        demo_site.shell(
            f"from games.lessons import {service}; from school.models import SchoolClass;"
            f"{service}(school_class=SchoolClass.objects.get(pk={oak.pk}))"
        )

    ana = open_tablet(demo_site, oak.children[0])
    ana.clock.install()
    teacher("pause_class")
    ana.reload()
    pause = ana.get_by_role("dialog", name="Eyes on your teacher")
    expect(pause).to_be_visible()
    ana.clock.fast_forward("40:00")
    teacher("resume_class")
    expect(pause).to_be_hidden()
    expect(ana.get_by_role("button", name="Play")).to_be_visible()

    with ana.expect_request("**/sign-out/"):
        ana.clock.fast_forward("16:00")


def test_play_passes_over_an_unasked_match_and_after_a_pin_an_abandoned_one(demo_site, oak, device):
    ana, ben = map(device, oak.children)
    play(ana)
    own = address(ana)
    started = httpx.post(
        f"{demo_site.local_url}/api/v1/matches/",
        json={"game": "adding", "opponents": oak.children[:1]},
        headers={"Authorization": f"Token {demo_site.token(oak.children[1])}"},
        trust_env=False,
    )
    assert started.status_code == 201
    ana.goto("/")
    play(ana)
    assert address(ana) == own

    demo_site.shell(
        "from tutoring.controls import pin_game;"
        f"pin_game(target=User.objects.get(username={oak.children[1]!r}), game='subtracting')"
    )
    play(ben)
    expect(ben).to_have_title(re.compile("Subtracting"))
