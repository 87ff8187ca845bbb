"""A sitting in Spanish, and every kind of scene with its longer words."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.descriptions import DESCRIPTIONS
from tests.browser.checks import misfits, serious_access_faults
from tests.browser.listening import heard, listen
from tests.browser.tapping import Tapper, hurry, true_answer

HERE = Path(__file__).parent
SET_UP = """
import json
from django.utils import translation
from school.models import SchoolClass
from tutoring.controls import pin_game
from tutoring.models import Controls
oak = SchoolClass.objects.get(pk={pk})
oak.language = "es"
oak.save()
Controls.objects.create(school_class=oak, practice_skills=["7+5", "8+6"], free_games=["adding"])
with translation.override("es"):
    print(json.dumps([str(each.label) for each in oak.students.get().pictures]))
"""
SCENES = """
import json
from django.utils import translation
from tests.quick_site.scenes import fullest_scenes
with translation.override({language!r}):
    print(json.dumps(fullest_scenes({usernames!r}, {game!r}, supported={supported})))
"""
OVERFLOWING = """(query) => [...document.querySelectorAll(query)]
  .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 3)
  .map((box) => box.innerText.slice(0, 40))"""
ENGLISH_NAMES = {
    **{"Listo": "Done", "Sí": "Yes", "Seguir": "Go on", "Siguiente": "Next", "Pasar": "Pass"},
    **{"Carta": "Card", "Meta": "Goal", "sugerida": "suggested"},
}


class SpanishTapper(Tapper):
    def look(self):
        screen = super().look()
        screen["controls"] = {
            re.sub(r"\w+", lambda word: ENGLISH_NAMES.get(word[0], word[0]), name): place
            for name, place in screen["controls"].items()
        }
        return screen


def test_from_sign_in_through_practice_to_a_match(demo_site, open_tablet):
    oak = demo_site.add_class("Ana")
    pictures = json.loads(demo_site.shell(SET_UP.format(pk=oak.pk)))
    page = hurry(listen(open_tablet(demo_site)))
    page.add_init_script(path=HERE / "keep_scenes.js")
    missing = []
    page.on("response", lambda reply: reply.status == 404 and missing.append(reply.url))
    page.goto(oak.link)
    page.get_by_role("link", name="Ana").tap()
    for picture in pictures:
        page.get_by_role("button", name=picture, exact=True).tap()
    expect(page.get_by_role("heading", name="Mi jardín")).to_be_visible()
    assert serious_access_faults(page) == []

    page.get_by_role("button", name="Jugar").tap()
    child = SpanishTapper(page)
    while row := child.look()["row"]:
        child.type(true_answer(row))
    child.tap("Jugar")
    page.wait_for_url("**/matches/*/")
    assert child.play_until("Done")["line"].startswith("¿Cuánto es")
    child.play_until("Yes")

    clips = set(heard(page))
    spanish = {clip.stem for clip in (HERE.parents[1] / "static/sound/es").iterdir()}
    assert len(clips) > 20
    assert clips <= spanish
    assert missing == []
    assert misfits(page, page.evaluate("Object.values(scenesKept)")) == []


@pytest.mark.parametrize("size", [(1024, 768), (768, 1024)])
def test_the_home_page_shows_all_twenty_names_whole(demo_site, open_tablet, size):
    oak = demo_site.add_class("Ana", age=8)
    demo_site.shell(f"User.objects.filter(username={oak.children[0]!r}).update(language='es')")
    page = open_tablet(demo_site, oak.children[0], viewport={"width": size[0], "height": size[1]})
    expect(page.locator("a.game")).to_have_count(20)
    page.evaluate("document.fonts.ready")
    assert page.evaluate(OVERFLOWING, "html, .game, .game-name, .hero") == []
    page.get_by_role("link", name="Carrera de sumas").tap()
    expect(page.locator(".choose")).to_be_visible()
    assert page.evaluate(OVERFLOWING, "html, .company") == []


@pytest.mark.thorough
@pytest.mark.parametrize("supported", [False, True])
def test_every_game_fits_every_screen(demo_site, open_tablet, supported):
    usernames = demo_site.add_class("Maximiliana Okonkwo", "Ben", "Cy").children
    page = hurry(open_tablet(demo_site, usernames[0]))
    faults = []
    for game in DESCRIPTIONS:
        script = SCENES.format(language="es", usernames=usernames, game=game, supported=supported)
        address, scenes = json.loads(demo_site.shell(script))
        page.goto(address)
        Tapper(page).look()
        faults += [f"{game} {fault}" for fault in misfits(page, scenes)]
    assert faults == [], "\n".join(faults)
