from typing import TYPE_CHECKING

from django.apps import AppConfig

if TYPE_CHECKING:
    from school.models import User


class TutoringConfig(AppConfig):
    name = "tutoring"

    def ready(self) -> None:
        from analytics.signals import learner_changed

        learner_changed.connect(_recommend_again)


def _recommend_again(student: "User", **kwargs: object) -> None:
    from tutoring.recommendations import recommendation_for

    recommendation_for(student)
