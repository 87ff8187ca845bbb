"""Starting and answering rounds. The page and the API both come through here."""

from collections.abc import Sequence
from functools import partial
from random import Random, SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from games.lessons import is_screen_paused
from games.log import append
from games.models import Match, Move, Round
from games.rounds import SEAT, RoundDraft, close_rounds, create_round
from games.services import PausedError, StaleVersionError
from school.models import User
from tutoring.check_ups import services as check_ups
from tutoring.check_ups.selectors import is_due
from tutoring.coach.rounds import Prompt, next_in_lesson, next_prompt
from tutoring.controls import settings_for
from tutoring.recommendations import recommendation_for
from tutoring.rounds.pupils import pupil_of
from tutoring.rounds.selectors import log_of, unfinished_round
from tutoring.rounds.turns import as_logged, read_turns
from tutoring.support import services as support
from tutoring.support.selectors import is_check_due


class NotDueError(Exception):
    """The child may not start a round of this kind now."""


def start_round(*, student: User, kind: str = Round.Kind.PRACTICE) -> tuple[Round, bool]:
    """The child's unfinished round or else a new one, and whether it is new. Raises NotDueError."""
    _check_is_due(student, kind)
    if unfinished := unfinished_round(student, kind):
        return unfinished, False

    seed = SystemRandom().getrandbits(63)
    first = _next_prompt(student, kind, [], Random(seed))
    if first is None:
        raise NotDueError(_("There is nothing to practise."))
    shows_ten_frames = kind == Round.Kind.PRACTICE and settings_for(student).ten_frames
    with transaction.atomic():
        # Two starts take turns here: on this row in PostgreSQL, and on the write lock in SQLite.
        User.objects.select_for_update(no_key=True).get(pk=student.pk)
        if unfinished := unfinished_round(student, kind):
            return unfinished, False
        close_rounds(Match.objects.filter(round__student=student, round__kind=kind))
        round = create_round(
            student=student, kind=kind, seed=seed, shows_ten_frames=shows_ten_frames
        )
        append(RoundDraft, round.match, lambda draft: draft.ask(first.role, as_logged(first)))
    return round, True


def answer_round(
    *, round: Round, number: int, given: int, key: str, seconds: float | None = None
) -> None:
    """Log an answer together with the question that follows it. Repeating a key changes nothing.

    Raises StaleVersionError unless `number` is the open question's, and PausedError.
    """

    def change(draft: RoundDraft) -> None:
        if draft.has_key(SEAT, key):
            return
        if draft.match.is_over or number != draft.version:
            raise StaleVersionError
        if is_screen_paused(round.student, None):
            raise PausedError
        log = log_of(round)
        asked = read_turns(log)[-1].prompt
        draft.answer(asked.role, as_logged(asked), given, key=key, seconds=seconds)
        log, rng = log + draft.rows, Random(f"{round.match.seed}:{number}")
        if prompt := next_in_lesson(asked) or _next_prompt(round.student, round.kind, log, rng):
            draft.ask(prompt.role, as_logged(prompt))
        elif round.kind == Round.Kind.CHECK_UP:
            draft.also_save = partial(check_ups.record_score, round=round, turns=read_turns(log))
        elif round.kind == Round.Kind.WEEKLY_CHECK:
            draft.also_save = partial(support.record_check, round=round, turns=read_turns(log))

    if append(RoundDraft, round.match, change).is_over and round.kind == Round.Kind.CHECK_UP:
        # It may have placed the child, and teachers see the advice that is stored.
        recommendation_for(round.student)


def _check_is_due(student: User, kind: str) -> None:
    if kind == Round.Kind.PRACTICE:
        if not settings_for(student).practice:
            raise NotDueError(_("Your teacher has turned practice off."))
    elif not (is_due if kind == Round.Kind.CHECK_UP else is_check_due)(student):
        raise NotDueError(_("No check-up is due."))


def _next_prompt(student: User, kind: str, log: Sequence[Move], rng: Random) -> Prompt | None:
    """When no lesson is under way. Every question in `log` has been answered."""
    turns = read_turns(log)
    if kind == Round.Kind.CHECK_UP:
        return check_ups.next_prompt(turns, age=student.age, rng=rng)
    if kind == Round.Kind.WEEKLY_CHECK:
        return support.next_prompt(turns, student=student, rng=rng)
    pupil = pupil_of(student, settings_for(student), log)
    given = turns[-1].given if turns else None
    return next_prompt([turn.prompt for turn in turns], given, pupil, rng)
