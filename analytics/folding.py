"""The second step of the analysis: from a child's `Answer` rows to their model and findings."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Count, F, QuerySet

from analytics import model
from analytics.model.weakness import MIN_MISSES
from analytics.models import Answer, Dismissal, Profile
from analytics.signals import learner_changed
from common.prepared import prepared, update
from school.models import User

logger = logging.getLogger(__name__)

NOTABLE_ANSWERS = 10


def mark_changed(student_ids: Collection[int], *, from_scratch: bool = False) -> None:
    """Call this in the transaction that changes the children's answers, so that no fold is lost."""
    if not student_ids:
        return
    new = [Profile(student_id=pk) for pk in sorted(student_ids)]
    Profile.objects.bulk_create(new, ignore_conflicts=True)
    Profile.objects.filter(pk__in=student_ids).update(
        wanted=F("wanted") + 1, from_scratch=from_scratch or F("from_scratch")
    )


def unfolded(profiles: QuerySet[Profile]) -> QuerySet[Profile]:
    return profiles.filter(wanted__gt=F("folded"))


def fold_changed(profiles: QuerySet[Profile]) -> int:
    """Bring the profiles up to date with their answers. Returns how many failed."""
    failures = 0
    for pk in list(unfolded(profiles).values_list("pk", flat=True)):
        try:
            # A fold that is overtaken by new answers saves nothing, and is done again.
            while (waiting := _waiting(pk)) and not _fold(waiting[0]):
                pass
        except Exception:
            logger.exception("The answers of student %s cannot be folded", pk)
            failures += 1
    return failures


def _fold(profile: Profile) -> bool:
    student = profile.student
    folded = _caught_up(profile)
    learner = folded.learner
    findings = _sort_findings(student, model.findings(learner))
    state = msgspec.msgpack.encode(learner) if learner.answers else b""
    proven = Counter(track.proven_on for track in learner.tracks.values())
    outline = [finding.subject for finding in findings["open"]]
    saved = update(
        Profile,
        {"student": student.pk, "wanted": profile.wanted, "folded": profile.folded},
        folded=profile.wanted,
        from_scratch=False,
        answers=learner.answers,
        last_answer_at=folded.last_answer_at,
        statuses=model.statuses(learner, findings["open"]),
        findings=findings,
        diary=[[day, count, proven[day]] for day, count in sorted(folded.days.items())],
        state=state,
    )
    was = [finding["subject"] for finding in profile.findings.get("open", ())]
    if saved and (state != profile.state or outline != was):
        is_round = learner.answers // NOTABLE_ANSWERS != profile.answers // NOTABLE_ANSWERS
        told = {"student": student, "is_notable": outline != was or is_round}
        transaction.on_commit(partial(learner_changed.send_robust, Profile, **told))
    return saved


class _Folded(NamedTuple):
    learner: model.Learner
    last_answer_at: datetime | None
    # How many answers were given on each day, by its ordinal.
    days: Counter[int]

    def add(self, answers: Sequence[Answer]) -> "_Folded":
        return _Folded(
            model.fold(self.learner, (answer.evidence for answer in answers)),
            answers[-1].at if answers else self.last_answer_at,
            self.days + Counter(answer.day.toordinal() for answer in answers),
        )


def _caught_up(profile: Profile) -> _Folded:
    """Add the newest answers to the stored model, or start again if any other has changed."""
    student = profile.student
    stored = None if profile.from_scratch else profile.learner
    if stored and profile.last_answer_at and profile.diary:
        days = Counter({day: count for day, count, _ in profile.diary})
        folded = _Folded(stored, profile.last_answer_at, days)
        folded = folded.add(_answers_since(student.pk, profile.last_answer_at))
        is_whole = _answer_count(student.pk) == [folded.learner.answers]
        if is_whole and stored.age == student.age_on(date.fromordinal(min(folded.days))):
            return folded
    answers = list(Answer.objects.filter(student=student))
    # The age at the first answer, so that a birthday does not change what the same log gives.
    age = student.age_on(min(answer.day for answer in answers)) if answers else None
    return _Folded(model.Learner(age=age), None, Counter()).add(answers)


@prepared
def _waiting(student: int) -> QuerySet[Profile]:
    return unfolded(Profile.objects.filter(pk=student)).select_related("student")


@prepared
def _answers_since(student: int, at: datetime) -> QuerySet[Answer]:
    return Answer.objects.filter(student=student, at__gt=at)


@prepared
def _answer_count(student: int) -> QuerySet[Answer, int]:
    answers = Answer.objects.filter(student=student).order_by().values("student")
    return answers.annotate(count=Count("pk")).values_list("count", flat=True)


@prepared
def _dismissals(student: int) -> QuerySet[Dismissal]:
    return Dismissal.objects.filter(student=student)


def _sort_findings(student: User, found: Iterable[model.Finding]) -> dict[str, list[model.Finding]]:
    dismissed_at = {each.subject: each.at.timestamp() for each in _dismissals(student.pk)}
    groups: dict[str, list[model.Finding]] = {"open": [], "dismissed": [], "mended": []}
    for finding in found:
        since = dismissed_at.get(finding.subject)
        if finding.mended:
            group = "mended"
        elif since and sum((slip.at or 0) > since for slip in finding.examples) < MIN_MISSES:
            group = "dismissed"
        else:
            group = "open"
        groups[group].append(finding)
    return groups
