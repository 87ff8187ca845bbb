"""Where the marks of a line chart go. templates/dashboards/_chart.html draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from dashboards.child.progress import Period

# The plot's edges, in a drawing of 480 by 190.
LEFT, RIGHT, TOP, BOTTOM = 64, 452, 14, 160
MAX_DATES = 5


class Point(NamedTuple):
    x: int
    y: int
    text: str
    # The dates of the answers that it counts. A running total has none.
    query: str


class Tick(NamedTuple):
    at: int
    label: str


@dataclass(frozen=True)
class Chart:
    title: str
    points: list[Point]
    levels: list[Tick]
    dates: list[Tick]

    @property
    def line(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def area(self) -> str:
        return f"{self.points[0].x},{BOTTOM} {self.line} {self.points[-1].x},{BOTTOM}"


def charts_of(periods: Sequence[Period]) -> list[Chart]:
    """None, if no period has enough answers to say anything."""
    shares = [period.share.percent for period in periods]
    if all(share is None for share in shares):
        return []
    proven = [period.proven if period.share.tries else None for period in periods]
    top = 10 * max(1, ceil(periods[-1].proven / 10))
    return [
        _chart(_("Facts and skills right on two different days"), periods, proven, top),
        _chart(_("Right answers, given alone"), periods, shares, 100, unit="%"),
    ]


def _chart(
    title: str, periods: Sequence[Period], values: Sequence[int | None], top: int, unit: str = ""
) -> Chart:
    def query(period: Period) -> str:
        return period.span.query if unit else ""

    def x(index: int) -> int:
        across = index / (len(periods) - 1) if len(periods) > 1 else 0.5
        return round(LEFT + (RIGHT - LEFT) * across)

    def y(value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * value / top)

    every = ceil(len(periods) / MAX_DATES)
    return Chart(
        title,
        [
            Point(x(index), y(value), f"{period.span}: {value}{unit}", query(period))
            for index, (period, value) in enumerate(zip(periods, values, strict=True))
            if value is not None
        ],
        [Tick(y(level), f"{level}{unit}") for level in (0, top // 2, top)],
        [
            Tick(x(index), date_format(period.span.since or period.span.until, _("j M")))
            for index, period in list(enumerate(periods))[::every]
        ],
    )
