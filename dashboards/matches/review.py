"""A finished match, told move by move."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec import convert

from games import engine
from games.models import Match, Move
from games.table.company import Company
from games.table.facts import true_line

_MOVES: dict[str, StrOrPromise] = {
    "goal": _("chose the goal %(value)s"),
    "change_goal": _("changed the goal to %(value)s"),
    "flip": _("flipped a card"),
    "plus_ten": _("called plus ten"),
    "announce": _("announced %(value)s"),
    "accept": _("accepted the claim"),
    "protest": _("protested with %(value)s"),
    "abstain": _("gave no answer"),
    "take": _("chose to take"),
    "pass": _("passed"),
    "add": _("chose to add"),
    "push": _("pushed %(value)s"),
    "hide": _("hid %(value)s"),
    "guess": _("guessed %(value)s"),
    "more": _("said “more”"),
    "less": _("said “less”"),
    "arrange": _("arranged %(value)s"),
    "judge": _("picked %(value)s as the winner"),
    "stop": _("The match was stopped."),
}


@dataclass(frozen=True)
class Told:
    """One row of the log, in words."""

    # The move that it is, or that it follows.
    version: int
    who: str
    what: str
    is_mistake: bool = False
    by_child: bool = True
    # The true fact, after a mistake.
    truth: str = ""


class Review:
    def __init__(self, match: Match) -> None:
        self._company = Company.of(match.seats.select_related("player"))
        self._rows = list(match.log.all())
        self._moves = [row for row in self._rows if row.kind == Move.Kind.MOVE]
        self.steps = list(engine.steps(match.setup, (row.as_move() for row in self._moves)))

    def version_of(self, number: int) -> int:
        """The move to show for a row of the log."""
        return next((row.version for row in self._rows if row.number == number), 0)

    def tell(self, version: int) -> Told:
        step, row = self.steps[version - 1], self._moves[version - 1]
        return Told(
            version,
            self._name(row),
            str(_MOVES[row.verb]) % {"value": row.value},
            step.is_mistake,
            row.actor == Move.Actor.CHILD,
            true_line(step.response.question).text if step.response and step.is_mistake else "",
        )

    @property
    def mistakes(self) -> list[Told]:
        """The children's. The computer's are there to be caught."""
        told = (self.tell(step.version) for step in self.steps if step.is_mistake)
        return [each for each in told if each.by_child]

    @property
    def asides(self) -> list[Told]:
        return list(self._asides())

    def _asides(self) -> Iterator[Told]:
        """Hints, late answers and second looks, which are logged beside the moves."""
        for row in self._rows:
            if row.kind == Move.Kind.MOVE:
                continue
            who = self._name(row)
            question = convert(row.question, engine.Question | None)
            if row.kind == Move.Kind.HAND_OVER:
                yield Told(row.version, who, gettext("left, and the computer played on"))
            elif row.kind == Move.Kind.HINT:
                yield Told(row.version, who, gettext("took a hint"))
            else:
                said = str(_MOVES[row.verb]) % {"value": row.value}
                is_look = row.kind == Move.Kind.SECOND_LOOK
                text = (
                    gettext("%(said)s in a second look") if is_look else gettext("%(said)s, late")
                )
                is_wrong = row.value is not None and row.value != question.truth
                truth = true_line(question).text
                yield Told(row.version, who, text % {"said": said}, is_wrong, truth=truth)

    def _name(self, row: Move) -> str:
        return "" if row.seat is None else self._company[row.seat].name.text
