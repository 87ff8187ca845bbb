"""Children playing together, and their teacher looking on, in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_access_faults
from tests.browser.tables import log_of
from tests.browser.tapping import Tapper, hurry
from tests.site import Site, eventually

PASSWORD = "for-these-tests"
SET_UP = f"""
from django.contrib.auth.hashers import make_password
from school.models import School, SchoolClass, User
school = School.objects.create(name="Test School")
fields = dict(school=school, password=make_password({PASSWORD!r}))
teacher = User.objects.create(username="teacher", name="Teacher", role="teacher", **fields)
classes = dict(Oak="ana fox ben owl", Ash="cy cat di dog", Elm="ed pig flo cow")
for name, children in classes.items():
    school_class = SchoolClass.objects.create(school=school, name=name)
    school_class.teachers.add(teacher)
    words = children.split()
    for username, animal in zip(words[::2], words[1::2]):
        school_class.students.create(
            username=username, name=username.title(), animal=animal, role="student",
            recorded_age=7, **fields
        )
"""
HAS_A_TAP = "#table[aria-busy=false] #scene.asking, #scene.mood-introduction"
AT_A_TABLE = re.compile("/matches/")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A class of two for each test, as a pause or an open table reaches a whole class."""
    with Site(tmp_path_factory.mktemp("together")) as site:
        site.shell(SET_UP)
        yield site


@pytest.fixture
def device(site, open_tablet):
    return lambda username: hurry(open_tablet(site, username, password=PASSWORD))


def address(page):
    expect(page).to_have_url(AT_A_TABLE)
    return page.evaluate("location.pathname")


def test_two_children_meet_and_finish_a_match_on_their_own_tablets(site, device):
    ana, ben = device("ana"), device("ben")
    ana.goto("/games/fifty-or-under/")
    ana.get_by_role("radio", name="20").check()
    ana.get_by_role("button", name="With friends").tap()
    expect(ben.get_by_role("button", name="Join Ana")).to_be_visible()
    assert serious_access_faults(ana) == serious_access_faults(ben) == []
    ben.get_by_role("button", name="Join Ana").tap()
    assert address(ana) == address(ben)

    def take_turns():
        for page in (ben, ana):
            if page.locator(HAS_A_TAP).count():
                child = Tapper(page)
                child.look()
                child.move()
        return all(page.get_by_role("link", name="Next").count() for page in (ben, ana))

    eventually(take_turns, 180)
    log = log_of(site, address(ana))
    assert {(actor, seat) for _kind, actor, seat, *_ in log} == {("child", 0), ("child", 1)}


def test_a_friend_signs_in_on_the_same_tablet_and_their_answer_is_theirs(site, device):
    tablet = device("cy")
    tablet.goto("/games/fifty-or-under/")
    tablet.get_by_role("radio", name="20").check()
    tablet.get_by_role("button", name="Share this tablet").tap()
    expect(tablet.get_by_role("link", name="Di")).to_be_visible()
    assert serious_access_faults(tablet) == []
    tablet.get_by_role("link", name="Di").tap()
    expect(tablet.locator("[data-picture]")).to_have_count(12)
    di = "from school.models import User; di = User.objects.get(username='di')"
    pictures = site.shell(f"{di}; print(di.picture_password)").split()
    assert serious_access_faults(tablet) == []
    for picture in pictures:
        tablet.locator(f"[data-picture='{picture}']").tap()

    match = address(tablet)
    Tapper(tablet).finish()
    said = [row for row in log_of(site, match) if row[3] in ("announce", "accept") and row[2] == 0]
    answers = f"{di}; print(di.answers.count())"
    assert said
    assert eventually(lambda: int(site.shell(answers)) == len(said))


def test_the_live_lesson_follows_real_play_and_leads_it(device):
    teacher = device("teacher")
    teacher.on("dialog", lambda dialog: dialog.accept())
    teacher.get_by_role("link", name="Elm").first.click()
    teacher.get_by_role("link", name="Live lesson").first.click()
    expect(teacher.get_by_role("region", name="Not signed in")).to_contain_text("Flo")
    ed, flo = device("ed"), device("flo")
    expect(teacher.get_by_role("region", name="not playing")).to_have_text(re.compile(r"Ed\s*Flo"))

    teacher.get_by_label("Game").select_option("adding")
    teacher.get_by_role("button", name="Start in pairs").click()
    assert address(ed) == address(flo)
    to_move = teacher.locator(".lesson-player", has_text="Their move")
    expect(to_move).to_contain_text("Ed")
    first = Tapper(ed)
    first.play_until(r"Goal \d+.*")
    first.move()
    expect(to_move).to_contain_text("Flo")
    assert serious_access_faults(teacher) == []

    teacher.get_by_role("button", name="Pause every screen").click()
    pauses = [page.get_by_role("dialog", name="Eyes on your teacher") for page in (ed, flo)]
    for pause in pauses:
        expect(pause).to_be_visible()
    for _ in range(3):
        ed.keyboard.press("Escape")
    flo.reload()
    for pause in pauses:
        expect(pause).to_be_visible()
    assert serious_access_faults(ed) == []
    teacher.get_by_role("button", name="Resume").click()
    for pause in pauses:
        expect(pause).to_be_hidden()

    teacher.get_by_role("button", name="Stop all tables").click()
    expect(ed.get_by_role("link", name="Next")).to_be_visible()
    expect(teacher.get_by_role("region", name="not playing")).to_contain_text("Ed")
    teacher.get_by_role("link", name="Choose seats").click()
    expect(teacher.get_by_label("Ed", exact=True)).to_have_value("1")
    assert serious_access_faults(teacher) == []


def test_a_screen_catches_up_after_the_site_restarts(site, device):
    ana = device("ana")
    site.stop()
    site.shell(
        "from games.lessons import pause_class; from school.models import SchoolClass;"
        "pause_class(school_class=SchoolClass.objects.get(name='Oak'))"
    )
    site.start()
    expect(ana.get_by_role("dialog", name="Eyes on your teacher")).to_be_visible()
