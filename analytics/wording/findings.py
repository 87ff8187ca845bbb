"""Findings and the answers behind them, in a teacher's words."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import assert_never

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from analytics.model import Answer, Finding, Kind, Named, Pattern, parse_fact
from analytics.wording.ideas import teaching_idea
from analytics.wording.names import skill_name

_PATTERNS: dict[str, StrOrPromise] = {
    Pattern.ONE_TOO_FEW: _("often says one too few"),
    Pattern.ONE_TOO_MANY: _("often says one too many"),
    Pattern.SAID_THE_GOAL: _("often says the goal instead of the answer"),
    Pattern.OTHER_OPERATION: _("mixes up adding and subtracting"),
    Pattern.REPEATED_A_CARD: _("often repeats one of the numbers"),
    Pattern.FORGOT_THE_TEN: _("often forgets the ten"),
    Pattern.REVERSED_DIGITS: _("often reverses the digits"),
    Pattern.MIXES_MORE_AND_LESS: _("mixes up more and less"),
    Pattern.MIXES_6_AND_9: _("mixes up 6 and 9"),
}
_QUESTIONS: dict[str, StrOrPromise] = {
    Named.MATCHING: _("whether %(numbers)s match"),
    Named.PAIRS_TO_TARGET: _("whether %(numbers)s make %(goal)s"),
    Named.COMPARING: _("the winner of %(numbers)s"),
    Named.MORE_OR_LESS: _("%(first)s against a guess of %(last)s"),
    Named.NAMING: _("the name of %(truth)s"),
    Named.PLACE_VALUE: _("the best order for %(numbers)s"),
}
_SUMS = (Named.ADDING_TEN, Named.THREE_ADDENDS, Named.ADDING_ON)
SHOWN_EXAMPLES = 3


@dataclass(frozen=True)
class Description:
    title: str
    evidence: str
    idea: str
    # The days of the first and the latest wrong answer, where they are known.
    first: date | None
    last: date | None


def describe(finding: Finding) -> Description:
    days = [date.fromordinal(answer.day) for answer in finding.examples if answer.day]
    return Description(
        title(finding.kind, finding.subject),
        evidence(finding),
        teaching_idea(finding.subject),
        min(days, default=None),
        max(days, default=None),
    )


def title(kind: Kind, subject: str) -> str:
    """What follows the child's name, as in "often misses 7+5"."""
    match kind:
        case Kind.PATTERN:
            return str(_PATTERNS[subject])
        case Kind.FACT:
            return gettext("often misses %(fact)s") % {"fact": skill_name(subject)}
        case Kind.FAMILY | Kind.SKILL:
            return gettext("needs help with %(skill)s") % {"skill": skill_name(subject)}
        case _:
            assert_never(kind)


def evidence(finding: Finding) -> str:
    """Why we think so, as in "said 11 for 7+5, 4 times of 6"."""
    slips = Counter(_as_told(answer) for answer in reversed(finding.examples))
    count = len(finding.examples)
    values = {"count": count, "tries": len(finding.evidence)}
    commonest = "; ".join(answer_text(slip) for slip, _count in slips.most_common(SHOWN_EXAMPLES))
    if len(slips) == 1:
        text = ngettext(
            "%(slips)s, %(count)d time of %(tries)d",
            "%(slips)s, %(count)d times of %(tries)d",
            count,
        )
    else:
        text = ngettext(
            "%(count)d answer of %(tries)d, such as: %(slips)s",
            "%(count)d answers of %(tries)d, such as: %(slips)s",
            count,
        )
    return text % {**values, "slips": commonest}


def _as_told(answer: Answer) -> Answer:
    """Only what `answer_text` tells, so that slips that read alike are counted together."""
    is_fact = parse_fact(answer.skill) is not None
    return Answer(
        answer.skill,
        answer.right,
        answer.given,
        goal=answer.goal if answer.skill == Named.PAIRS_TO_TARGET else None,
        claim=answer.claim if answer.given is None else None,
        numbers=() if is_fact else answer.numbers,
        truth=None if is_fact else answer.truth,
    )


def question_text(answer: Answer) -> str:
    """What was asked, as in "7+5" or "the winner of 27 and 72"."""
    if parse_fact(answer.skill):
        return skill_name(answer.skill)
    numbers = [str(number) for number in answer.numbers]
    if answer.skill in _SUMS:
        return "+".join(numbers)
    if answer.skill not in _QUESTIONS:
        if not numbers:
            return gettext("the first number")
        return gettext("the number after %(last)s") % {"last": numbers[-1]}
    if not numbers:
        # A finding that another version stored may lack them.
        return skill_name(answer.skill)
    first, last = ", ".join(numbers[:-1]), numbers[-1]
    both = gettext("%(first)s and %(last)s") % {"first": first, "last": last} if first else last
    values = {"first": first, "last": last, "numbers": both}
    return str(_QUESTIONS[answer.skill]) % {**values, "goal": answer.goal, "truth": answer.truth}


def answer_text(answer: Answer) -> str:
    """What the child did, as in "said 11 for 7+5"."""
    values = {"question": question_text(answer), "given": answer.given, "claim": answer.claim}
    if answer.claim is not None and answer.given is None:
        return gettext("accepted %(claim)s for %(question)s") % values
    if answer.given is None:
        if answer.right:
            return gettext("was right about %(question)s") % values
        return gettext("was wrong about %(question)s") % values
    if answer.skill == Named.MORE_OR_LESS:
        values["given"] = gettext("“more”") if answer.given else gettext("“less”")
    elif answer.skill in (Named.MATCHING, Named.PAIRS_TO_TARGET):
        values["given"] = gettext("“yes”") if answer.given else gettext("“no”")
    return gettext("said %(given)s for %(question)s") % values
