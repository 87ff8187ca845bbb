"""Who in a class needs help, who has not played and who is ready for more."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from analytics.model import Finding
from analytics.selectors import Insight, insights_of
from school.models import User
from tutoring.controls import Pin, settings_of
from tutoring.models import Recommendation
from tutoring.recommendations import recommendations_of

SHOWN_FINDINGS = 3


@dataclass(frozen=True)
class Standing:
    """Where one child stands today."""

    insight: Insight
    recommendation: Recommendation
    pin: Pin | None

    @property
    def student(self) -> User:
        return self.insight.student

    @cached_property
    def findings(self) -> list[Finding]:
        return self.insight.findings[:SHOWN_FINDINGS]

    @property
    def more_findings(self) -> int:
        return len(self.insight.findings) - len(self.findings)

    @property
    def own_pin(self) -> Pin | None:
        return self.pin if self.pin and not self.pin.is_for_class else None


def standings_of(students: Iterable[User]) -> list[Standing]:
    """In the order given, in four queries."""
    insights = insights_of(students)
    recommendations = recommendations_of(insights.values())
    settings = settings_of(insight.student for insight in insights.values())
    return [
        Standing(insight, recommendations[pk], settings[pk].pin) for pk, insight in insights.items()
    ]


def needing_help(standings: Iterable[Standing]) -> list[Standing]:
    """Those with the freshest wrong answer first, so that old news sinks."""

    def last_slip(standing: Standing) -> int:
        return max(slip.day or 0 for finding in standing.findings for slip in finding.examples)

    return sorted((each for each in standings if each.findings), key=last_slip, reverse=True)
