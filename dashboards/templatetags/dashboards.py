"""Wording and small parts that the teacher's pages share."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from analytics import wording
from analytics.model import Status
from dashboards.dates import Span
from dashboards.grids.cells import SIGNS, Cell
from games.descriptions import DESCRIPTIONS, Description
from school.models import User
from school.templatetags.pictures import picture
from tutoring.wording import game_text, reason

register = template.Library()
# A page can name children hundreds of times, and they have few animals.
_animal = cache(picture)

register.filter("describe", wording.describe)
register.filter("skill_name", wording.skill_name)
register.filter("answer_text", wording.answer_text)
register.filter("teaching_idea", wording.teaching_idea)
register.filter("game_text", game_text)
register.filter("reason", reason)


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)


@register.filter
def description(game: str) -> Description:
    return DESCRIPTIONS[game]


@register.filter
def slip_days(said: wording.Description) -> Span | str:
    """From the first wrong answer behind a finding to the latest."""
    return Span(said.first, said.last) if said.last else ""


@register.simple_tag
def child_link(student: User, url: str = "") -> SafeString:
    """With their animal, as two children may share a name."""
    return format_html(
        '<a class="child" href="{}">{}<bdi>{}</bdi></a>',
        url or reverse("dashboards:student", args=[student.username]),
        _animal(student.animal),
        student.name,
    )


@register.simple_tag
def status_label(status: str) -> SafeString:
    return format_html(
        '<span class="status"><span class="cell {}" aria-hidden="true">{}</span>{}</span>',
        status,
        SIGNS[Status(status)],
        wording.STATUSES[Status(status)],
    )


@register.simple_tag
def status_counts(counts: Counter[Status]) -> SafeString:
    """How many are secure, are practising and need help."""
    return format_html_join(
        "",
        '<span class="count {}"><span aria-hidden="true">{}</span>'
        '<span class="visually-hidden">{}:</span> {}</span>',
        (
            (status if counts[status] else "none", sign, wording.STATUSES[status], counts[status])
            for status, sign in SIGNS.items()
            if sign
        ),
    )


@register.filter
def skill_cells(cells: Iterable[Cell]) -> SafeString:
    """A class has a thousand of these, which is too many for a template's loop."""
    return format_html_join(
        "",
        '<td><a class="cell {0}" href="{1}" title="{2}" aria-label="{2}">{3}</a></td>',
        ((cell.status, cell.url, cell.said, cell.sign) for cell in cells),
    )


@register.filter
def small_cells(row: Iterable[tuple[str, Status]]) -> SafeString:
    cells = ((status, label, SIGNS[status]) for label, status in row)
    return format_html_join("", '<span class="cell {}">{} {}</span>', cells)
