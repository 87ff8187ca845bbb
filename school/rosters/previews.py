"""What the page shows of a plan. It is small and can be stored, so a worker can make it."""

from itertools import islice

from django.utils.translation import gettext as _
from msgspec import Struct

from school.rosters import wording
from school.rosters.planning import ImportPlan
from school.rosters.reading.roster import Choices, Column, RosterQuestion

LINES_SHOWN = 200
REMARKS_SHOWN = 20


class Preview(Struct, frozen=True, tag=True):
    # Those that it was made with.
    choices: Choices
    format: str = ""
    people: int = 0
    changes: dict[str, int] = {}
    # Why it cannot be imported yet.
    obstacle: str = ""
    questions: dict[RosterQuestion, str] = {}
    columns: dict[str, Column] = {}
    columns_question: str = ""
    has_header: bool = True
    lines: list[wording.Line] = []
    problems: list[str] = []
    more_problems: int = 0
    notes: list[str] = []
    more_notes: int = 0

    @property
    def more_lines(self) -> int:
        return self.people - len(self.lines)


class Unreadable(Struct, frozen=True, tag=True):
    """In place of a preview, when the files cannot be read at all."""

    cause: str


def preview_of(plan: ImportPlan) -> Preview:
    roster, columns_question = plan.roster, plan.unanswered().get(RosterQuestion.COLUMNS)
    return Preview(
        choices=plan.choices,
        format=_(roster.format),
        people=len(roster.people),
        changes=plan.changes(),
        obstacle=obstacle_to(plan),
        questions={each: wording.question(why) for each, why in roster.questions.items()},
        columns=roster.columns,
        columns_question=wording.remark(columns_question) if columns_question else "",
        has_header=roster.has_header,
        lines=list(islice(wording.lines(plan), LINES_SHOWN)),
        problems=[wording.remark(each) for each in roster.problems[:REMARKS_SHOWN]],
        more_problems=max(0, len(roster.problems) - REMARKS_SHOWN),
        notes=[wording.remark(each) for each in roster.notes[:REMARKS_SHOWN]],
        more_notes=max(0, len(roster.notes) - REMARKS_SHOWN),
    )


def obstacle_to(plan: ImportPlan) -> str:
    if plan.unanswered().keys() - {RosterQuestion.COLUMNS}:
        return _("Answer the questions first.")
    if plan.roster.problems and not plan.choices.skip_problems:
        return _("Mend the file and start again, or leave out what cannot be read.")
    return "" if plan.roster.people else _("Nobody is listed. Say which column holds the names.")
