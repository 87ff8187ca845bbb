"""The findings from a table, as one page that needs no other file and no site."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.template import Context, Engine

from analytics import wording
from analytics.files.history import History
from analytics.grid import fact_grids
from analytics.model import Fluency, Learner, Status, findings, fluency, statuses
from analytics.model.learner import take_in
from common.spreadsheets.errors import TableError

MAX_LEARNERS = 2000


def render_report(histories: dict[str, History], *, title: str, templates: Path) -> str:
    if len(histories) > MAX_LEARNERS:
        raise TableError(f"A report holds up to {MAX_LEARNERS:,} learners. Split the table.")
    if not settings.configured:
        # Django's templates and translations, without the site's data folder or database.
        settings.configure()
        django.setup()
    engine = Engine(dirs=[str(templates)], libraries={"i18n": "django.templatetags.i18n"})
    learners = sorted(_sections(histories), key=lambda section: section["name"].casefold())
    context = {
        "title": title,
        "learners": learners,
        "flagged": [section for section in learners if section["findings"]],
        "has_fluency": any(section["recalled"] or section["worked_out"] for section in learners),
        "statuses": [(status.value, wording.STATUSES[status]) for status in Status],
    }
    return engine.get_template("analytics/report.html").render(Context(context))


def _sections(histories: dict[str, History]) -> Iterator[dict[str, Any]]:
    for number, (name, history) in enumerate(histories.items()):
        learner, _ = take_in(Learner(age=history.age), history.answers)
        found = findings(learner)
        fluent = fluency(learner)
        days = [answer.day for answer in history.answers if answer.day]
        yield {
            "name": name,
            "anchor": f"learner-{number}",
            "answers": len(history.answers),
            "right": sum(answer.right for answer in history.answers),
            "first": date.fromordinal(min(days)) if days else None,
            "last": date.fromordinal(max(days)) if days else None,
            "findings": [wording.describe(finding) for finding in found if not finding.mended],
            "recalled": {fact for fact, how in fluent.items() if how is Fluency.RECALLED},
            "worked_out": {fact for fact, how in fluent.items() if how is Fluency.WORKED_OUT},
            "grids": [grid for grid in fact_grids(statuses(learner, found)) if grid.is_met],
        }
