"""What goes on each child's sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from analytics.grid import Grid
from analytics.model import Kind, Status, parse_fact
from dashboards.dates import Span
from dashboards.needs import weak_subjects
from dashboards.overview.concerns import Concern, Trouble
from dashboards.overview.selectors import Summary
from dashboards.paper.practice import Practice, practice_for
from dashboards.paper.rules import RULES, games_behind
from dashboards.skills import SKILLS, Skill
from games.descriptions import DESCRIPTIONS, Description
from school.languages import language_of_family

MAX_WORKING_ON = 2

# By the name of its template, in templates/dashboards/paper/.
KINDS = {
    "report": _("Report for parents"),
    "letter": _("Family letter"),
    "practice": _("Practice sheet"),
    "certificate": _("Certificate"),
}


@dataclass(frozen=True)
class Printout:
    summary: Summary
    span: Span
    layout: Sequence[Grid]
    concerns: Sequence[Concern] = ()

    @cached_property
    def language(self) -> str:
        """Paper goes home."""
        return language_of_family(self.summary.student)

    @property
    def working_on(self) -> list[str]:
        """What they need help with, or else the most advanced of what they are practising."""
        found = (each.subject for each in self.summary.findings if each.kind is not Kind.PATTERN)
        practising = (skill.key for skill in self.practising[::-1])
        return list(dict.fromkeys([*found, *self.weak]) or practising)[:MAX_WORKING_ON]

    @property
    def rules(self) -> list[tuple[Description, StrOrPromise]]:
        games = games_behind(self.summary.recommendation.game)
        return [(DESCRIPTIONS[game], RULES[game]) for game in games]

    @property
    def is_behind(self) -> bool:
        return any(concern.trouble is Trouble.BEHIND for concern in self.concerns)

    @property
    def is_stalled(self) -> bool:
        return any(concern.trouble is Trouble.STALLED for concern in self.concerns)

    @property
    def to_start_on(self) -> str | None:
        """For a child who finds things hard, and has no finding to say with what."""
        return next((concern.target for concern in self.concerns if concern.target), None)

    @property
    def secure(self) -> list[Skill]:
        """The most advanced first."""
        return self._skills(Status.SECURE)[::-1]

    @property
    def practising(self) -> list[Skill]:
        return self._skills(Status.PRACTISING)

    @property
    def secure_facts(self) -> list[str]:
        """For a child who has some, and no whole skill yet."""
        statuses = self.summary.insight.statuses
        return sorted(key for key in statuses if statuses[key] is Status.SECURE and parse_fact(key))

    @cached_property
    def weak(self) -> list[str]:
        return weak_subjects(self.summary.insight)

    @cached_property
    def grids(self) -> list[list[list[tuple[str, Status]]]]:
        """Adding and subtracting with two cards, if the child has met them."""
        insight = self.summary.insight
        return [
            [[(cell.label, self._status(cell.fact)) for cell in row] for row in grid.rows]
            for grid in self.layout[:2]
            if any(cell.fact in insight.statuses for row in grid.rows for cell in row)
        ]

    @cached_property
    def practice(self) -> Practice:
        """The same all day, so that a lost sheet can be printed again."""
        rng = Random(f"{self.summary.student.pk}:{timezone.localdate()}")
        return practice_for(self.summary.insight, rng)

    def _status(self, subject: str) -> Status:
        """What the teacher has dismissed is not sent home in red."""
        status = self.summary.insight.status(subject)
        is_dismissed = status is Status.NEEDS_HELP and subject not in self._red
        return Status.PRACTISING if is_dismissed else status

    @cached_property
    def _red(self) -> set[str]:
        return {*self.weak, *(finding.subject for finding in self.summary.insight.findings)}

    def _skills(self, status: Status) -> list[Skill]:
        return [skill for skill in SKILLS.values() if self._status(skill.key) is status]
