"""The second step of the analysis: from a child's `Answer` rows to their model and findings."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from functools import partial

import msgspec
from django.db import transaction
from django.db.models import Count, F, Min, QuerySet

from analytics import model
from analytics.model.weakness import LEAST_MISSES
from analytics.models import Answer, Dismissal, Profile
from analytics.signals import learner_changed
from school.models import User

logger = logging.getLogger(__name__)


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
        waiting = unfolded(Profile.objects.filter(pk=pk)).select_related("student")
        try:
            # A fold that is overtaken by new answers saves nothing, and is done again.
            while (profile := waiting.first()) and not _fold(profile):
                pass
        except Exception:
            logger.exception("The answers of student %s cannot be folded", pk)
            failures += 1
    return failures


def _fold(profile: Profile) -> bool:
    student = profile.student
    learner, last_answer_at = _caught_up(profile)
    findings = _sort_findings(student, model.findings(learner))
    derived = {
        "answers": learner.answers,
        "last_answer_at": last_answer_at,
        "statuses": model.statuses(learner, findings["open"]),
        "findings": msgspec.json.decode(msgspec.json.encode(findings)),
        "diary": _diary(student, learner),
        "state": msgspec.msgpack.encode(learner) if learner.answers else b"",
    }
    unchanged = Profile.objects.filter(pk=student.pk, wanted=profile.wanted, folded=profile.folded)
    if not unchanged.update(folded=profile.wanted, from_scratch=False, **derived):
        return False
    if any(getattr(profile, name) != value for name, value in derived.items()):
        transaction.on_commit(partial(learner_changed.send_robust, Profile, student=student))
    return True


def _caught_up(profile: Profile) -> tuple[model.Learner, datetime | None]:
    """Add the newest answers to the stored model, or start again if any other has changed."""
    student = profile.student
    answers = Answer.objects.filter(student=student)
    whole = answers.aggregate(count=Count("pk"), first_day=Min("day"))
    if not whole["count"]:
        return model.Learner(), None
    # The age at the first answer, so that a birthday does not change what the same log gives.
    age = student.age_on(whole["first_day"])
    stored = None if profile.from_scratch else profile.learner
    if stored and stored.age == age:
        newer = list(answers.filter(at__gt=profile.last_answer_at))
        if stored.answers + len(newer) == whole["count"]:
            return _add(stored, newer, profile.last_answer_at)
    return _add(model.Learner(age=age), list(answers), None)


def _add(
    learner: model.Learner, answers: list[Answer], last_at: datetime | None
) -> tuple[model.Learner, datetime | None]:
    folded = model.fold(learner, (answer.evidence for answer in answers))
    return folded, answers[-1].at if answers else last_at


def _diary(student: User, learner: model.Learner) -> list[list[int]]:
    proven = Counter(track.proven_on for track in learner.tracks.values())
    days = Answer.objects.filter(student=student).order_by("day").values_list("day")
    return [
        [day.toordinal(), answers, proven[day.toordinal()]]
        for day, answers in days.annotate(Count("pk"))
    ]


def _sort_findings(student: User, found: Iterable[model.Finding]) -> dict[str, list[model.Finding]]:
    dismissals = Dismissal.objects.filter(student=student)
    dismissed_at = {each.subject: each.at.timestamp() for each in dismissals}
    piles: dict[str, list[model.Finding]] = {"open": [], "dismissed": [], "mended": []}
    for finding in found:
        since = dismissed_at.get(finding.subject)
        if finding.mended:
            pile = "mended"
        elif since and sum((slip.at or 0) > since for slip in finding.examples) < LEAST_MISSES:
            pile = "dismissed"
        else:
            pile = "open"
        piles[pile].append(finding)
    return piles
