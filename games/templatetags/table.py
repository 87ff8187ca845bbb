"""The table's parts, for any page: speech, card faces and whole tables."""

from collections.abc import Collection
from typing import Any

from django import template
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django_stubs_ext import StrOrPromise

from games.engine import Step
from games.models import Faces, Match
from games.table.drawing import draw
from games.table.faces import face_of
from games.table.phrases import PHRASES
from games.table.scene_builder import SceneBuilder
from games.table.scenes import Scene
from games.table.speech import Line, line_of
from school.models import User

register = template.Library()


@register.simple_tag
def phrase(name: str, **values: int | Line) -> Line:
    """A line of games.table.phrases: `{% phrase "TAP_PLAY" as line %}`."""
    return PHRASES[name](**values)


@register.filter
def spoken(text: StrOrPromise) -> Line:
    """The line of a game's name or how-to-play, or of an animal."""
    return line_of(text)


@register.simple_tag
def say(line: Line | str, **values: int | Line) -> SafeString:
    """Show a line or a named phrase, and speak it as soon as it is on the page."""
    line = PHRASES[line](**values) if isinstance(line, str) else line
    return format_html('<span data-say="{}">{}</span>', line.sound, line.text)


@register.inclusion_tag("games/sound_buttons.html")
def sound_buttons(child: User | None = None) -> dict[str, Any]:
    """Repeat and mute. A page without them is silent.

    The device remembers the mute for `child`. With no child it lasts as long as the page.
    """
    return {"child": child}


@register.simple_tag
def card_face(number: int, faces: str = Faces.NUMERALS) -> SafeString:
    return draw("face", face_of(number, faces))


@register.simple_tag
def scene(scene: Scene, match: Match | None = None) -> SafeString:
    """With its match, the last scene leads on to what follows it."""
    with translation.override(scene.language):
        return draw("scene", scene, match)


@register.inclusion_tag("games/still.html")
def still_table(
    match: Match, step: Step | None = None, handed_over: Collection[int] = ()
) -> dict[str, Any]:
    """The table at one step of `engine.steps`, or else as it was dealt, with nothing to tap."""
    builder = SceneBuilder(match, handed_over=handed_over)
    return {"scene": builder.still(step) if step else builder.idle(builder.view.rules.start(), 0)}
