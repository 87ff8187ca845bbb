"""The game-and-options form comes from the catalogue, and saves only what the engine accepts."""

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboards.game_form import GameForm
from games.descriptions import DESCRIPTIONS
from games.engine import CATALOGUE


def as_shown(form):
    """What a browser would send if nothing were changed."""
    return {field.html_name: "" if field.value() is None else field.value() for field in form}


@pytest.mark.parametrize("game", CATALOGUE)
def test_every_preset_comes_back_as_it_went_in_chosen_or_typed(game):
    configure = CATALOGUE[game].configure
    for preset in DESCRIPTIONS[game].presets:
        initial = {"game": game, "options": preset.options, "faces": preset.faces}
        for extra in ({}, {"setting": "custom"}):
            form = GameForm(as_shown(GameForm(initial=initial | extra)))
            assert form.is_valid(), form.errors
            assert configure(form.choice["options"]) == configure(preset.options)
            assert form.choice["faces"] == preset.faces


@pytest.mark.parametrize("game", CATALOGUE)
def test_no_two_settings_read_alike(game):
    field = GameForm(initial={"game": game}).fields.get("setting")
    labels = [str(label) for _, label in field.choices] if field else []
    assert len(set(labels)) == len(labels)
    assert bool(labels) == bool(CATALOGUE[game].rules.offered())


@settings(max_examples=150)
@given(st.sampled_from(list(CATALOGUE)), st.data())
def test_whatever_is_typed_is_refused_at_a_field_or_accepted_by_the_engine(game, data):
    sent = as_shown(GameForm(initial={"game": game, "setting": "custom"}))
    for name in data.draw(st.sets(st.sampled_from(sorted(sent)), max_size=2)):
        sent[name] = data.draw(st.integers(-1, 30).map(str) | st.text(max_size=2))
    form = GameForm(sent)
    if form.is_valid():
        CATALOGUE[game].configure(form.choice["options"] or {})
    else:
        assert form.errors.keys() <= form.fields.keys()


@pytest.mark.parametrize(
    ("game", "typed", "field", "words"),
    [
        ("adding", {"low": 9, "high": 9}, "high", "above the lowest goal"),
        ("adding", {"high": 19}, "high", "18"),
        ("adding-race", {"courses_1_1": 6}, "courses_1_1", "same number of goals"),
        ("subtracting-race", {"courses_1_1": 1}, "courses_1_1", "opposite order"),
        ("adding", {"faces": "letters"}, "faces", "valid choice"),
        ("adding", {"setting": "subtracting:0"}, "setting", "valid choice"),
    ],
)
def test_a_refusal_marks_its_field(game, typed, field, words):
    form = GameForm(as_shown(GameForm(initial={"game": game, "setting": "custom"})) | typed)
    assert list(form.errors) == [field]
    assert words in form.errors[field][0]


def test_a_bigger_table_needs_more_goals():
    sent = {"game": "adding", "setting": "custom", "low": 4, "high": 5}
    assert GameForm(sent).is_valid()
    assert list(GameForm(sent, players=3).errors) == ["high"]


def test_a_game_alone_is_as_recommended():
    form = GameForm({"game": "adding"})
    assert form.is_valid()
    assert form.choice == {"game": "adding", "options": None, "faces": "numerals"}


def test_the_fields_follow_the_game_and_keep_what_still_fits(client, teacher):
    client.force_login(teacher)
    sent = {
        "prefix": "pin",
        "pin-game": "making-nines",
        "pin-setting": "adding:1",
        "pin-faces": "dots",
    }
    page = client.get(reverse("dashboards:game-fields"), sent)
    assert as_shown(page.context["form"]) == {
        "pin-game": "making-nines",
        "pin-setting": "recommended",
        "pin-faces": "dots",
        "pin-shown": "",
    }
    assert "errorlist" not in page.text


def test_my_own_settings_start_from_the_preset_that_was_showing(client, teacher):
    client.force_login(teacher)
    url = reverse("dashboards:game-fields")
    preset = client.get(url, {"game": "adding", "setting": "adding:1"}).context["form"]
    own = client.get(url, as_shown(preset) | {"setting": "custom"}).context["form"]
    assert (own["low"].value(), own["high"].value()) == (10, 18)
