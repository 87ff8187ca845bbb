"""If one of these fails, run scripts/language."""

import gettext
import os
import re
import shutil
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings
from django.utils.translation import to_locale

ROOT = Path(__file__).parents[2]
SOURCES = [
    "analytics",
    "common",
    "dashboards",
    "flipsum",
    "games",
    "privacy",
    "school",
    "templates",
    "tutoring",
]


def catalogue(language):
    return Path(settings.LOCALE_PATHS[0], to_locale(language), "LC_MESSAGES/django.po")


def messages(compiled):
    with compiled.open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


@pytest.fixture(scope="module", autouse=True)
def _needs_gettext():
    if not shutil.which("xgettext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("GNU gettext is not on PATH.")


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """Every string that is marked in the source today. A copy is read, as this leaves files."""
    folder = tmp_path_factory.mktemp("strings")
    for name in SOURCES:
        shutil.copytree(
            ROOT / name, folder / name, ignore=shutil.ignore_patterns("locale", "*.pyc")
        )
    with chdir(folder), override_settings(LOCALE_PATHS=[folder / "locale"]):
        call_command("makemessages", locale=["xx"], extensions=["html", "py"], keep_pot=True)
    return folder / "locale/django.pot"


def test_every_string_is_translated(marked, other_language):
    assert 'msgid "Flip a card."' in marked.read_text()
    done = subprocess.run(
        ["msgcmp", catalogue(other_language), marked], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr


def test_the_compiled_catalogue_is_up_to_date(other_language, tmp_path):
    source, fresh = catalogue(other_language), tmp_path / "django.mo"
    subprocess.run(["msgfmt", "--check-format", "--output-file", fresh, source], check=True)
    assert messages(source.with_suffix(".mo")) == messages(fresh)


def test_a_spoken_line_keeps_its_placeholders(other_language):
    translated = messages(catalogue(other_language).with_suffix(".mo"))
    for phrase in (each for each in translated if isinstance(each, str) and "{" in each):
        names = (set(re.findall(r"{\w+}", text)) for text in (phrase, translated[phrase]))
        assert next(names) == next(names), phrase


def test_no_page_fixes_the_order_of_a_date():
    fixed = re.compile(r"""\|date:["'](?!c["']|Y-m-d|H:i["'])|{% now """)
    assert [p.name for p in ROOT.glob("templates/**/*.html") if fixed.search(p.read_text())] == []
