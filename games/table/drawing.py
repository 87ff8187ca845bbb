"""Scenes as HTML.

Every move draws a few scenes of some fifty parts each, which takes Django's templates longer than
all the rest of the move. So this one template is in Jinja, and the small parts are drawn once.
"""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from django.template import engines
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from games.descriptions import DESCRIPTIONS
from games.table.speech import hundreds_sounds, voice_folder
from school.templatetags.pictures import icon, picture

TEMPLATE = "games/scene.jinja.html"
PARTS_KEPT = 5000


def draw(macro: str, *parts: object) -> SafeString:
    """Call a macro of the template: `draw("row", tokens)`."""
    return SafeString(getattr(_macros(), macro)(*parts))


def _draw_each(macro: str, parts: Iterable[Hashable]) -> Markup:
    language = get_language()
    return Markup("".join([_kept(language, macro, part) for part in parts]))


def _draw_once(macro: str, *parts: Hashable) -> Markup:
    return _kept(get_language(), macro, *parts)


@lru_cache(maxsize=PARTS_KEPT)
def _kept(language: str, macro: str, *parts: Hashable) -> Markup:
    return Markup(draw(macro, *parts))


def _macros() -> Any:
    template: Any = engines["jinja2"].get_template(TEMPLATE)
    return template.template.module


class _DropIndents(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n\s*", "", source)


def environment(**options: Any) -> Environment:
    """For Django's Jinja2 backend, in the settings."""
    options["undefined"] = StrictUndefined
    made = Environment(**options, extensions=[_DropIndents])
    made.globals |= {
        "_": gettext,
        "url": reverse,
        "icon": icon,
        "picture": picture,
        "descriptions": DESCRIPTIONS,
        "voice_folder": voice_folder,
        "hundreds_sounds": hundreds_sounds,
        "drawn": _draw_each,
        "once": _draw_once,
    }
    return made
