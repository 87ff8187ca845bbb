"""Where a child stands with each fact, family and named skill."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import assert_never

from analytics.model.diagnosis import Finding, Kind
from analytics.model.learner import Learner, Track, predict
from analytics.model.skills import family_of

SECURE_FROM = 0.9
NEEDS_HELP_UNDER = 0.7
# Weighted answers on the skill itself. With fewer, a low chance is only what we expected.
ENOUGH_EVIDENCE = 3
ENOUGH_MISSES = 2


class Status(StrEnum):
    SECURE = "secure"
    PRACTISING = "practising"
    NEEDS_HELP = "needs-help"
    NOT_SEEN = "not-seen"


def statuses(learner: Learner, found: Iterable[Finding]) -> dict[str, Status]:
    """The status of each skill and family that the child has met. Any other is not seen."""
    flagged = {f.subject for f in found if not f.mended and _needs_help(f.kind)}
    chances = {skill: predict(learner, skill) for skill in learner.tracks}
    members: dict[str, list[str]] = {skill: [skill] for skill in learner.tracks}
    for skill in learner.tracks:
        if family := family_of(skill):
            members.setdefault(family.value, []).append(skill)

    def status(skills: list[str]) -> Status:
        chance = sum([chances[skill] for skill in skills]) / len(skills)
        return _status([learner.tracks[skill] for skill in skills], chance)

    found_statuses = {
        subject: Status.NEEDS_HELP if subject in flagged else status(skills)
        for subject, skills in members.items()
    }
    for subject, skills in members.items():
        if found_statuses[subject] is Status.SECURE and not flagged.isdisjoint(skills):
            found_statuses[subject] = Status.PRACTISING
    return found_statuses


def _needs_help(kind: Kind) -> bool:
    """Whether an open finding gives its subject that status."""
    match kind:
        case Kind.FACT | Kind.FAMILY | Kind.SKILL:
            return True
        case Kind.PATTERN:
            return False
        case _:
            assert_never(kind)


def _status(tracks: Collection[Track], chance: float) -> Status:
    if chance >= SECURE_FROM:
        # A family is secure when half of the facts met have been right on two days.
        proven = sum(track.days_right >= 2 for track in tracks)
        return Status.SECURE if 2 * proven >= len(tracks) else Status.PRACTISING
    if chance >= NEEDS_HELP_UNDER:
        return Status.PRACTISING
    attempts = [attempt for track in tracks for attempt in track.recent]
    is_enough = (
        sum(attempt.weight for attempt in attempts) >= ENOUGH_EVIDENCE
        and sum(not attempt.answer.right for attempt in attempts) >= ENOUGH_MISSES
    )
    return Status.NEEDS_HELP if is_enough else Status.PRACTISING
