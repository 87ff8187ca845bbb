import pytest
from django.conf import settings
from django.utils import translation

from games.models import Faces
from games.table.faces import face_of
from games.table.phrases import Ask, Teach, all_clips
from games.table.speech import number_line, voice_folder

SOUND = settings.ASSETS_DIR / "static" / "sound"


def test_the_clips_are_those_that_the_phrases_need(language):
    """If this fails, run scripts/language."""
    files = set((SOUND / voice_folder()).glob("*.mp3"))
    assert files == {SOUND / f"{name}.mp3" for name in all_clips()}
    assert all(file.stat().st_size > 500 for file in files)


def test_any_number_that_can_be_claimed_can_be_said(language):
    clips = all_clips()
    assert all(set(number_line(number).clips) <= clips.keys() for number in range(1000))


def test_there_are_ten_number_words(language):
    assert len({face_of(number, Faces.NUMBER_WORDS).content for number in range(10)}) == 10


def said(line):
    clips = all_clips()
    return " ".join(clips[name] for name in line.clips)


@pytest.mark.parametrize(
    ("code", "number", "words"),
    [
        *[("en", 100, "100"), ("en", 106, "100 and 6"), ("en", 999, "900 and 99")],
        *[("es", 100, "100"), ("es", 106, "ciento 6"), ("es", 321, "300 21")],
    ],
)
def test_hundreds_are_joined_as_the_language_joins_them(code, number, words):
    with translation.override(code):
        assert said(number_line(number)) == words


def test_a_language_orders_and_inflects_its_own_lines():
    with translation.override("es"):
        assert said(Ask.TENS_DIGIT(n=14, digit=1)) == "El número 14 tiene una decena."
        assert said(Ask.TENS_DIGIT(n=34, digit=3)) == "El número 34 tiene 3 decenas."
        moved = next(each for each in Teach if each.value.startswith("We moved"))
        assert said(moved(a=2, b=5)).startswith("Había 5 y movimos 2")
