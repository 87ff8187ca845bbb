from typing import TYPE_CHECKING

from django.apps import AppConfig

if TYPE_CHECKING:
    from games.models import Match
    from school.models import User


class TutoringConfig(AppConfig):
    name = "tutoring"

    def ready(self) -> None:
        from analytics.signals import learner_changed
        from games.signals import log_grew

        learner_changed.connect(_recommend_again)
        log_grew.connect(_count_towards_steps)


def _recommend_again(student: "User", **kwargs: object) -> None:
    from tutoring.recommendations import recommendation_for

    recommendation_for(student)


def _count_towards_steps(match: "Match", ended: bool, **kwargs: object) -> None:
    from tutoring.sequences.progress import settle_match

    if ended:
        settle_match(match=match)
