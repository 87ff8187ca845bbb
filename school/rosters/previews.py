"""What the page shows of a plan. It is small and can be stored, so a worker can make it."""

from collections import defaultdict

from django.utils.translation import gettext as _
from msgspec import Struct

from school.rosters import wording
from school.rosters.plans import ImportPlan
from school.rosters.reading.decisions import Decision, Option, Topic
from school.rosters.reading.roster import Choices, Column, RosterQuestion

LINES_SHOWN = 200
REMARKS_SHOWN = 20
# Of each topic. A form may send a thousand fields.
DECISIONS_SHOWN = 60


class Answer(Struct, frozen=True):
    value: str
    text: str
    # The child whom it would choose, and their animal.
    record: str = ""
    animal: str = ""


class Question(Struct, frozen=True):
    key: str
    text: str
    # The row, where it is compared with a record.
    listed: str
    answers: list[Answer]
    # Empty while it waits for an answer.
    chosen: str
    was_taken: bool


class Questions(Struct, frozen=True):
    """Those of one topic."""

    topic: Topic
    title: str
    shown: list[Question]
    count: int
    waiting: int
    # The answers that can be given for them all.
    for_all: list[Answer]


class Lines(Struct, frozen=True):
    outcome: wording.Outcome
    title: str
    shown: list[wording.Line]
    count: int

    @property
    def more(self) -> int:
        return self.count - len(self.shown)


class Preview(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    # Those that it was made with.
    choices: Choices
    format: str = ""
    people: int = 0
    changes: dict[str, int] = {}
    # Why it cannot be imported yet.
    obstacle: str = ""
    questions: dict[RosterQuestion, str] = {}
    decisions: list[Questions] = []
    columns: dict[str, Column] = {}
    columns_question: str = ""
    has_header: bool = True
    has_code_page: bool = False
    outcomes: list[Lines] = []
    problems: list[str] = []
    more_problems: int = 0
    notes: list[str] = []
    more_notes: int = 0


class Unreadable(Struct, frozen=True, tag=True):
    """In place of a preview, when the files cannot be read at all."""

    cause: str


def preview_of(plan: ImportPlan) -> Preview:
    roster, columns_question = plan.roster, plan.unanswered().get(RosterQuestion.COLUMNS)
    by_topic = defaultdict(list)
    for decision in roster.decisions.values():
        by_topic[decision.topic].append(decision)
    return Preview(
        choices=plan.choices,
        format=_(roster.format),
        people=len(roster.people),
        changes=plan.changes(),
        obstacle=obstacle_to(plan),
        questions={each: wording.question(why) for each, why in roster.questions.items()},
        decisions=[_questions(plan, each, by_topic[each]) for each in Topic if by_topic[each]],
        columns=roster.columns,
        columns_question=wording.remark(columns_question) if columns_question else "",
        has_header=roster.has_header,
        has_code_page=roster.has_code_page,
        outcomes=[
            Lines(
                outcome,
                str(wording.OUTCOMES[outcome]),
                [wording.line(plan, row) for row in rows[:LINES_SHOWN]],
                len(rows),
            )
            for outcome, rows in wording.rows_by_outcome(plan).items()
            if rows
        ],
        problems=[wording.remark(each) for each in roster.problems[:REMARKS_SHOWN]],
        more_problems=max(0, len(roster.problems) - REMARKS_SHOWN),
        notes=[wording.remark(each) for each in roster.notes[:REMARKS_SHOWN]],
        more_notes=max(0, len(roster.notes) - REMARKS_SHOWN),
    )


def _questions(plan: ImportPlan, topic: Topic, decisions: list[Decision]) -> Questions:
    """Of many, the lot that holds the first that waits, so that each keeps its place."""
    waiting = [number for number, each in enumerate(decisions) if each.is_open]
    start = waiting[0] // DECISIONS_SHOWN * DECISIONS_SHOWN if waiting else 0
    shown = [_question(plan, each) for each in decisions[start : start + DECISIONS_SHOWN]]
    texts: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for option in (option for each in decisions for option in each.options):
        if not option.value.startswith("child-"):
            texts[option.value][option.text] = None
    for_all = [Answer(value, " / ".join(map(_, each))) for value, each in texts.items()]
    title = str(wording.TOPICS[topic])
    return Questions(topic, title, shown, len(decisions), len(waiting), for_all)


def _question(plan: ImportPlan, decision: Decision) -> Question:
    row = plan.asked.get(decision.key)
    text, listed = wording.remark(decision.remark), wording.of_listed(row) if row else ""
    if row and decision.topic == Topic.UNLISTED:
        text, listed = f"{text} ({wording.of_stored(plan, plan.people[row])})", ""
    return Question(
        decision.key,
        text,
        listed,
        [_answer(plan, option) for option in decision.options],
        "" if decision.is_open else decision.answer,
        decision.was_taken,
    )


def _answer(plan: ImportPlan, option: Option) -> Answer:
    if option.child is None:
        return Answer(option.value, _(option.text))
    child = plan.known.people[option.child]
    return Answer(option.value, _(option.text), wording.of_stored(plan, child), child.animal)


def obstacle_to(plan: ImportPlan) -> str:
    roster = plan.roster
    if plan.unanswered().keys() - {RosterQuestion.COLUMNS} or plan.undecided():
        return _("Answer the questions first.")
    if roster.problems and not plan.choices.skip_problems:
        return _("Mend the file and start again, or leave out what cannot be read.")
    if roster.people or not plan.is_empty or roster.is_delta:
        return ""
    if roster.notes or roster.decisions or roster.leavers:
        return _("Everyone in the list is left out, so there is nothing to import.")
    return _("Nobody is listed. Say which column holds the names.")
