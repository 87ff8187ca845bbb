"""Children whom no finding would show: those who are well behind, and those who have stalled.

However many children there are, it makes the same number of queries.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from itertools import chain
from statistics import median

from django.db.models import Count, Exists, F, Max, Min, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from analytics.measures import UNAIDED
from analytics.models import Answer
from analytics.selectors import Insight
from analytics.wording import title
from dashboards.dates import Span
from games.engine import STOP
from games.models import Move, Seat
from school.models import SchoolClass
from tutoring.check_ups.selectors import taken
from tutoring.models import CheckUp, StepSeat
from tutoring.scale.behind import Result, is_behind_class, is_behind_for_age
from tutoring.scale.levels import VERSION
from tutoring.scale.placing import working_age
from tutoring.sequences.selectors import Standing
from tutoring.sequences.wording import standing_text
from tutoring.support.targets import FIRST_TARGETS, target_for

CHECK_UP_HOLDS = timedelta(days=183)
LATELY = timedelta(days=28)
# Games and practice are chosen to be right about four times in five, so this few is a bad sign.
LOW_SHARE, FEWEST_ANSWERS = 0.6, 40
# A finding has stalled if it was missed on this many days, over this long, and lately.
STALLED_DAYS, STALLED_FOR, STILL_MISSED = 4, timedelta(days=21), timedelta(days=14)
# A step has stalled after this many matches, over this long.
STEP_MATCHES, STEP_FOR = 3, timedelta(days=14)
UNFINISHED_RUNNING = 4
# Second looks and their corrections come after a match's last move, in at most this many rows.
ROWS_AFTER_THE_END = 10


class Trouble(StrEnum):
    BEHIND = "behind"
    STALLED = "stalled"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Concern:
    trouble: Trouble
    evidence: str
    # Leads to what the evidence counts.
    url: str
    # For a support group, if that is what would help.
    target: str | None = None


def concerns_of(
    insights: Sequence[Insight], standings: Mapping[int, Standing]
) -> dict[int, list[Concern]]:
    """By the child's primary key, the weightiest first. A child with none is left out."""
    children, today = {insight.student.pk: insight for insight in insights}, timezone.localdate()
    found: defaultdict[int, list[Concern]] = defaultdict(list)
    for pk, concern in chain(
        _by_check_up(children),
        _mostly_wrong(children, today),
        _same_finding(children, today),
        _never_finishes(children, today),
        _same_step(children, standings),
    ):
        found[pk].append(concern)
    return dict(found)


Found = Iterator[tuple[int, Concern]]


def _by_check_up(children: Mapping[int, Insight]) -> Found:
    classes = SchoolClass.objects.filter(students__in=list(children)).values("pk")
    rows = (
        taken()
        .filter(Q(student__in=list(children)) | Q(student__classes__in=classes))
        .filter(scale=VERSION, at__gte=timezone.now() - CHECK_UP_HOLDS)
        .annotate(class_id=F("student__classes"))
    )
    # A row comes once for each of its child's classes.
    by_child: defaultdict[int, dict[int, CheckUp]] = defaultdict(dict)
    by_class: defaultdict[int | None, dict[int, CheckUp]] = defaultdict(dict)
    for row in rows:
        by_child[row.student_id][row.pk] = row
        if not row.is_doubtful:
            by_class[row.class_id][row.student_id] = row
    for pk in children:
        theirs = [(class_id, each) for class_id, each in by_class.items() if pk in each]
        rooms = [list(each.values()) for class_id, each in theirs if class_id]
        if theirs and (concern := _behind(theirs[0][1][pk], rooms)):
            yield pk, concern
        if pk in by_child:
            yield from ((pk, each) for each in _doubts(list(by_child[pk].values())))


def _doubts(check_ups: Sequence[CheckUp]) -> Iterator[Concern]:
    """A child who can do very little looks like one who taps at random, but does so twice."""
    latest = check_ups[-1]
    if not latest.is_doubtful:
        return
    words, url = {"day": _day(latest.at)}, _round_url(latest)
    low = [
        each
        for each in check_ups[-2:]
        if each.is_doubtful and is_behind_for_age(Result(each.age, each.score))
    ]
    if len(low) > 1:
        text = _("Very little was right in two check-ups running, the latest on %(day)s.")
        yield Concern(Trouble.BEHIND, text % words, url, FIRST_TARGETS[4])
    else:
        text = _("The check-up of %(day)s looks like random tapping.")
        yield Concern(Trouble.DOUBTFUL, text % words, url)


def _behind(check_up: CheckUp, classes: Sequence[Sequence[CheckUp]]) -> Concern | None:
    child = Result(check_up.age, check_up.score)
    results = ([Result(each.age, each.score) for each in room] for room in classes)
    words = {"score": round(check_up.score), "day": _day(check_up.at), "age": check_up.age}
    if room := next((each for each in results if is_behind_class(child, each)), None):
        words["middle"] = round(median(each.score for each in room))
        text = _("Scored %(score)d on %(day)s, where the middle of the class is %(middle)d.")
    elif is_behind_for_age(child):
        text = _("Scored %(score)d on %(day)s, far short of the work for age %(age)d.")
    else:
        return None
    target = FIRST_TARGETS[min(working_age(check_up.score), max(check_up.age, 4))]
    return Concern(Trouble.BEHIND, text % words, _round_url(check_up), target)


