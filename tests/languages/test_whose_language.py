import pytest
from django.test import Client
from django.urls import reverse

from school.languages import language_of, language_of_family
from tests.dashboards.teaching import misses_seven_and_five, url, words
from tests.games.table.sitting import Device, dealt, last_scene, lines, play


def speaks(thing, code, field="language"):
    setattr(thing, field, code)
    thing.save()


def test_ones_own_language_comes_before_the_class_and_that_before_the_school(
    school, school_class, child, teacher
):
    def languages():
        return language_of(teacher), language_of(child), language_of_family(child)

    assert languages() == ("en", "en", "en")
    speaks(school, "es")
    assert languages() == ("es", "es", "es")
    speaks(school_class, "en")
    assert languages() == ("es", "en", "en")
    speaks(child, "es")
    assert languages() == ("es", "es", "es")
    speaks(child, "en", "family_language")
    speaks(teacher, "en")
    assert languages() == ("en", "es", "en")


def test_a_language_whose_catalogue_has_gone_is_english(child):
    speaks(child, "tlh")
    assert language_of(child) == "en"


def test_before_sign_in_it_is_the_class_or_else_the_browser(client, school_class, child):
    spanish = {"Accept-Language": "es-MX,es;q=0.9"}
    names = reverse("school:names", args=[school_class.code])
    assert 'lang="es"' in client.get("/sign-in/", headers=spanish).text
    assert 'lang="en"' in client.get(names, headers=spanish).text
    speaks(school_class, "es")
    assert 'data-say="es/' in client.get(names).text
    speaks(child, "en")
    assert "Tap your three pictures." in client.get(f"{names}{child.pk}/").text


def test_once_signed_in_the_browser_has_no_say(client, child):
    client.force_login(child)
    assert 'lang="en"' in client.get("/", headers={"Accept-Language": "es"}, follow=True).text


def test_staff_choose_their_own(client, teacher, school_class):
    client.force_login(teacher)
    page = client.post(reverse("school:own-language"), {"language": "es"}, follow=True)
    assert "Tu cuenta" in words(page)


def test_programs_get_english(api_as, teacher):
    speaks(teacher, "es")
    assert api_as(teacher).get("/api/v1/classes/").headers["Content-Language"] == "en"


@pytest.fixture
def table(child, make_child):
    """Ana speaks English, and Ben Spanish. Ana is to flip."""
    ben = make_child(username="ben", animal="owl", language="es")
    return play(dealt("adding", [child, ben]), (0, "goal", 12), (1, "goal", 3)), ben


def test_two_children_at_one_table_each_hear_their_own(table, child):
    match, ben = table
    play(match, (0, "flip", 0), (0, "flip", 1), (0, "announce", 12))
    anas, bens = (
        Device(Client(), match, child).get(seen=5),
        Device(Client(), match, ben).get(seen=5),
    )
    assert lines(anas) == ["Wait for the others."]
    assert "7 más 5" in lines(bens)[-1]
    assert all(clip.startswith("es/") for clip in last_scene(bens).panel.line.clips)


def test_so_do_two_at_one_tablet(client, table, child):
    match, ben = table
    tablet = Device(client, play(match, (0, "flip", 0), (0, "flip", 1)), child, guests=[ben])
    assert lines(tablet.get(seen=4, holder=0))[-1] == "What is 7 plus 5?"
    reply = tablet.move(0, "announce", 12)
    assert all(clip.startswith("es/") for clip in last_scene(reply).panel.line.clips)
    assert "Soy Ben" in reply.text


def test_each_family_has_its_letter_in_its_own_language(
    client, teacher, school_class, child, make_child
):
    misses_seven_and_five(child, make_child(username="ben", family_language="es"))
    client.force_login(teacher)
    page = words(client.get(url("class-sheets", school_class.pk, "letter")))
    anas, bens = page.split("A la familia de")
    assert "What Ana is working on 7+5. Make ten first" in anas
    assert "A game for home: Adding" in anas
    assert "En qué está trabajando Ben 7+5. Primero completen diez" in bens
    assert "Un juego para casa: Sumar" in bens
    assert "Voltea dos cartas y anuncia su suma." in bens
