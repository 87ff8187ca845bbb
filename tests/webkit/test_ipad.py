"""A child's sitting in WebKit, where a new document is silent until it is tapped."""

import json

import pytest

from tests.browser.checks import MISFITS
from tests.browser.tapping import true_answer
from tests.webkit.device import WebKitTapper

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

SET_UP = """
import json
from school.models import SchoolClass
from tutoring.controls import pin_game
from tutoring.models import Controls
oak = SchoolClass.objects.get(pk={pk})
Controls.objects.create(school_class=oak, second_looks=False, **{controls!r})
if {game!r}:
    pin_game(target=oak, game={game!r}, options={options!r})
print(json.dumps({{c.name: [str(p.label) for p in c.pictures] for c in oak.students.all()}}))
"""
# One game of each mechanism, as short as it can be.
GAMES = {
    "matching": {},
    "counting-race": {},
    "more-or-less": {"rounds": 2},
    "bigger-two-places": {},
    "adding": {"points": 1, "low": 7, "high": 11},
    "fifty-or-under": {"target": 20},
}


@pytest.fixture
def arrive(site, ipad):
    """Open a new class's page, and give the way to tap a child's pictures in."""

    def arrive_(game=None, **controls):
        oak = site.add_class("Ana", "Ben")
        script = SET_UP.format(pk=oak.pk, game=game, options=GAMES.get(game), controls=controls)
        pictures = json.loads(site.shell(script))
        ipad.open(oak.link)

        def sign_in(name):
            ipad.tap(name)
            ipad.wait_for("return !!document.querySelector('[data-picture]')")
            for picture in pictures[name]:
                ipad.tap(picture)

        return sign_in

    return arrive_


def unspoken(ipad):
    """This also fails if the document has been left, since the notes go with it."""
    questions = ipad.questions()
    assert len(questions) > 3
    return [each["text"] for each in questions if not each["isSpoken"]]


def test_a_new_screen_speaks_but_a_new_document_is_silent(ipad, arrive):
    arrive()
    assert not ipad.run("return isSecureContext")
    ipad.tap("Ana")
    ipad.wait_for("return heard.some(({clip}) => clip === 'tap-your-three-pictures')")
    ipad.open(ipad.run("return location.pathname"))
    ipad.wait_for("return !!document.querySelector('[data-repeat].calling')")
    assert ipad.run("return heard") == []


@pytest.mark.parametrize("game", GAMES)
def test_every_question_of_a_match_is_spoken(ipad, arrive, game):
    arrive(game)("Ana")
    ipad.tap("Play")
    assert "Well played" in WebKitTapper(ipad).finish()
    ipad.tap("Next")
    ipad.wait_for_text("My garden")
    assert unspoken(ipad) == []


def test_so_is_every_question_of_a_practice_round(ipad, arrive):
    arrive(practice_skills=["7+5", "8+6", "9+4", "6+6"])("Ana")
    ipad.tap("Play")
    child = WebKitTapper(ipad)
    while row := child.look()["row"]:
        child.type(true_answer(row))
    ipad.tap("Play")
    ipad.wait_for("return location.pathname.startsWith('/matches/')")
    child.play_until("Go on")
    child.move()
    child.look()
    assert unspoken(ipad) == []


def test_two_children_share_a_tablet(ipad, arrive):
    sign_in = arrive(practice=False)
    sign_in("Ana")
    ipad.tap("Bigger or Smaller")
    ipad.tap("Share this tablet")
    sign_in("Ben")
    ipad.tap("Play")
    assert "Well played" in WebKitTapper(ipad).finish()
    assert any("Give the tablet to Ben" in each["text"] for each in ipad.questions())
    assert unspoken(ipad) == []


def test_back_reload_and_signing_out(ipad, arrive):
    sign_in = arrive("adding")
    sign_in("Ana")
    ipad.tap("Play")
    child = WebKitTapper(ipad)
    asked = child.play_until("Done")
    table = ipad.run("return location.pathname")
    ipad.driver.back()
    ipad.wait_for_text("My garden")
    ipad.driver.forward()
    assert child.look()["row"] == asked["row"]
    ipad.open(table)
    assert child.look()["row"] == asked["row"]

    ipad.tap("Leave the game")
    ipad.tap("Sign out, and finish later")
    ipad.wait_for_text("Tap your name and animal.")
    ipad.driver.back()
    ipad.wait_for_text("Tap your name and animal.")
    sign_in("Ben")
    ipad.wait_for("return document.querySelector('.me')?.innerText.trim() === 'Ben'")


def test_a_move_needs_nothing_that_safari_15_lacks(ipad, arrive):
    sign_in = arrive("adding")
    ipad.run("delete AbortSignal.timeout; delete AbortSignal.any")
    sign_in("Ana")
    ipad.tap("Play")
    assert "=" in WebKitTapper(ipad).play_until("Done")["row"]


def test_zoom_does_not_put_the_keypad_over_the_sum(ipad, arrive):
    arrive("adding")("Ana")
    ipad.tap("Play")
    WebKitTapper(ipad).play_until("Done")
    scene = ipad.run("return document.getElementById('scene').outerHTML")
    # To 120%, and then 144%.
    for _ in range(2):
        ipad.zoom_in()
        assert ipad.call(MISFITS, {"scenes": [scene], "cardSize": 44, "keySize": 42}) == []