def _mostly_wrong(children: Mapping[int, Insight], today: date) -> Found:
    span = Span(today - LATELY, today)
    answers = Answer.objects.filter(UNAIDED, student__in=list(children), day__gte=span.since)
    counts = answers.values_list("student").annotate(
        Count("pk"), rights=Count("pk", filter=Q(right=True))
    )
    for pk, count, right in counts:
        if count >= FEWEST_ANSWERS and right < LOW_SHARE * count:
            insight = children[pk]
            text = _("Only %(right)d of %(count)d answers right, %(dates)s.")
            evidence = text % {"right": right, "count": count, "dates": span}
            first = FIRST_TARGETS[min(max(insight.student.age - 1, 4), 8)]
            target = next(filter(None, map(target_for, insight.findings)), first)
            url = _url("student-answers", insight, f"kind=unaided&{span.query}")
            yield pk, Concern(Trouble.BEHIND, evidence, url, target)


def _same_finding(children: Mapping[int, Insight], today: date) -> Found:
    """A finding keeps only its latest answers, so older misses of its skill are looked up."""
    subjects = {finding.subject for each in children.values() for finding in each.findings}
    misses = Answer.objects.filter(student__in=list(children), skill__in=subjects, right=False)
    rows = misses.filter(day__gte=today - 2 * LATELY).values_list("student", "skill", "day")
    missed_on: defaultdict[tuple[int, str], set[date]] = defaultdict(set)
    for pk, skill, day in rows.order_by().distinct():
        missed_on[pk, skill].add(day)
    for pk, insight in children.items():
        for finding in insight.findings:
            slips = {date.fromordinal(slip.day) for slip in finding.examples if slip.day}
            days = sorted(slips | missed_on[pk, finding.subject])
            is_long = len(days) >= STALLED_DAYS and days[-1] - days[0] >= STALLED_FOR
            if is_long and today - days[-1] <= STILL_MISSED:
                text = _("Still %(finding)s: mistakes on %(count)d days, %(dates)s.")
                words = {"count": len(days), "dates": Span(days[0], days[-1])}
                evidence = text % {"finding": title(finding.kind, finding.subject), **words}
                url = reverse(
                    "dashboards:finding", args=[insight.student.username, finding.subject]
                )
                yield pk, Concern(Trouble.STALLED, evidence, url, target_for(finding))
                break


def _never_finishes(children: Mapping[int, Insight], today: date) -> Found:
    span = Span(today - LATELY, today)
    last_rows = Move.objects.filter(
        match=OuterRef("match"), number__gt=OuterRef("match__log_length") - ROWS_AFTER_THE_END
    )
    seats = Seat.objects.played().filter(
        player__in=list(children), match__ended_at__gte=span.moments[0], match__left_out=None
    )
    rows = seats.order_by("match__ended_at").values_list(
        "player", Exists(last_rows.filter(verb=STOP.verb))
    )
    running: defaultdict[int, int] = defaultdict(int)
    for pk, was_stopped in rows:
        running[pk] = running[pk] + 1 if was_stopped else 0
    for pk, count in running.items():
        if count >= UNFINISHED_RUNNING:
            text = _("The last %(count)d matches all stopped before their end, %(dates)s.")
            url = _url("student-matches", children[pk], f"only=games&{span.query}")
            yield pk, Concern(Trouble.STALLED, text % {"count": count, "dates": span}, url)


def _same_step(children: Mapping[int, Insight], standings: Mapping[int, Standing]) -> Found:
    steps = {pk: each.current.step.pk for pk, each in standings.items() if each.current}
    seats = StepSeat.objects.filter(
        seat__player__in=list(steps), step__in=set(steps.values()), seat__has_played=True
    )
    began = "seat__match__started_at"
    rows = seats.values_list("seat__player", "step").annotate(Count("pk"), Min(began), Max(began))
    for pk, step, count, first, last in rows:
        if steps[pk] == step and count >= STEP_MATCHES and last - first >= STEP_FOR:
            span = Span(timezone.localdate(first), timezone.localdate(last))
            text = _("%(step)s: %(count)d matches, %(dates)s.")
            evidence = text % {"step": standing_text(standings[pk]), "count": count, "dates": span}
            url = _url("student-matches", children[pk], f"only=games&{span.query}")
            yield pk, Concern(Trouble.STALLED, evidence, url)


def _day(at: datetime) -> str:
    return date_format(timezone.localdate(at), _("j M Y"))


def _url(name: str, insight: Insight, query: str) -> str:
    return f"{reverse(f'dashboards:{name}', args=[insight.student.username])}?{query}"


def _round_url(check_up: CheckUp) -> str:
    return reverse("dashboards:match", args=[check_up.round_id])
