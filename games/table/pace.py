"""The quicker pace of a table whose children all know the game, or are set to go quickly.

Cards stay up for as long at either pace: the script sees to that.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from games.models import Seat
from games.table.layouts.base import MESSAGE_SECONDS, Slide
from games.table.speech import Line

# The share of its usual time for which a slide stays.
QUICK = 0.6


def is_quick(seats: Iterable[Seat]) -> bool:
    return all(seat.goes_quickly for seat in seats if seat.is_taken)


def quicken(slide: Slide[Any]) -> Slide[Any]:
    """Points and true facts are still spoken. A passing message is only shown."""
    panel = slide.panel
    if slide.seconds <= MESSAGE_SECONDS and panel.mood != "cheer":
        panel = replace(panel, line=Line(panel.line.text))
    return replace(slide, panel=panel, seconds=round(slide.seconds * QUICK, 2))
