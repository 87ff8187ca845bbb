"""The log of a round: each question as it was put, and the answer to it.

`tutoring.rounds` says what is asked. A round's version is the number of its open question.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import F, QuerySet

from games import engine
from games.log import BaseDraft
from games.models import Match, Move, Round
from school.models import User

# Rows name a seat and not a child. A round has only this one.
SEAT = 0


class RoundDraft(BaseDraft):
    """A round is over once an answer is saved with no question after it."""

    # What else is written in the transaction that saves the rows, such as a check-up's score.
    also_save: Callable[[], None] | None = None

    @property
    def version(self) -> int:
        return self.match.version + sum(row.kind == Move.Kind.QUESTION for row in self.rows)

    @property
    def is_over(self) -> bool:
        return bool(self.rows) and self.rows[-1].kind == Move.Kind.ANSWER

    def ask(self, role: str, question: dict[str, Any]) -> None:
        self.note(
            Move.Kind.QUESTION,
            engine.Move(SEAT, role),
            actor=Move.Actor.SERVER,
            question=question,
            version=self.version + 1,
        )

    def answer(
        self, role: str, question: dict[str, Any], given: int, *, key: str, seconds: float | None
    ) -> None:
        move = engine.Move(SEAT, role, given)
        self.note(Move.Kind.ANSWER, move, key=key, question=question, seconds=seconds)

    def _save_related(self) -> None:
        if self.also_save:
            self.also_save()


def create_round(*, student: User, kind: str, seed: int, shows_ten_frames: bool = False) -> Round:
    """With an empty log. Put its first question in the same transaction."""
    match = Match.objects.create(
        school_id=student.school_id, players=1, options={}, layout=[], snapshot={}, seed=seed
    )
    return Round.objects.create(
        match=match, student=student, kind=kind, shows_ten_frames=shows_ten_frames
    )


def close_rounds(matches: QuerySet[Match]) -> None:
    """End the unfinished rounds among these as of their last row, so none counts as today's."""
    unfinished = matches.filter(ended_at=None, round__isnull=False)
    # Read first, so that having none to close takes no write lock.
    if ids := list(unfinished.values_list("pk", flat=True)):
        unfinished.filter(pk__in=ids).update(ended_at=F("active_at"))
